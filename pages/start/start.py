"""The whole argument on one screen."""

from pathlib import Path

import streamlit as st

from core import story
from core.base import Result, _
from core.corpora import origin_of
from core.people import default_cohort
from core.words import open_lens
from pages.parts import headline, messages, results, robustness, sidebar, visitor
from pages.parts.site import PAGES, page_path
from pages.start import pictures

people = messages.escaped(_(visitor.study().people))
# By the page that goes on from each: its heading, and what its bars are a share of.
PANELS = {
    "clusters": (
        _("What the model ties to {people}", people=people),
        _("Nearest words about social problems"),
    ),
    "ratings": (_("What teenagers say"), _("Sentences that show a social problem")),
    "sources": (_("Where it comes from"), _("News sentences that show a social problem")),
}

st.html(pictures.STYLE)
st.html(Path(__file__).with_suffix(".css"))
found: dict[str, Result] = {}
remarks: dict[str, str] = {}
has_papers_model = False
with messages.section():
    lens = open_lens(**sidebar.selection())
    found["clusters"], has_papers_model = story.in_the_model(lens), bool(lens.papers_model)
    if corpus := story.news_behind(lens.study, lens.language):
        found["sources"] = story.in_the_news(corpus, lens)
        remarks["sources"] = origin_of(lens, corpus).sentence
if visitor.has_papers_study():
    found["ratings"] = story.in_their_sentences(visitor.language())
    remarks["ratings"] = story.in_their_words(default_cohort(visitor.language())).finding

pages = [page for page in PANELS if page in found]
columns = st.container(key="argument").columns(max(len(pages), 2))
for page, column in zip(pages, columns, strict=False):
    shown, (heading, measure) = results.visible(found[page]), PANELS[page]
    with column.container(gap="xxsmall"):
        st.subheader(heading, anchor=False)
        pictures.draw(shown, *found.values(), about=measure)
        results.finding(shown, page)
        if page in remarks:
            st.caption(messages.escaped(remarks[page]))
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.page_link(page_path(page), label=_("See more"), icon=PAGES[page].icon)
            results.notes(shown)

with st.container(horizontal=True, vertical_alignment="center", key="next_steps"):
    st.page_link(page_path("tour"), label=_("Take the five-minute tour"), icon=PAGES["tour"].icon)
    if not has_papers_model:
        sidebar.offer_papers_model()
robustness.one_click_down("in_detail", headline.draw, _("The words in detail"))
