"""The address holds the view, so that a pasted link, Back, Forward or a reload restores it.

Streamlit's own binding goes by a widget's shown labels, which change with the interface's language,
and adds to the browser's history at every change.
"""

import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlencode

import streamlit as st

from core.base import _, readers_language, say, split_words
from core.display import is_hidden

from . import interface, messages, visitor
from .site import PAGES, page_path

_LONGEST_VALUE = 2_000
YES_OR_NO = (False, True)
_WRITE = Path(__file__).with_name("address.js").read_text(encoding="utf-8")


@dataclass
class _Link:
    page: str
    language: str
    # What the address asked for, until a widget takes it.
    wanted: dict[str, str]
    refused: dict[str, str] = field(default_factory=dict)
    # The key in the session of each name in the address.
    keys: dict[str, str] = field(default_factory=dict)
    language_changed: bool = False
    has_arrived: bool = True
    # Set by `go`, for the run that follows.
    is_going: bool = False
    # After Back or Forward, an optional field that the address lacks is emptied.
    is_whole_view: bool = False
    written: dict[str, str] = field(default_factory=dict)
    # The values whose hidden words the address lacks, and of which the visitor has been told.
    shortened: set[str] = field(default_factory=set)


def _link() -> _Link:
    return st.session_state["link"]


def begin(page: str) -> None:
    if is_first := "link" not in st.session_state:
        st.session_state["link"] = _Link(page, readers_language(), {})
    link = _link()
    link.is_whole_view = interface.went_back_or_forward()
    is_followed = is_first or link.is_whole_view
    link.has_arrived, link.is_going = is_followed or link.is_going or link.page != page, False
    if is_followed or link.page != page:
        link.wanted, link.refused = st.query_params.to_dict() if is_followed else {}, {}
    link.language_changed = link.language != readers_language()
    link.page, link.language, link.keys = page, readers_language(), {}


def page() -> str:
    return _link().page


def has_arrived() -> bool:
    """Whether this run is the first since a link, the menu, Back or Forward was followed."""
    return _link().has_arrived


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(_spelt, value)) if isinstance(value, list) else str(value)


def _is_hidden(text: str) -> bool:
    return is_hidden(text, visitor.policy())


def _read(text: str, options: Iterable | None, within: tuple | None, many: int) -> Any:
    if len(text) > _LONGEST_VALUE or (visitor.is_pupil() and _is_hidden(text)):
        raise ValueError
    if within:
        low, high = within
        if not low <= (number := type(low)(text)) <= high:
            raise ValueError
        return number
    if options is None:
        return text
    known = {_spelt(option): option for option in options}
    return [known[each] for each in text.split(",") if each][:many] if many else known[text]


def _is_short_for(text: str, value: object) -> bool:
    """The address lacks the hidden words of what a field holds, and Back must not lose them."""
    return isinstance(value, str) and text != value and text == _fit_for_a_projector(value)


def kept(key: str) -> dict[str, Any]:
    """A widget's arguments, for it to keep its value on other pages and in another language."""
    if _link().language_changed and key in st.session_state:
        st.session_state[key] = st.session_state[key]  # or the browser would keep the old label
    return {"key": key, "persist_state": "session"}


def in_address(
    name: str,
    key: str | None = None,
    *,
    options: Iterable | None = None,
    within: tuple[float, float] | None = None,
    many: int = 0,
    optional: bool = False,
) -> dict[str, Any]:
    """As `kept`, and the address has it too: a text, a number, or one or `many` of `options`.

    A widget whose value may be None is `optional`.
    """
    link, key = _link(), key or name
    link.keys[name] = key
    if (text := link.wanted.pop(name, None)) is None:
        if optional and link.is_whole_view:
            st.session_state[key] = None
    elif not _is_short_for(text, st.session_state.get(key)):
        link.refused[name] = text
        with suppress(KeyError, ValueError):
            st.session_state[key] = _read(text, options, within, many)
            del link.refused[name]
    return kept(key)


def asks_for(name: str) -> bool:
    """Whether a link has just been followed that holds it, and no widget has taken it yet."""
    return name in _link().wanted


def _fit_for_a_projector(text: str) -> str | None:
    """A list loses only its hidden words. None if nothing of it may be shown."""
    if not _is_hidden(text):
        return text
    rest = ", ".join(word for word in split_words(text) if not _is_hidden(word))
    return rest if rest and not _is_hidden(rest) else None


def write() -> None:
    link = _link()
    values = {name: st.session_state.get(key) for name, key in link.keys.items()}
    whole = {name: _spelt(value) for name, value in values.items() if value is not None}
    whole |= link.wanted
    shown = {name: _fit_for_a_projector(text) for name, text in whole.items()}
    link.written = {name: text for name, text in shown.items() if text is not None}
    shortened = {text for name, text in whole.items() if shown[name] != text}
    arguments = [link.page, list(PAGES), f"?{urlencode(link.written)}", time.time_ns() // 1_000]
    st.html(
        f"<script>({_WRITE})(...{json.dumps(arguments)})</script>", unsafe_allow_javascript=True
    )
    if shortened - link.shortened:
        notice = _("Hidden words are left out of this page's address, so a link will lack them.")
        st.toast(notice, icon=":material/link_off:", duration="long")
    link.shortened = shortened


def end() -> None:
    write()
    _link().has_arrived = _link().is_whole_view = False


def fragment(draw: Callable[..., None]) -> Callable[..., None]:
    """A section that is redrawn alone, and then brings the address up to date."""

    @st.fragment
    @wraps(draw)
    def drawn(*arguments: object) -> None:
        with messages.section():
            draw(*arguments)
        write()

    return drawn


def report_refused() -> None:
    for name, text in _link().refused.items():
        line = say(
            "The link's {name}, “{asked}”, is not available here.", name=name, asked=text[:60]
        )
        st.warning(messages.escaped(messages.visible(line)))


def go(page: str, **fields: str) -> NoReturn:
    """As if a link had been followed."""
    link = _link()
    # Streamlit adds to the browser's history once if the query changes, and again if the page does.
    query = fields if page == link.page else link.written
    link.page, link.wanted, link.refused, link.is_going = page, dict(fields), {}, True
    st.switch_page(page_path(page), query_params=query)
