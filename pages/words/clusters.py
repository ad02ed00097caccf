from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say
from core.display import TERMS, Recipe, display_name, named
from core.people import COHORTS, traits_on_map
from core.published import EMBEDDINGS
from core.words import (
    Lens,
    MapWords,
    Thresholds,
    cluster_map,
    find_words,
    map_finding,
    on_axes,
    open_lens,
    share_on_map,
    usual_axes,
    words_in_cluster,
)
from core.words.charts import STARS, map_chart
from pages.parts import (
    fields,
    headline,
    links,
    live,
    messages,
    published,
    results,
    sidebar,
    visitor,
    waiting,
    word_card,
)
from pages.words import cluster_names, options

LISTS = {False: say("Most associated"), True: say("Exclusive")}
COLOURINGS = ("cluster", "theme")
ENDS = {"right": say("Right"), "left": say("Left"), "top": say("Top"), "bottom": say("Bottom")}
METHOD = say("A cluster takes the name of a theme only if most of its words have that theme.")
FLAT = say("Words that lie close are used alike; the axes mean nothing.")


def ask_for_list() -> bool:
    return st.selectbox(
        _("Words"),
        LISTS,
        format_func=lambda exclusive: _(LISTS[exclusive]),
        **links.in_address("exclusive", options=LISTS),
        help=_(
            "The 1,000 words nearest to the target, or the 1,000 commonest that are clearly nearer "
            "to it than to any other group."
        ),
    )


def ask_for_axes(lens: Lens) -> list[list[str]] | None:
    about = _("Each end of an axis is one of the study's groups, or words with commas.")
    linked = links.in_address("axes", options=links.YES_OR_NO)
    if not st.toggle(_("Axes that mean something"), help=about, **linked):
        return None
    usual = [end for axis in usual_axes(lens) for end in axis]
    ends = [
        column.text_input(_(label), display_name(end), **links.in_address(name, visitor.key(name)))
        for column, (name, label), end in zip(st.columns(4), ENDS.items(), usual, strict=True)
    ]
    return [ends[:2], ends[2:]]


def ask_for_map(exclusive: bool) -> tuple[MapWords, int | None]:
    lens = open_lens(**sidebar.selection())
    target_column, k_column, seed_column = st.columns(3)
    target = target_column.selectbox(
        _("Target"),
        list(dict.fromkeys([lens.study.target, *lens.instrument.groups])),
        format_func=named,
        **links.in_address("target", visitor.study_key("target"), options=lens.instrument.groups),
        help=_("Another group's map shows how much of this one is about the target."),
    )
    with k_column:
        k = fields.clusters()
    with seed_column:
        seed = fields.seed(0, "map_seed")
    limits = options.thresholds() if exclusive else Thresholds()
    return MapWords(lens, exclusive, limits=limits, seed=seed, other_target=target), k


def ask_for_marks() -> tuple[str, str, bool]:
    """What to find, whose ratings to lay over the map, and whether to colour it by theme."""
    query = st.text_input(
        _("Find on the map"),
        **links.in_address("find", visitor.key("find")),
        type="search",
        placeholder=_("A word, or part of one"),
    )
    cohort = st.selectbox(
        _("Overlay rated traits"),
        ["", *COHORTS] if visitor.has_papers_study() else [""],
        format_func=lambda name: _(COHORTS[name].description) if name else _("none"),
        **links.in_address("overlay", options=["", *COHORTS]),
    )
    linked = links.in_address("colour", options=COLOURINGS)
    colouring = st.selectbox(_("Colour by"), COLOURINGS, format_func=named, **linked)
    return query, cohort, colouring == "theme"


def laid_out(asked: MapWords, k: int | None, axes: list[list[str]] | None) -> Result:
    result = cluster_map(asked, k)
    if axes:
        return on_axes(asked, result, axes)
    result, job = live.in_umap(asked, result)
    if job and job.error:
        waiting.failure(job)
    elif job:
        sketch = _("A quick sketch. The full map takes about two minutes, the first time.")
        waiting.watch(job, lambda _job: st.caption(f":material/hourglass_top: {sketch}"))
    return result


def draw_map(shown: Result, query: str, traits: Result | None, by_theme: bool) -> None:
    found = find_words(shown, query)
    title = (
        _("A map of the words, coloured by theme")
        if by_theme
        else _("A map of the words, coloured by cluster")
    )
    event = results.word_map(
        map_chart(shown, found=found, traits=traits, by_theme=by_theme),
        "clusters",
        title,
        on_select="rerun",
        selection_mode="lasso",
    )
    hints = [_("Drag a box to zoom in. Click a word, or a cluster's name, to look into it.")]
    if traits:
        hints.append(_(STARS))
    st.caption(" ".join(hints))
    if traits:
        results.deciding_notes(traits)
    picked = [point["customdata"] for point in event.selection.points if "customdata" in point]
    with st.container():
        if rows := [shown.rows[place] for place in picked or found if place < len(shown.rows)]:
            n = len(rows)
            st.write(_("**Selected: {n:,}**", n=n) if picked else _("**Found: {n:,}**", n=n))
            results.table(shown.with_rows(rows), "picked")


def method(shown: Result, layout: str, axes: object) -> list[str]:
    lines = [shown.finding, METHOD]
    if axes:
        return [*lines, _("A word lies toward the end of each axis that it is nearer to.")]
    said = _("Layout: {layout}, with wide gaps closed up.", layout=layout.upper())
    return [*lines, FLAT, f"{said} {_(TERMS['layout'])}"]


def own_clusters(
    exclusive: bool, query: str, cohort: str, by_theme: bool, settings: DeltaGenerator
) -> None:
    with settings:
        asked, k = ask_for_map(exclusive)
        axes = ask_for_axes(asked.lens)
    # The same containers in every case, so that what follows keeps its place as the layout changes.
    top, middle, status = st.container(), st.container(), st.container()
    with status:
        computed = laid_out(asked, k, axes)
        mapped = cluster_names.renamed(asked, computed)
    shown = results.visible(mapped)
    is_absent = shown.rows and query.strip() and not find_words(shown, query)
    warnings = [_("No word on the map matches.")] if is_absent else []
    with top:
        brief = replace(shown, finding=_(map_finding(asked, shown, most=1)))
        results.finding(brief, "clusters", warnings=warnings)
    if not shown.rows:
        return
    traits = results.visible(traits_on_map(asked, mapped, cohort)) if cohort else None
    with middle:
        draw_map(shown, query, traits, by_theme)
    word_card.counts("clusters", partial(words_in_cluster, mapped))
    if share := share_on_map(asked):
        st.write(messages.escaped(messages.visible(share)))
    given = {"exclusive": exclusive, "k": k, **vars(asked.limits), "axes": axes}
    given |= {"target": asked.target, "seed": asked.seed, **sidebar.selection()}
    layout = "pca" if shown.summary["layout"] == "pca" else "umap"
    recipe = Recipe(api.clusters, **given, layout=layout)
    results.details(shown, "clusters", recipe, method=method(shown, layout, axes))
    with st.expander(_("Rename the clusters"), icon=":material/edit:"):
        cluster_names.draw_fields(computed)
    if traits:
        with st.expander(_("The rated traits"), icon=":material/star:"):
            results.details(traits, "traits")


def social_problems() -> None:
    label = _("How much is about social problems?")
    fold = st.expander(label, icon=":material/bar_chart:", key="map_share", on_change="rerun")
    if fold.open and visitor.embedding():
        with fold, messages.section():
            headline.draw()


row = st.container(horizontal=True, vertical_alignment="bottom", key="map_fields")
with row:
    exclusive = ask_for_list()
    marks = st.container(horizontal=True, key="map_marks")
    settings = st.popover(_("More"), icon=":material/tune:").container(width=560)
with settings:
    theirs = published.ask_for_model(EMBEDDINGS, "clusters")
if theirs:
    with messages.section():
        published.clusters(theirs, exclusive=exclusive)
else:
    with marks:
        asked_marks = ask_for_marks()
    with messages.section():
        own_clusters(exclusive, *asked_marks, settings)
    social_problems()
