from pathlib import Path

import streamlit as st

from core.base import _
from core.words import open_lens
from pages.parts import links, messages, sidebar
from pages.parts.site import page_path
from pages.start import pictures, tour_screens

HERE = Path(__file__).parent

screens = tour_screens.for_this_study()
links.in_address("screen", within=(1, len(screens)))
links.in_address("shown", options=links.YES_OR_NO)
at = st.session_state["screen"] = min(st.session_state.get("screen", 1), len(screens))
title, draw = screens[at - 1]


def move(step: int) -> None:
    """From where the tour is now, which after quick presses is not where it was last drawn."""
    now = st.session_state["screen"]
    if now == 1 and not (step > 0 and st.session_state.get("shown")):
        st.session_state["shown"] = step > 0  # the answer to the guess comes before moving on
    else:
        st.session_state["screen"] = now + step


st.html(pictures.STYLE)
st.html(HERE / "tour.css")
st.components.v2.component("clicker", js=(HERE / "clicker.js").read_text("utf-8"))(key="clicker")
with st.container(key="tour"):
    with st.container(horizontal=True, vertical_alignment="center", key="steps"):
        st.header(f"{at}/{len(screens)} · {messages.escaped(title)}", anchor=False)
        st.page_link(page_path("start"), label=_("Leave"), icon=":material/close:")
        is_first = at == 1 and not st.session_state.get("shown")
        st.button(_("Back"), "tour_back", disabled=is_first, on_click=move, args=(-1,))
        is_last = at == len(screens)
        st.button(
            _("Next"), "tour_next", type="primary", disabled=is_last, on_click=move, args=(1,)
        )
    with st.container(key=f"screen_{at}"), messages.section():
        draw(open_lens(**sidebar.selection()))
