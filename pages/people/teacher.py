"""The row that opens the workshop and its results: which class, and which view of it."""

from collections.abc import Mapping
from typing import TypeVar

import streamlit as st

from core.base import _
from core.people import teaching
from core.people.teaching import Workshop
from pages.parts import fields, links, messages, visitor

T = TypeVar("T")


def workshops() -> dict[str, Workshop]:
    """By join code, the newest first. Only the host may know of any."""
    return {each.join_code: each for each in teaching.every()} if visitor.is_host() else {}


def uncover_unread() -> None:
    """Leaves the section unless the teacher has asked for it since coming to this page."""
    if links.has_arrived():
        st.session_state["unread_covered"] = True
    st.warning(_("This shows answers that nobody has read yet. Keep it off the projector."))
    if st.session_state.get("unread_covered"):
        st.button(_("Show the answers"), on_click=st.session_state.pop, args=("unread_covered", 0))
        raise messages.NotReadyError


def ask(
    known: Mapping[str, Workshop], views: Mapping[str, tuple[str, T]], key: str
) -> tuple[Workshop | None, T]:
    with st.container(horizontal=True, vertical_alignment="center"):
        draw = fields.view(_("View"), views, "view", key, bare=True)
        if not known:
            return None, draw
        st.space("stretch")
        join_code = st.selectbox(
            _("Workshop"),
            known,
            format_func=lambda code: f"{code}, {known[code].opened}",
            width=190,
            label_visibility="collapsed",
            **links.held("workshop", options=known),
        )
    return known[join_code], draw
