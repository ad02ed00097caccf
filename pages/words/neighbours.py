from collections.abc import Sequence

import streamlit as st

from core import api
from core.base import Result, _, split_words
from core.display import Recipe, display_name
from core.words import Selection
from core.words.charts import neighbor_bars
from pages.parts import links, messages, results, robustness, sidebar, spellings, visitor, word_card


def ask(chosen: Selection) -> tuple[str, Sequence[str], int]:
    """A group of the study's, or none; the words; and how many neighbours."""
    study, row = visitor.instrument(), st.container(horizontal=True)
    group = row.selectbox(
        _("Neighbours of"),
        ["", *study.groups],
        format_func=lambda name: (
            _("the {name} group", name=display_name(name)) if name else _("my own words")
        ),
        **links.in_address(
            "group", visitor.study_key("neighbours_of"), options=["", *study.groups]
        ),
    )
    count = row.number_input(
        _("How many"),
        1,
        1_000,
        20,
        5,
        width=130,
        **links.in_address("n", "neighbours", within=(1, 1_000)),
    )
    if group:
        st.caption(messages.escaped(", ".join(study.groups[group])))
        return group, study.groups[group], count
    words = st.text_input(
        _("Word, or several with commas"),
        study.neighbor_word,
        help=_(spellings.ABOUT_PHRASES),
        **links.in_address("words", visitor.key("word")),
    )
    spellings.offer(visitor.key("word"), chosen)
    return group, split_words(words), count


def each_members_own(words: Sequence[str], found: Result, chosen: Selection) -> None:
    if caveat := visitor.instrument().groups_caveat:
        st.caption(messages.escaped(_(caveat)))
    for word in dict.fromkeys(words):
        if word not in found.summary["missing"]:
            results.words(results.visible(api.neighbors([word], n=6, **chosen)).rows, f"{word}:")


@links.fragment
def explore(chosen: Selection) -> None:
    word_card.follow()
    left, right = st.columns([4, 5], gap="medium")
    with left:
        group, words, count = ask(chosen)
        recipe = Recipe(api.neighbors, list(words), n=count, **chosen)
        with st.spinner(_("Looking it up")):
            found = recipe.run()
        shown = results.visible(found)
        results.finding(shown, "neighbours")
    with right:
        results.chart(neighbor_bars(shown), "neighbours", _("The nearest words, by cosine"))
    results.details(shown, "neighbours", recipe)
    if group:
        label = _("Does each word of the group mean what it should?")
        robustness.one_click_down("members", lambda: each_members_own(words, found, chosen), label)
        robustness.one_click_down(
            "groups", lambda: robustness.of_groups(**chosen), _("Check every group word")
        )


with messages.section():
    explore(sidebar.selection())
