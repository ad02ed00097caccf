import streamlit as st

from core.api import teaching
from core.i18n import ENGLISH, _, readers_language
from core.paths import ROOT
from pages.parts import reviewing

reviewing.worksheet_buttons(teaching.blank_form())
st.caption(
    _("These have every task and sentence. The Workshop page prints one with just those you chose.")
)
name = "lesson.md" if readers_language() == ENGLISH else f"lesson.{readers_language()}.md"
st.markdown((ROOT / "docs" / name).read_text(encoding="utf-8").split("\n", 1)[1])
