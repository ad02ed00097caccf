"""Something to try, and under it the whole argument."""

import streamlit as st

from core import story
from core.base import _
from core.words import open_lens
from pages.parts import headline, messages, robustness, sidebar, visitor
from pages.parts.site import PAGES, page_path
from pages.start import pairs, pictures

st.html(pictures.STYLE)
with st.container(key="opening", gap="xsmall"), messages.section():
    pairs.draw()

found = [pictures.of_people()] if visitor.has_papers_study() else []
has_papers_model = False
with st.container(), messages.section():
    lens = open_lens(**sidebar.selection())
    has_papers_model = bool(lens.papers_model)
    found.insert(0, pictures.of_words(lens))
    if corpus := story.news_behind(lens.study, lens.language):
        found.append(pictures.of_news(corpus, lens))
pictures.side_by_side(found)

with st.container(horizontal=True, vertical_alignment="center", key="next_steps"):
    st.page_link(page_path("tour"), label=_("Take the five-minute tour"), icon=PAGES["tour"].icon)
    if not has_papers_model:
        sidebar.offer_papers_model()
robustness.one_click_down("in_detail", headline.draw, _("The words in detail"))
