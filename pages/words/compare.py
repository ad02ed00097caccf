from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import _, say
from pages.parts import links, messages, visitor
from pages.words import side_by_side, todays_models, two_groups

VIEWS: dict[str, tuple[str, Callable[[DeltaGenerator], None]]] = {
    "todays-embeddings": (say("Today's word models"), todays_models.embeddings),
    "todays-assistants": (say("Today's chat models"), todays_models.assistants),
    "two-groups": (say("Two groups"), two_groups.draw),
    "side-by-side": (say("Mine, side by side"), side_by_side.draw),
}
if not visitor.has_papers_study():  # the shipped figures are about teenagers
    del VIEWS["todays-embeddings"]
    VIEWS["todays-assistants"] = say("My audits"), VIEWS.pop("todays-assistants")[1]

row = st.container(horizontal=True, vertical_alignment="bottom")
view = row.selectbox(
    _("Show"),
    VIEWS,
    format_func=lambda name: _(VIEWS[name][0]),
    width=220,
    **links.in_address("view", f"compare_view_{len(VIEWS)}", options=VIEWS),
)
with messages.section():
    VIEWS[view][1](row)
