"""A result as its reader sees it, on a page or in a report: translated, veiled and glossed."""

from dataclasses import replace
from html import escape
from typing import Any, TypeVar

import regex

from .. import guard
from ..base import Context, Holds, Policy, Result, _, decides, deciding, lists_in_words, translated
from ..study import load_study
from .glosses import gloss
from .names import named, wording
from .private import for_guest

Shown = TypeVar("Shown", Result, str)

_NEPALI_WORD = regex.compile(r"([\p{Devanagari}\p{Cf}]+)")
_QUOTED = regex.compile(r"(?<=“)([^”]+)(?=”)")


def present(what: Shown, context: Context) -> Shown:
    """All that this reader may see of a result or a line of text, in their language.

    It is the one way to any screen.
    """
    if isinstance(what, Result):
        return what if what.is_presented else _presented(what, context)  # type: ignore[return-value]
    return _presented(Result([], finding=what), context).finding


def _presented(result: Result, context: Context) -> Result:
    policy = context.policy
    if policy.read_texts is not None:
        result = guard.only_read(result, policy.read_texts)
    if not policy.is_host:
        result = for_guest(result)
    if policy.veiled:
        result = guard.veiled(result, load_study(context.study).group_words)
    notes = tuple(deciding(wording(_(n))) if decides(n) else wording(_(n)) for n in result.notes)
    return replace(result, finding=wording(result.finding), notes=notes, is_presented=True)


def is_hidden(typed: str, policy: Policy) -> bool:
    """Whether some of what a reader typed is kept off their screen."""
    return policy.veiled and guard.masked(typed) != typed


def as_table(result: Result, context: Context) -> dict[str, list]:
    """Each column's values, as a reader would say them."""
    shown, worded = present(result, context), wording if context.policy.veiled else translated

    def cell(holds: Holds | None, value: Any) -> Any:
        if isinstance(value, list):
            return [cell(holds, item) for item in value]
        value = lists_in_words(value) if isinstance(value, dict) else value
        if not isinstance(value, str):
            return value
        return named(value) if holds is Holds.NAME else worded(value)

    return {
        worded(column): [cell(shown.holds.get(column), row[column]) for row in shown.rows]
        for column in shown.columns
    }


def as_file(result: Result, context: Context, suffix: str) -> bytes:
    """For a download: `csv` or `json`."""
    shown = present(result, context)
    text = shown.to_csv() if suffix == "csv" else shown.to_json()
    # Excel reads a CSV as UTF-8 only if it starts with a byte order mark.
    return (wording(text) if context.policy.veiled else text).encode(
        "utf-8-sig" if suffix == "csv" else "utf-8"
    )


def glossed(text: str) -> str:
    """HTML in which each Nepali word that has a gloss shows it on hover."""
    return "".join(
        f'<abbr lang="ne" title="{escape(english)}">{escape(part)}</abbr>'
        if (english := gloss(part))
        else escape(part, quote=False)
        for part in _NEPALI_WORD.split(text)
    )


def glossed_quotes(sentence: str) -> str:
    """Only what it quotes, as the sentence itself may be in Nepali."""
    parts = enumerate(_QUOTED.split(sentence))
    return "".join(glossed(part) if at % 2 else escape(part, quote=False) for at, part in parts)
