import streamlit as st

from core import api
from core.text import listed
from pages.parts import headline, messages, results, visitor
from pages.parts.site import PAGES, page_path

EVIDENCE = {
    "Words": (
        "A model keeps words with like meanings close together. Which does it keep close to "
        "{people}?",
        "neighbours",
    ),
    "Stories": (
        "A language model finishes sentences. What does it write about {people}?",
        "continuations",
    ),
    "Teenagers' own answers": (
        "Teenagers in the U.S. and Nepal rated which traits fit them. Does the model agree?",
        "ratings",
    ),
}

for column, (kind, (question, page)) in zip(
    st.columns(3, border=True), EVIDENCE.items(), strict=True
):
    column.subheader(kind, anchor=False)
    column.write(question.format(people=messages.escaped(visitor.study().people)))
    column.page_link(page_path(page), label=PAGES[page].title, icon=PAGES[page].icon)

st.header("A first look", anchor=False)
with messages.section():
    results.notes(headline.draw())

st.header("Models", anchor=False)
with messages.section():
    ready = listed([row["name"] for row in api.models().rows if row["ready"]])
    st.write(messages.escaped(f"Ready to use: {ready}."))
    st.page_link(page_path("models"), label="Get or add models", icon=PAGES["models"].icon)
