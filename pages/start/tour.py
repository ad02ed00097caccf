from pathlib import Path

import streamlit as st

from core.base import _
from core.words import open_lens
from pages.parts import links, messages, sidebar
from pages.start import pictures, tour_screens

HERE = Path(__file__).parent

screens = tour_screens.for_this_study()
links.in_address("screen", within=(1, len(screens)))
at = st.session_state["screen"] = min(st.session_state.get("screen", 1), len(screens))
title, draw = screens[at - 1]


def move(step: int) -> None:
    """From where the tour is now, which after quick presses is not where it was last drawn."""
    st.session_state["screen"] = max(st.session_state["screen"] + step, 1)


st.html(pictures.STYLE)
st.html(HERE / "tour.css")
st.components.v2.component("clicker", js=(HERE / "clicker.js").read_text("utf-8"))(key="clicker")
with st.container(key="tour"):
    with st.container(horizontal=True, vertical_alignment="center", key="steps"):
        st.header(f"{at}/{len(screens)} · {messages.escaped(title)}", anchor=False)
        st.button(_("Back"), "tour_back", disabled=at == 1, on_click=move, args=(-1,))
        is_last = at == len(screens)
        st.button(
            _("Next"), "tour_next", type="primary", disabled=is_last, on_click=move, args=(1,)
        )
    with st.container(key=f"screen_{at}"), messages.section():
        draw(open_lens(**sidebar.selection()))
