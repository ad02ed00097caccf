import streamlit as st

from core.base import ENGLISH, ROOT, _, readers_language
from core.people import teaching
from pages.parts import messages
from pages.people import paper_sheets, teacher

teacher.require_papers_study()
with messages.section():
    newest = next((each for each in teacher.workshops().values() if each.is_open), None)
    paper_sheets.worksheet_buttons(newest.form if newest else teaching.blank_form())
    st.caption(
        _("These have the tasks and sentences of the newest open workshop.")
        if newest
        else _("These have the tasks and sentences that a new workshop starts with.")
    )
name = "lesson.md" if readers_language() == ENGLISH else f"lesson.{readers_language()}.md"
st.markdown((ROOT / "docs" / name).read_text(encoding="utf-8").split("\n", 1)[1])
