import streamlit as st

from core.api import teaching
from core.paths import ROOT
from pages.parts import reviewing

reviewing.worksheet_buttons(teaching.blank_form())
st.caption(
    "These have every task and sentence. The Workshop page prints one with just those you chose."
)
_, plan = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8").split("\n", 1)
st.markdown(plan)
