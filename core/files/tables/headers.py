"""Which of a sheet's first lines is its header, and the headers that take several lines."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .sheets import Line

# How much a cell, as a `plain_heading`, speaks for its line being the header.
IsHeading = Callable[[str], int]

_LINES_BEFORE_FENCE = 2
_FENCE = re.compile(r"\s*(?:```|~~~)\w*\s*")
_NUMBER = re.compile(r"\s*-?[\d.,]+\s*")
# Qualtrics' names for its own columns, as `_squeezed`, over its wordings for them.
_QUALTRICS = {
    ("responseid", "responseid"), ("startdate", "startdate"), ("recordeddate", "recordeddate"),
    ("v1", "responseid"),
}  # fmt: skip
_SURVEYMONKEY_IDS = ("respondentid", "collectorid")
_SURVEYMONKEY_FILLERS = ("", "response", "open-endedresponse")


@dataclass(frozen=True)
class Header:
    # The places, among the sheet's lines, of its first line and of the first after it.
    start: int
    end: int
    headings: dict[int, str]
    # What was asked, where a column has a short name besides.
    questions: dict[int, str] = field(default_factory=dict)


def plain_heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").casefold().split())


def is_fence(line: Line) -> bool:
    return len(line.fields) == 1 and all(map(_FENCE.fullmatch, line.fields.values()))


def header_of(early: Sequence[Line], is_heading: IsHeading) -> Header:
    for at in range(len(early) - 1):
        if found := _qualtrics(early, at) or _surveymonkey(early, at):
            return found
    at, _ = header_among(early, is_heading)
    return Header(at, at + 1, early[at].fields)


def header_among(early: Sequence[Line], is_heading: IsHeading) -> tuple[int, int]:
    """The place of the first line that scores most, of those that can be a header; its score."""
    scores = [sum(map(is_heading, map(plain_heading, line.fields.values()))) for line in early]
    # A chat model says a line or two, and then opens a fence.
    fences = (at for at, line in enumerate(early[:-1][: _LINES_BEFORE_FENCE + 1]) if is_fence(line))
    first = best = next((at + 1 for at in fences if scores[at + 1] >= max(scores[: at + 1])), 0)
    for at in range(first + 1, len(early)):
        if (gain := scores[at] - scores[best]) > 0:
            # A row of data may hold a word that is also a heading, such as "answer".
            is_unlike_data = gain > 1 and not any(map(_NUMBER.fullmatch, early[at].fields.values()))
            if is_unlike_data or _are_titles(early[first:at], early[at]):
                best = at
    return (best, scores[best]) if early else (0, 0)


def _are_titles(above: Sequence[Line], line: Line) -> bool:
    if len(line.fields) == 1 and all(len(each.fields) == 1 for each in above):
        return len(above) == 1 or above[-1].number < line.number - 1
    return all(len(each.fields) < 2 or max(each.fields) < max(line.fields) for each in above)


def _squeezed(line: Line, at: int) -> str:
    return plain_heading(line.fields.get(at, "")).replace(" ", "")


def _qualtrics(early: Sequence[Line], at: int) -> Header | None:
    """Short names, then the questions, and then, but for a workbook, a line of JSON."""
    names, questions, *rest = early[at : at + 3]
    has_ids = any('"ImportId"' in cell for line in rest for cell in line.fields.values())
    pairs = {(_squeezed(names, column), _squeezed(questions, column)) for column in names.fields}
    if has_ids or pairs & _QUALTRICS:
        return Header(at, at + 2 + has_ids, names.fields, questions.fields)
    return None


def _surveymonkey(early: Sequence[Line], at: int) -> Header | None:
    """Each question once, over the first of its items."""
    questions, items = early[at : at + 2]
    ids = [
        column for column in questions.fields if _squeezed(questions, column) in _SURVEYMONKEY_IDS
    ]
    is_monkeys = len(ids) > 1 or any(
        _squeezed(items, column) in _SURVEYMONKEY_FILLERS or column not in questions.fields
        for column in items.fields
    )
    if not (ids and is_monkeys) or any(column in items.fields for column in ids):
        return None
    headings, question = {}, ""
    for column in sorted({*questions.fields, *items.fields}):
        question = questions.fields.get(column, question).strip()
        is_item = _squeezed(items, column) not in _SURVEYMONKEY_FILLERS
        headings[column] = f"{question} - {items.fields[column]}" if is_item else question
    return Header(at, at + 2, headings)
