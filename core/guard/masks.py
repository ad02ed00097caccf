"""Drawing the veil over what a reader is about to be shown. What is not declared is checked."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import regex

from ..base import Holds, Message, Result, Row, with_values
from .classroom import in_classroom
from .strict import teacher_veils, teachers_words
from .texts import is_sensitive, is_unfit_word

VEIL = "•••"
# A phrase can be sensitive although none of its words is, so quoted phrases are judged whole.
_QUOTED_OR_WORD = regex.compile(r"(?<=“)[^”]+(?=”)|[^\s“”,]+")
_OURS = (Holds.NAME, Holds.PLAIN)
_THE_ROWS_OWN = (Holds.WORD, Holds.TEXT)


def _is_unfit(text: str) -> bool:
    return is_sensitive(text) or (in_classroom() and teacher_veils(text))


def masked(text: str, is_unfit: Callable[[str], bool] = _is_unfit) -> str:
    """A message with each sensitive word in it replaced."""
    return _QUOTED_OR_WORD.sub(lambda word: VEIL if is_unfit(word[0]) else word[0], text)


def veiled(result: Result, exempt: Collection[str] = ()) -> Result:
    """A copy in which sensitive words and texts are gone, and still counted."""
    veil = _Veil(result.holds, exempt)
    # The rows come first: a word that is veiled there is then veiled everywhere.
    rows, summary = list(map(veil.row, result.rows)), veil.row(result.summary)
    return replace(
        result,
        rows=rows,
        summary=summary,
        provenance=veil.value(result.provenance, Holds.QUOTED),
        finding=veil.sentence(result.finding),
        notes=tuple(map(veil.sentence, result.notes)),
    )


def only_read(result: Result, read: Collection[str]) -> Result:
    """With a model's texts marked as sensitive, but for those that the teacher has read."""
    if "model" not in result.provenance or "id" not in result.columns:
        return result
    return result.with_rows(r if r["id"] in read else r | {"sensitive": True} for r in result.rows)


class _Veil:
    def __init__(self, holds: Mapping[str, Holds], exempt: Collection[str]) -> None:
        self._holds, self._exempt = holds, exempt
        self._veiled_words: set[str] = set()
        # What the teacher adds comes after results are made and cached, so no row knows of it.
        self._teacher_adds = in_classroom() and bool(teachers_words())

    def _is_unfit(self, text: str) -> bool:
        if self._teacher_adds and teacher_veils(text):
            return True
        return text not in self._exempt and (
            is_sensitive(text) or text.lower() in self._veiled_words
        )

    def sentence(self, text: str) -> str:
        def checked(part: str) -> str:
            return VEIL if self._is_unfit(part := masked(part, self._is_unfit)) else part

        return (
            with_values(text, checked)
            if isinstance(text, Message)
            else masked(text, self._is_unfit)
        )

    def row(self, row: Row) -> Row:
        sensitive = row.get("sensitive")
        if self._teacher_adds and sensitive is False:
            own = (v for k, v in row.items() if self._holds.get(k) in _THE_ROWS_OWN)
            if sensitive := any(isinstance(text, str) and teacher_veils(text) for text in own):
                row = row | {"sensitive": True}
        changes = {}
        for key, value in row.items():
            holds = self._holds.get(key)
            is_cleared = holds in _OURS or (sensitive is False and holds in _THE_ROWS_OWN)
            if isinstance(value, list) and value and isinstance(value[0], dict):
                holds, is_cleared = None, False  # rows of their own, whatever their key is called
            if isinstance(value, str | list | tuple | dict) and value and not is_cleared:
                is_hidden = sensitive is True and holds is not Holds.QUOTED
                changes[key] = self._hidden(value, holds) if is_hidden else self.value(value, holds)
        return row | changes if changes else row

    def _hidden(self, value: Any, holds: Holds | None) -> Any:
        if holds is Holds.WORD:
            self._veiled_words.add(value.lower())
        return VEIL if isinstance(value, str) else type(value)()

    def value(self, value: Any, holds: Holds | None) -> Any:
        if isinstance(value, list | tuple):
            return [self.value(item, holds) for item in value]
        if isinstance(value, dict):
            return {k: self.value(v, holds) for k, v in value.items()} if holds else self.row(value)
        if isinstance(value, Message):
            return self.sentence(value)
        if not isinstance(value, str):
            return value
        is_doubtful = holds is None and value not in self._exempt and is_unfit_word(value)
        return VEIL if is_doubtful or self._is_unfit(value) else value


def classroom_wording(text: str) -> str:
    """In a classroom, our own names for a theme, a cluster and a code are milder ones."""
    if not in_classroom():
        return text
    text = re.sub(r"(?i)(?<![a-z])sexualization\b", "withheld", text)
    return re.sub(r"(?i)(?<![a-z])sex(?:ual taboo|ual)?\b", "restricted", text)
