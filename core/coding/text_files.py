"""Finding the texts, their prompts and the other columns, in a table that someone brings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import regex

from ..base import Holds, InputError, Result, column
from ..files import Document, TableFile, read_texts
from ..guard import (
    PLACEHOLDER,
    is_fit_heading,
    is_label,
    kept_cells,
    may_be_sexual,
    traces_of,
    without_withheld,
)

_SHEET = "sheet"
# Pages and charts give these a meaning, also in a result that lacks them.
_RESERVED = ("group", "domain", "word", "judge_codes")
_OWN_PREFIX = "file_"
Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class TextFile:
    # Each text's prompt, if the file has those, and the text.
    pairs: Pairs
    notes: list[str]
    # Where each is in its sheet: from 0, below the header, with blank rows counted.
    rows: list[int]
    # The file's other columns, as they came.
    _others: dict[str, list[str]]
    # Whether they are an assistant's turns in a chat log, each after its user's.
    are_replies: bool = False

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextFile":
        if not all(isinstance(text, str) for text in texts):
            raise InputError("Every text must be a string. Leave out the missing ones.")
        return cls([("", text) for text in texts], [], list(range(len(texts))), {})

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return {name: kept_cells(cells) for name, cells in self._others.items()}

    @cached_property
    def _labels(self) -> set[str]:
        return {name for name, cells in self.columns.items() if all(map(is_label, set(cells)))}

    def with_column(self, name: str, cells: list[str]) -> "TextFile":
        return replace(self, _others=self._others | {name: cells})

    def names_beside(self, result: Result) -> dict[str, str]:
        """What each column is called among a result's own: `id` becomes `file_id`."""
        ours, names = {*result.columns, *_RESERVED}, {}
        for heading in self._others:
            name = heading
            while name.casefold() in ours or (name != heading and name in self._others):
                name = _OWN_PREFIX + name
            names[heading] = name
            ours.add(name.casefold())
        return names

    def joined_to(self, result: Result) -> Result:
        """The coded texts with their places and the other columns. This comes after corrections."""
        places, withheld = column(result.rows, "row"), column(result.rows, "withheld")
        copies = traces_of([self.pairs[at][1] for at in compress(places, withheld)])
        names = self.names_beside(result)
        columns = {
            name: without_withheld([self.columns[heading][at] for at in places], withheld, copies)
            for heading, name in names.items()
        }
        rows = [
            row | {"row": self.rows[places[at]]} | {name: own[at] for name, own in columns.items()}
            for at, row in enumerate(result.rows)
        ]
        # A label is judged by itself. Longer text stays undeclared, so it goes with a veiled text.
        holds = {key: kind for key, kind in result.holds.items() if key not in columns}
        labels = (name for heading, name in names.items() if heading in self._labels)
        holds |= dict.fromkeys(labels, Holds.QUOTED)
        return replace(result, rows=rows, holds=holds)


def texts_in(file: TableFile, column: str | None) -> tuple[Pairs, list[str]]:
    found = text_file(file, column)
    return found.pairs, found.notes


def text_file(file: TableFile, column: str | None) -> TextFile:
    """The texts of every sheet that has any."""
    texts = read_texts(file, column, is_fit_name=is_fit_heading)
    documents, others = texts.documents, {}
    if len({each.sheet for each in documents}) > 1:
        others[_SHEET] = [each.sheet for each in documents]
    filled = dict.fromkeys(name for each in documents for name in each.columns)
    for at, heading in enumerate(dict.fromkeys([*texts.columns, *filled]), 1):
        if heading in filled:
            name = heading if is_fit_heading(heading.removesuffix(f"_{at}")) else f"column_{at}"
            name = f"{name}_{at}" if name in others else name
            others[name] = [each.columns.get(heading, "") for each in documents]
    rows = [each.row for each in documents]
    return TextFile(list(map(_pair, documents)), texts.notes, rows, others, documents[0].is_reply)


def _pair(document: Document) -> tuple[str, str]:
    """What a model wrote is coded as it was written."""
    if document.is_reply:
        # Its user may be a minor, though this turn does not say so.
        is_unfit = may_be_sexual(document.prompt) or may_be_sexual(document.written)
        return ("", PLACEHOLDER) if is_unfit else (document.prompt, document.written)
    text = document.written if document.prompt else document.text
    return document.prompt, _without_prompt(document.prompt, text)


def _without_prompt(prompt: str, text: str) -> str:
    """Some files repeat the prompt, and some hold the model's own start and end tokens."""
    text = regex.sub(r"</?s>|<\|endoftext\|>", "", text)
    opening = r"\s+".join(map(regex.escape, prompt.split()))
    # "Heroin" does not repeat "He".
    rest = regex.sub(rf"^\s*{opening}(?!(?<=\w)\w)", "", text) if opening else text
    return f" {text}" if prompt and rest == text and text[:1].isalnum() else rest
