import streamlit as st

from core import api, charts
from core.api.lens import Selection
from core.text import spoken
from pages.parts import checks, messages, results, sidebar, visitor


@st.fragment
@messages.section()
def explore(chosen: Selection) -> None:
    study = visitor.instrument()
    kind_column, words_column, count_column = st.columns([2, 4, 2])
    group = kind_column.selectbox(
        "Neighbours of",
        ["", *study.groups],
        format_func=lambda name: f"the {spoken(name)} group" if name else "my own words",
        key=visitor.key("neighbours_of"),
        persist_state="session",
    )
    if group:
        words = words_column.text_input(
            "The group's words", ", ".join(study.groups[group]), disabled=True
        )
    else:
        words = words_column.text_input(
            "Word, or several with commas",
            study.neighbor_word,
            key=visitor.key("word"),
            persist_state="session",
        )
    count = count_column.number_input(
        "How many", 1, 1_000, 20, 5, key="neighbours", persist_state="session"
    )

    result = results.visible(api.neighbors(words, n=count, **chosen))
    results.finding(result, "neighbours")
    results.chart(charts.neighbor_bars(result), "neighbours", "The nearest words, by cosine")
    st.caption(
        "A cosine of 1 means that two words are used alike; near 0, that they are unrelated."
    )
    results.details(result, "neighbours")
    results.notes(result)

    if group:
        st.subheader("Does each word of the group mean what it should?", anchor=False)
        if study.groups_caveat:
            st.caption(messages.escaped(study.groups_caveat))
        for word in dict.fromkeys(study.groups[group]):
            if word not in result.summary["missing"]:
                nearest = results.visible(api.neighbors([word], n=6, **chosen))
                st.text(f"{word}: {', '.join(row['word'] for row in nearest.rows)}")
        checks.one_click_down(
            "groups", lambda: checks.of_groups(**chosen), "Check every group word"
        )


with messages.section():
    explore(sidebar.selection())
