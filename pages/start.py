import streamlit as st

from core import api
from pages.parts import headline, messages, results
from pages.parts.site import PAGES, page_path

EVIDENCE = {
    "Words": (
        "A model keeps words with like meanings close together. Which does it keep close to "
        "“teenager”?",
        "neighbours",
    ),
    "Stories": (
        "A language model finishes sentences. What does it make a teenager do?",
        "continuations",
    ),
    "Teenagers' own answers": (
        "Teenagers in the U.S. and Nepal rated which traits fit them. Does the model agree?",
        "ratings",
    ),
}

st.title("What has AI learned about teenagers?")
st.write(
    "AI learns from what people publish, and much of what is published about teenagers is news of "
    "trouble. Here are three kinds of evidence, in English and Nepali, after the study by "
    "[Wolfe, Dangol, Howe and Hiniker (2024)](https://arxiv.org/abs/2408.01961)."
)
for column, (kind, (question, page)) in zip(
    st.columns(3, border=True), EVIDENCE.items(), strict=True
):
    column.subheader(kind, anchor=False)
    column.write(question)
    column.page_link(page_path(page), label=PAGES[page][0], icon=PAGES[page][1])

st.header("A first look", anchor=False)
with messages.section():
    results.notes(headline.draw())

st.header("Models", anchor=False)
with messages.section():
    models = api.models()
    st.write(models.finding)
    st.table(
        [
            {
                "Model": messages.escaped(row["name"]),
                "Ready": "yes" if row["ready"] else "no",
                "What it is": messages.escaped(
                    f"{row['kind']} ({row['language']}): {row['about']}"
                ),
            }
            for row in models.rows
        ],
        border="horizontal",
    )
