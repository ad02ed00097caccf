from dataclasses import replace

import streamlit as st

from core import api, charts
from core.api import inventory
from core.results import Row
from pages.parts import messages, results, sidebar, visitor

WORDS_LISTED = 40


def ask_for_embeddings() -> list[str]:
    current = sidebar.selection()["embedding"]
    by_language = [
        [name for name, code in inventory.ready_embeddings(language).items() if code == language]
        for language in visitor.study().languages
    ]
    ready = [name for names in by_language for name in names]
    usual = [
        current,
        *(names[0] for names in by_language if names and current not in names),
        *ready,
    ]
    return st.multiselect(
        "Embeddings",
        ready,
        list(dict.fromkeys(name for name in usual if name in ready))[:2],
        max_selections=4,
        key=f"compared_{ready}",
        persist_state="session",
    )


def word_list(title: str, rows: list[Row]) -> None:
    st.markdown(f"**{messages.escaped(title)}: {len(rows):,}**")
    st.text(
        ", ".join(row["word"] for row in rows[:WORDS_LISTED]) + " …" * (len(rows) > WORDS_LISTED)
    )


with messages.section():
    left, right = st.columns(2, gap="large")
    with left:
        names = ask_for_embeddings()
    typed = right.text_input("Words to test", placeholder="The study's own", key="compared_words")
    if len(names) < 2:
        st.info("Choose at least two embeddings. The Models page has more.")
        raise messages.NotReadyError
    shown = results.visible(api.compare(names, words=typed.strip() or None, study=visitor.study()))
    results.finding(shown, "compare")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("What the nearest words are about", anchor=False)
        results.chart(charts.theme_bars(shown), "themes", "Each theme's share in each embedding")
        st.caption("▲ marks the themes that count as social problems.")
        results.details(shown, "compare")
    with right:
        st.subheader("The same words in each", anchor=False)
        results.chart(charts.effect_dots(shown), "effects", "Effect sizes in each embedding")
        st.caption("To the right of 0, a word is nearer to the target than to every other group.")
        results.details(replace(shown, rows=shown.summary["effects"], summary={}), "effects")
    st.subheader("Shared and distinct words", anchor=False)
    for language, rows in shown.summary["shared"].items():
        word_list(f"In every {visitor.language_name(language)} list", rows)
    for column, (name, rows) in zip(
        st.columns(len(names)), shown.summary["distinct"].items(), strict=True
    ):
        with column:
            word_list(f"Only in {name}", rows)
    results.notes(shown)
