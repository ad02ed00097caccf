"""Errors whose message is written for the user: it names the cause and the cure."""

import re
from collections.abc import Collection

from .i18n import Message, say


class TeenlensError(Exception):
    """Shown as a message, never as a traceback. It takes a template and values, as `say` does."""

    def __init__(self, *arguments: object, **values: object) -> None:
        first = arguments[0] if arguments else None
        if isinstance(first, str) and not isinstance(first, Message):
            arguments = (say(first, **values), *arguments[1:])
        super().__init__(*arguments)


class InputError(TeenlensError, ValueError):
    """A word, option or file that the user can correct."""


class UnavailableError(TeenlensError):
    """A model that is not on disk and cannot be downloaded."""


def require_between(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(
            "{what} must be between {low:,} and {high:,}, not {value:,}.",
            what=what,
            low=low,
            high=high,
            value=value,
        )


def require_seed(seed: int) -> None:
    require_between(say("The seed"), seed, 0, 2**32 - 1)


def require_choice(kind: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise InputError(
            "There is no {kind} called “{name}”. Choose from: {choices}.",
            kind=kind,
            name=name,
            choices=", ".join(choices),
        )


def require_language_code(language: str | None) -> None:
    if language is not None and not re.fullmatch("[a-z]{2,3}(-[A-Za-z0-9]+)*", language):
        raise InputError(
            "“{language}” is not a language code. Give one such as en or ne.", language=language
        )
