"""A result as its reader sees it, on a page or in a report: translated, veiled and glossed."""

from dataclasses import replace
from html import escape
from typing import Any

import regex

from .. import guard
from ..base import Context, Holds, Result, _, lists_in_words, translated
from ..guard import classroom_wording
from ..study import load_study
from .glosses import gloss
from .names import named
from .private import for_guest

_NEPALI_WORD = regex.compile(r"([\p{Devanagari}\p{Cf}]+)")
_QUOTED = regex.compile(r"(?<=“)([^”]+)(?=”)")


def present(result: Result, context: Context) -> Result:
    """All that this reader may see of a result, in their language. The one way to any screen."""
    if result.is_presented:
        return result
    policy = context.policy
    if policy.read_texts is not None:
        result = guard.only_read(result, policy.read_texts)
    if not policy.is_host:
        result = for_guest(result)
    if policy.veiled:
        result = guard.veiled(result, load_study(context.study).group_words)
    notes = tuple(map(_, result.notes))
    return replace(result, finding=_(result.finding), notes=notes, is_presented=True)


def cell(holds: Holds | None, value: Any, *, veiled: bool) -> Any:
    if isinstance(value, list):
        return [cell(holds, item, veiled=veiled) for item in value]
    value = lists_in_words(value) if isinstance(value, dict) else value
    if not isinstance(value, str):
        return value
    text = named(value) if holds is Holds.NAME else translated(value)
    return classroom_wording(text) if veiled else text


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
