"""Showing sentences that may hold a visitor's or a model's words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from core import display, guard
from core.base import Context, Policy, Result, TeenlensError
from core.display import with_english, wording

from . import visitor

Shown = TypeVar("Shown", Result, str)
_CODE_SPAN = re.compile(r"((?<!`)`[^`\n]+`(?!`))")
# Streamlit finds emoji codes, links and arrows in text even after escapes; a word joiner stops it.
_STILL_MARKUP = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


class NotReadyError(Exception):
    """Leaves a section that has already said what it is waiting for."""


def visible(what: Shown) -> Shown:
    """What this visitor may see of a result, or of a line that holds anyone's words."""
    if isinstance(what, Result) and what.is_presented:
        return what
    return display.present(what, visitor.context())


def escaped(text: str) -> str:
    """Markdown that shows the text as it is. Code spans stay, since nothing in them is markup."""
    parts = _CODE_SPAN.split(" ".join(wording(text).split()))
    for index in range(0, len(parts), 2):
        parts[index] = re.sub(
            r"([!-/:-@\[-`{-~])", r"\\\1", _STILL_MARKUP.sub("\u2060", parts[index])
        )
    return "".join(parts)


def with_gloss(word: str) -> str:
    return escaped(with_english(word))


def error(cause: TeenlensError) -> None:
    st.error(escaped(visible(cause.args[0])), icon=":material/error:")


@contextmanager
def section() -> Iterator[None]:
    """A part of a page that ends in a message, not a traceback, and lets the rest be drawn."""
    try:
        yield
    except TeenlensError as cause:
        error(cause)
    except NotReadyError:
        pass


def require_class_rules() -> None:
    """Without them a classroom can show nothing, not even a message that must be veiled."""
    if guard.in_classroom():
        try:
            guard.class_rules()
        except TeenlensError as cause:
            said = display.present(cause.args[0], Context(policy=Policy(False, visitor.is_host())))
            st.error(escaped(said), icon=":material/error:")
            st.stop()
