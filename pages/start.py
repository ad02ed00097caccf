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

for column, (kind, (question, page)) in zip(
    st.columns(3, border=True), EVIDENCE.items(), strict=True
):
    column.subheader(kind, anchor=False)
    column.write(question)
    column.page_link(page_path(page), label=PAGES[page].title, icon=PAGES[page].icon)

st.header("A first look", anchor=False)
with messages.section():
    results.notes(headline.draw())

st.header("Models", anchor=False)
with messages.section():
    models = api.models()
    st.write(models.finding)
    # In Markdown, because st.table would make the first page wait for pandas to load.
    lines = ["Model | Ready | What it is", "--- | --- | ---"]
    for row in models.rows:
        cells = row["name"], "yes" if row["ready"] else "no", f"{row['kind']}: {row['about']}"
        lines.append(" | ".join(map(messages.escaped, cells)))
    st.markdown("\n".join(lines))
