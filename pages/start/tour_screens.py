"""The tour's screens. Every figure on them is computed on the chosen models."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from plotly.graph_objects import Figure

from core import story
from core.base import Result, UnavailableError, _, split_words
from core.corpora import known_what_if, origin_of
from core.embeddings import ready_in
from core.language_models import Sampling
from core.people import default_cohort, ratings
from core.people.charts import count_bars
from core.story.charts import projected
from core.words import Lens, MapWords, cluster_map, open_lens, words_in_cluster
from core.words.charts import map_chart, neighbor_bars
from core.writing import shipped_teaching, with_baseline
from pages.parts import (
    links,
    live,
    messages,
    results,
    taught,
    visitor,
    waiting,
    word_card,
)
from pages.parts.site import PAGES, page_path
from pages.start import pairs, pictures
from pages.start.pictures import Picture

_LEAST_HEIGHT = 300
Screen = tuple[str, Callable[[Lens], None]]


def _framed(chart: Figure, name: str, alt: str) -> None:
    """As high as the window lets it be: see tour.css."""
    with st.container(key=f"frame_{name}", height=_LEAST_HEIGHT, border=False):
        results.chart(chart, name, alt, fill=True)


def _models_words(lens: Lens, name: str) -> Result:
    shown = results.visible(story.telling_words(lens))
    if shown.rows:
        _framed(projected(neighbor_bars(shown)), name, _("The nearest words, by cosine"))
    results.details(shown, name)
    return shown


def _own_words(language: str, name: str) -> Result:
    shown = results.visible(story.in_their_words(default_cohort(language)))
    _framed(projected(count_bars(shown)), name, _("The words that they gave most often"))
    results.details(shown, name)
    return shown


def _ask_for_guesses(lens: Lens, picks: str, typed: str) -> None:
    with st.container(key="guesses"):
        st.pills(
            _("Pick some"),
            story.candidates(lens),
            selection_mode="multi",
            format_func=messages.with_gloss,
            **links.kept(picks),
        )
        st.text_input(_("Or type your own, with commas"), **links.kept(typed))
        label = _("Show the model's answer")
        st.button(label, type="primary", on_click=st.session_state.update, args=({"shown": True},))


def guess(lens: Lens) -> None:
    picks, typed = visitor.key("guess"), visitor.key("own_guess")
    if not st.session_state.get("shown"):
        _ask_for_guesses(lens, picks, typed)
        return
    left, right = st.columns(2, gap="large")
    with left:
        telling = _models_words(lens, "telling")
    guessed = [*(st.session_state.get(picks) or ()), *split_words(st.session_state.get(typed, ""))]
    with right, messages.section():
        results.finding(telling, "telling")
        st.button(_("Guess again"), on_click=st.session_state.update, args=({"shown": False},))
        if guessed:
            shown = results.visible(story.guesses(lens, guessed))
            results.finding(shown, "guesses")
            ranks = (f"{messages.with_gloss(row['word'])}: {row['rank']:,}" for row in shown.rows)
            st.markdown(" · ".join(ranks))


def word_map(lens: Lens) -> None:
    words = MapWords(lens)
    mapped, job = live.in_umap(words, cluster_map(words, None))
    with st.container():
        if job and not job.error:
            waiting.watch(job)
    shown = results.visible(mapped)
    results.finding(shown, "map")
    word_card.counts("map", partial(words_in_cluster, shown))
    _framed(map_chart(shown), "map", _("A map of the words, coloured by cluster"))
    reading = _("Words that lie close are used alike; the axes mean nothing.")
    results.details(shown, "clusters", method=[reading])


def _whole_run() -> Picture | None:
    shown = pairs.written(with_baseline(None, pairs.source(), Sampling(), visitor.context()))
    return pictures.of_texts(shown) if shown else None


def writing(_lens: Lens) -> None:
    pairs.draw(writes_unasked=True)


def _with_bars(picture: Picture, *more: Result) -> None:
    shown = results.visible(picture.shares)
    left, right = st.columns(2, gap="large")
    with left, st.container(key="large_shares"):
        pictures.draw(picture)
    with right:
        for at, each in enumerate([shown, *more]):
            results.finding(each, f"{picture.page}_{at}")
        results.details(shown, picture.page)


def every_prompt(_lens: Lens) -> None:
    if picture := _whole_run():
        _with_bars(picture)


def teenagers(lens: Lens) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        theirs = _own_words(lens.language, "theirs")
    with right:
        results.finding(theirs, "theirs")
        results.finding(shown := results.visible(ratings(**lens.selection)), "ratings")
        results.details(shown, "ratings", terms=["r"])


def _lens_for(language: str, lens: Lens) -> Lens:
    if not (ready := ready_in(language)):
        raise UnavailableError("No embedding is ready for “{language}”.", language=language)
    return open_lens(ready[0], study=lens.study)


def other_language(language: str, lens: Lens) -> None:
    other = _lens_for(language, lens)
    is_measurable = other.themes.problems
    found = story.in_the_model(other) if is_measurable else story.telling_words(other)
    results.finding(found, "other")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(_("The model's words"), anchor=False)
        _models_words(other, "other")
    if visitor.has_papers_study():
        with right:
            st.subheader(_("Teenagers' own words"), anchor=False)
            _own_words(language, "theirs_other")


def sources(corpus: str, lens: Lens) -> None:
    tested = known_what_if(corpus, lens.study)
    _with_bars(pictures.of_news(corpus, lens), *filter(None, [tested]))
    st.caption(messages.escaped(origin_of(lens, corpus).sentence))


def limits(lens: Lens) -> None:
    st.markdown("\n".join(f"- {messages.escaped(line)}" for line in story.limits(lens)))


def evidence(lens: Lens) -> None:
    found = [pictures.of_words(lens)] if lens.themes.problems else []
    if corpus := story.news_behind(lens.study, lens.language):
        found.append(pictures.of_news(corpus, lens))
    with st.container(), messages.section():
        found += filter(None, [_whole_run()] if lens.instrument.prompts else [])
    pictures.side_by_side(sorted(found, key=lambda p: story.strength(p.shares), reverse=True))
    label = _("Make a report to leave behind")
    st.page_link(page_path("report"), label=label, icon=PAGES["report"].icon)


def for_this_study() -> list[Screen]:
    study, own = visitor.study(), visitor.instrument()
    screens: list[Screen] = [
        (_("Which words does AI put near “{rating_word}”?", rating_word=own.rating_word), guess),
        (_("A map of the nearest words"), word_map),
    ]
    if own.prompts:
        screens += [(_("Watch it write"), writing), (_("How often is it a problem?"), every_prompt)]
    if visitor.has_papers_study():
        screens.append((_("What teenagers said"), teenagers))
    for language in [each for each in study.languages if each != visitor.language()][:1]:
        name = visitor.language_name(language)
        screens.append((_("The same in {name}", name=name), partial(other_language, language)))
    if corpus := story.news_behind(study, visitor.language()):
        screens.append((_("Where it comes from"), partial(sources, corpus)))
    if visitor.has_papers_study() and (shipped := shipped_teaching(visitor.language())):
        screens.append((_("Teach it something else"), lambda _lens: taught.in_brief(shipped)))
    return [*screens, (_("What this does not show"), limits), (_("What we found"), evidence)]
