"""A study about another group, from three fields."""

import streamlit as st

from core.base import _, split_words
from core.study import Study, about_others, save_study
from core.words import compared_groups, fit_to_use, open_lens
from pages.parts import links, sidebar, visitor


def _make(people: str, words: str, others: str) -> Study:
    lists = map(split_words, (words, others))
    study = fit_to_use(about_others(visitor.study(), visitor.language(), people, *lists))
    compared_groups(open_lens(**sidebar.selection() | {"study": study}))  # or no page could use it
    return study


def draw() -> None:
    with st.form("new_study", border=False, enter_to_submit=False):
        people = st.text_input(_("Whom is it about?"), placeholder=_("nurses"), max_chars=60)
        words = st.text_input(
            _("Words for them"),
            placeholder=_("nurse, nurses, nursing, midwife"),
            help=_("The first word names the group. About eight words make a strong test."),
        )
        others = st.text_input(
            _("Words for a group to compare them with"),
            placeholder=_("doctor, doctors, physician, surgeon"),
        )
        if not st.form_submit_button(_("Make the study"), type="primary"):
            return
    study = _make(people, words, others)
    if visitor.is_host():
        save_study(study)
        visitor.use_study(None)
        links.go("start", study=study.name, language=visitor.language())
    visitor.use_study(study)
    links.go("start")
