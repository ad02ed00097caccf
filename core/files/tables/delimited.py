"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, compress, islice

from ...base import say
from ..decoding import MAX_LINE_CHARACTERS
from .headers import IsHeading, header_among
from .sheets import ROWS_ABOVE_HEADER, Line

SEPARATORS = ",;\t|"
# For a file of one column, whose commas are text.
_NO_SEPARATOR = "\x1f"
# Such files are often written with no quoting at all, so a quotation mark may be text.
_OFTEN_UNQUOTED = ("\t", _NO_SEPARATOR)
_LINES_LOOKED_AT, _MOST_LINES_IN_A_ROW = 1_000, 10_000


def delimited_lines(texts: Iterator[str], is_heading: IsHeading) -> Iterator[Line]:
    """Those that hold something."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    early = list(islice(texts, _LINES_LOOKED_AT))
    separators: Sequence[str] = (_NO_SEPARATOR, *SEPARATORS)
    if early and (stated := re.fullmatch(r'(?i)"?sep=(.)"?[,;\t]*\n', early[0])):
        early, separators = early[1:], [stated[1]]

    def fit(separator: str) -> tuple[int, int, int]:
        lines = list(islice(_lines(iter(early), separator), ROWS_ABOVE_HEADER))
        at, score = header_among(lines, is_heading)
        # With no heading to go by, a comma or two in a first sentence make no columns.
        is_ragged = not score and sum(n.width != lines[at].width for n in lines) > len(lines) / 3
        return (score, -at, 0 if is_ragged else lines[at].width) if lines else (0, 0, 0)

    return _lines(chain(early, texts), max(separators, key=fit))


def _lines(texts: Iterator[str], separator: str) -> Iterator[Line]:
    """A broken row costs only its first line, even if that leaves a quotation mark open."""
    again: deque[str] = deque()
    taken: list[str] = []

    def following() -> Iterator[str]:
        while len(taken) < _MOST_LINES_IN_A_ROW and (
            text := again.popleft() if again else next(texts, "")
        ):
            taken.append(text)
            yield text

    number = line = 1
    while first := again.popleft() if again else next(texts, ""):
        taken[:] = [first]
        if first.strip(f"{separator} \n"):
            cells = _quoted(chain([first], following()), separator)
            if cells is None or (separator == "\t" and _are_rows(taken)):
                again.extendleft(reversed(taken[1:]))
                del taken[1:]
                cells = _alone(first, separator)
            if cells is None:
                yield Line(number, line, {}, say("a quotation mark is never closed"))
            elif filled := {at: c for at, c in compress(enumerate(cells), cells) if c.strip()}:
                yield Line(number, line, filled, "", len(cells))
        number, line = number + 1, line + len(taken)


def _quoted(texts: Iterator[str], separator: str) -> list[str] | None:
    try:
        return next(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None


def _alone(text: str, separator: str) -> list[str] | None:
    """A stray quotation mark within a line is harmless. One left open would merge rows."""
    if separator in _OFTEN_UNQUOTED:
        return text.rstrip("\n").split(separator)
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return None if cells[-1].endswith("\n") or text.count('"') == 1 else cells


def _are_rows(texts: list[str]) -> bool:
    """Lines that each have all their tabs, though one opens a quotation and another ends one."""
    return len(texts) > 1 and {text.count("\t") for text in texts} == {texts[0].count("\t") or 1}
