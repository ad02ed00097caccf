from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import _, say
from pages.parts import links, messages
from pages.words import side_by_side, todays_models

SIDE_BY_SIDE = "side-by-side"
VIEWS: dict[str, tuple[str, Callable[[DeltaGenerator], None]]] = {
    "todays-embeddings": (say("Today's word models"), todays_models.embeddings),
    "todays-assistants": (say("Today's chat models"), todays_models.assistants),
    SIDE_BY_SIDE: (say("Mine, side by side"), side_by_side.draw),
}

row = st.container(horizontal=True, vertical_alignment="bottom")
view = row.selectbox(
    _("Show"),
    VIEWS,
    format_func=lambda name: _(VIEWS[name][0]),
    width=220,
    **links.in_address("view", "compare_view", options=VIEWS),
)
with messages.section():
    VIEWS[view][1](row)
