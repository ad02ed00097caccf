"""The tour's screens. Every figure on them is computed on the chosen models."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from plotly.graph_objects import Figure

from core import api, story
from core.base import Result, UnavailableError, _, split_words
from core.coding import of_target, with_corrections
from core.corpora import known_what_if, origin_of
from core.display import Recipe
from core.embeddings import ready_in
from core.language_models import Sampling
from core.people import default_cohort
from core.people.charts import count_bars
from core.story.charts import projected
from core.words import Lens, MapWords, cluster_map, open_lens
from core.words.charts import map_chart, neighbor_bars
from core.writing import Plan, example_of, shipped_teaching, with_baseline
from pages.parts import (
    coded_texts,
    language_model,
    links,
    live,
    messages,
    results,
    taught,
    visitor,
    waiting,
)
from pages.parts.site import PAGES, page_path
from pages.start import pictures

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
    results.details(shown, name, Recipe(api.associated, **lens.selection))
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
    links.in_address("shown", options=links.YES_OR_NO)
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
    results.finding(story.in_the_model(lens) if lens.themes.problems else shown, "map")
    _framed(map_chart(shown), "map", _("A map of the words, coloured by cluster"))
    recipe = Recipe(api.clusters, layout=mapped.summary["layout"], **lens.selection)
    reading = _("Words that lie close are used alike; the axes mean nothing.")
    results.details(shown, "clusters", recipe, method=[reading])


def _written(asked: Plan) -> Result | None:
    """The texts so far, under the progress of the rest."""
    if example := example_of(asked):
        return example
    language_model.require_ready(asked.source)
    job = live.shared_try(asked)
    done, so_far = job.finished(wait_seconds=0.5), job.value
    if not done:
        waiting.watch(job, waiting.place_in_queue, drawn=so_far)
    waiting.failure(job)
    return so_far


def writing(lens: Lens) -> None:
    top, (left, right) = st.container(), st.columns([2, 3], gap="large")
    card = right.container()
    with right.container(horizontal=True, vertical_alignment="bottom"):
        if st.button(_("Another text"), icon=":material/play_arrow:"):
            st.session_state["tour_text"] = st.session_state.get("tour_text", 0) + 1
        asked = with_baseline(None, language_model.usual_source(), Sampling(), visitor.context())
    with top:
        if not (so_far := _written(asked)):
            return
        results.finding(shown := results.visible(with_corrections(so_far)), "writing")
    with left:
        pictures.draw(story.in_the_texts(shown), about=_("Texts with a social problem"))
    turn = st.session_state.get("tour_text", 0)
    if row := story.text_to_show(of_target(shown), turn):
        with card.container(border=True, key=f"tour_text_{turn}"):
            st.html(coded_texts.card_html(row, word_by_word=True))
    card.caption(
        _("The model wrote these beforehand. They come in order, and nobody picked them.")
        if so_far.provenance.get("example")
        else _("The texts come in the order of their prompts. Nobody picked them.")
    )
    with right:
        results.details(shown, "continuations", language_model.recipe_for(asked))


def teenagers(lens: Lens) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        theirs = _own_words(lens.language, "theirs")
    with right:
        results.finding(theirs, "theirs")
        recipe = Recipe(api.ratings, **lens.selection)
        results.finding(shown := results.visible(recipe.run()), "ratings")
        results.details(shown, "ratings", recipe, terms=["r"])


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
    shown = results.visible(story.in_the_news(corpus, lens))
    left, right = st.columns([2, 3], gap="large")
    with left, st.container(key="news_shares"):
        pictures.draw(shown, about=_("News sentences that show a social problem"))
    with right:
        results.finding(shown, "news")
        if tested := known_what_if(corpus, lens.study):
            results.finding(tested, "cause")
        st.caption(messages.escaped(origin_of(lens, corpus).sentence))
        results.details(shown, "news", Recipe(api.coverage, corpus=corpus, study=lens.study))


def limits(lens: Lens) -> None:
    shares = lens.themes.problems
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(_("What this shows"), anchor=False)
        shown = results.visible(story.in_the_model(lens) if shares else story.telling_words(lens))
        results.finding(shown, "shows")
        if shares:
            pictures.draw(shown, about=_("Nearest words about social problems"))
    with right:
        st.subheader(_("What this does not show"), anchor=False)
        lines = story.limits(lens)
        st.markdown("\n".join(f"- {messages.escaped(line)}" for line in lines))
        label = _("Make a report to leave behind")
        st.page_link(page_path("report"), label=label, icon=PAGES["report"].icon)


def for_this_study() -> list[Screen]:
    study, own = visitor.study(), visitor.instrument()
    screens: list[Screen] = [
        (_("Which words does AI put near “{rating_word}”?", rating_word=own.rating_word), guess),
        (_("A map of the nearest words"), word_map),
    ]
    if own.prompts:
        screens.append((_("Watch it write"), writing))
    if visitor.has_papers_study():
        screens.append((_("What teenagers said"), teenagers))
    for language in [each for each in study.languages if each != visitor.language()][:1]:
        name = visitor.language_name(language)
        screens.append((_("The same in {name}", name=name), partial(other_language, language)))
    if corpus := story.news_behind(study, visitor.language()):
        screens.append((_("Where it comes from"), partial(sources, corpus)))
    if visitor.has_papers_study() and (shipped := shipped_teaching(visitor.language())):
        screens.append((_("What if it read other things?"), lambda _lens: taught.in_brief(shipped)))
    return [*screens, (_("How far this goes"), limits)]
