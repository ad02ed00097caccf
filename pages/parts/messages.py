"""Showing sentences that may hold a visitor's or a model's words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from core import guard
from core.base import TeenlensError, translated
from core.display import message_for_guest, with_english
from core.guard import classroom_wording

from . import visitor

_CODE_SPAN = re.compile(r"((?<!`)`[^`\n]+`(?!`))")
# Streamlit finds emoji codes, links and arrows in text even after escapes; a word joiner stops it.
_STILL_MARKUP = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


class NotReadyError(Exception):
    """Leaves a section that has already said what it is waiting for."""


def escaped(text: str) -> str:
    """Markdown that shows the text as it is. Code spans stay, since nothing in them is markup."""
    parts = _CODE_SPAN.split(" ".join(classroom_wording(translated(text)).split()))
    for index in range(0, len(parts), 2):
        parts[index] = re.sub(
            r"([!-/:-@\[-`{-~])", r"\\\1", _STILL_MARKUP.sub("\u2060", parts[index])
        )
    return "".join(parts)


def with_gloss(word: str) -> str:
    return escaped(with_english(word))


def error(cause: TeenlensError) -> None:
    text = translated(cause.args[0] if visitor.is_host() else message_for_guest(cause.args[0]))
    text = guard.masked(text) if visitor.veil_is_down() else text
    st.error(escaped(text), icon=":material/error:")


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
            said = cause.args[0] if visitor.is_host() else message_for_guest(cause.args[0])
            st.error(escaped(said), icon=":material/error:")
            st.stop()
