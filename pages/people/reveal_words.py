"""The class's words and the cohorts': on the model's map, and by how they feel."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say
from core.display import Recipe
from core.people import (
    COHORTS,
    LEXICON,
    cohort_words,
    feeling_clusters,
    kept_lexicon,
    lexicon_resource,
    teaching,
    use_lexicon,
    words_on_map,
)
from core.people.charts import feeling_scatter, words_over_map
from core.people.teaching import Workshop
from core.words import Lens, MapWords, cluster_map, clusters_of
from pages.parts import fields, live, messages, published, results, visitor, waiting
from pages.people import rated

_TASKS = {
    teaching.WORDS: say("Words for “teenager”"),
    teaching.ONLY: say("Words that fit only teenagers"),
}
_CLASS = "class"
_WHO = {_CLASS: teaching.THIS_CLASS} | {name: each.description for name, each in COHORTS.items()}


def _everyones_words(
    workshop: Workshop | None, place: DeltaGenerator
) -> tuple[dict[str, dict[str, int]], bool]:
    with place:
        task = fields.choice(_("Words"), _TASKS, "words", "own_words", bare=True)
    exclusive, given = task == teaching.ONLY, {}
    if workshop:
        with messages.section():
            given[_CLASS] = teaching.class_words(workshop, task)
    return given | {name: cohort_words(name, exclusive=exclusive) for name in COHORTS}, exclusive


def on_map(workshop: Workshop | None, lens: Lens) -> None:
    given, exclusive = _everyones_words(workshop, st.container())
    words = MapWords(lens, exclusive)
    mapped, _job = live.in_umap(words, cluster_map(words, None))
    placed = results.visible(words_on_map(words, mapped, {_WHO[k]: v for k, v in given.items()}))
    results.finding(placed, "own_words")
    chart = words_over_map(results.visible(mapped), placed)
    results.word_map(chart, "own_words", _("People's words, placed among the model's"))
    method = _(
        "Each word sits among the model's words that it is most like, however far those are; a "
        "larger mark means that more people gave it. Layout: {layout}.",
        layout=mapped.summary["layout"].upper(),
    )
    results.details(placed, "own-words", terms=["layout"], method=[method])


def _offer_lexicon() -> None:
    st.info(_("This needs a lexicon that scores words for valence, arousal and dominance."))
    if not visitor.is_host():
        return
    st.caption(messages.escaped(lexicon_resource().notice()))
    waiting.offer_download(LEXICON, _("Get NRC-VAD"))
    _upload_lexicon()


def _upload_lexicon() -> None:
    file = st.file_uploader(_("Or any file with a word and its three scores a line"), key="lexicon")
    if file and st.session_state.get("lexicon_read") != file.file_id:
        use_lexicon(file)
        st.session_state["lexicon_read"] = file.file_id
        st.rerun()


def _feelings(shown: Result, lexicon: str, who: str, recipe: Recipe | None) -> None:
    results.finding(shown, "feelings")
    left, right = st.columns([3, 2], gap="large")
    with left:
        alt = _("Words by {who}, by feeling", who=who)
        results.chart(feeling_scatter(shown), "feelings", alt, fill=True)
    with right.container(gap="xsmall"):
        for each in clusters_of(shown):
            results.words(each.typical, f"{each.cluster}. {_(each.label)} ({each.share:.0%}):")
    method = _(
        "The scores are from {name}. The clusters' labels are computed from them.", name=lexicon
    )
    results.details(shown, "feelings", recipe, method=[method])


def by_feeling(workshop: Workshop | None) -> None:
    row = st.container(horizontal=True, gap="medium")
    given, exclusive = _everyones_words(workshop, row)
    with row:
        name = rated.ask_whose({name: _WHO[name] for name in given})
    if lexicon := kept_lexicon():
        with messages.section():
            shown = results.visible(feeling_clusters(_WHO[name], given[name], lexicon))
            recipe = Recipe(api.feelings, name, exclusive=exclusive) if name in COHORTS else None
            _feelings(shown, lexicon.name, _WHO[name], recipe)
        if visitor.is_host():
            with st.expander(_("Use another lexicon")):
                _upload_lexicon()
    else:
        _offer_lexicon()
    if name in COHORTS:
        published.cohort_clusters(name, _WHO[name], exclusive=exclusive)
