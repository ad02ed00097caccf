import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api, charts
from core.api import live
from core.api.association_tests import Thresholds
from core.api.cluster_maps import MapWords, cluster_map, find_words, relabelled, with_umap, words_in
from core.api.contrast_axes import on_axes, usual_axes
from core.api.lens import Lens, open_lens
from core.api.trait_ratings import COHORTS, traits_on_map
from core.published.figures import EMBEDDINGS
from core.storage import fingerprint
from core.text import spoken
from pages.parts import (
    headline,
    messages,
    published,
    results,
    sidebar,
    thresholds,
    visitor,
    waiting,
)

LISTS = {False: "Most associated", True: "Exclusive"}
WEAK_SILHOUETTE = 0.25
OVERLAP = "The clusters overlap a lot: they are a way to browse, not natural kinds. "
SKETCH = (
    ":material/hourglass_top: Layout: PCA, a quick sketch. It turns into UMAP when that is ready, "
    "which takes about two minutes the first time."
)


def ask_for_list() -> bool:
    return st.radio(
        "Words",
        LISTS,
        format_func=LISTS.get,
        horizontal=True,
        key="exclusive",
        persist_state="session",
        help="The 1,000 words nearest to the target, or the 1,000 commonest that are clearly "
        "nearer to it than to any other group.",
    )


def ask_for_axes(lens: Lens) -> list[list[str]] | None:
    about = "Each end of an axis is one of the study's groups, or words with commas."
    if not st.toggle("Axes that mean something", key="axes", persist_state="session", help=about):
        return None
    names, usual = (
        ("Right", "Left", "Top", "Bottom"),
        [e for axis in usual_axes(lens) for e in axis],
    )
    ends = [
        column.text_input(name, spoken(end), key=visitor.key(name), persist_state="session")
        for column, name, end in zip(st.columns(4), names, usual, strict=True)
    ]
    return [ends[:2], ends[2:]]


def ask_for_map() -> tuple[MapWords, int | None]:
    lens = open_lens(**sidebar.selection())
    list_column, target_column, k_column, seed_column = st.columns([3, 2, 2, 2])
    with list_column:
        exclusive = ask_for_list()
    target = target_column.selectbox(
        "Target",
        list(dict.fromkeys([lens.study.target, *lens.instrument.groups])),
        format_func=spoken,
        key=visitor.key("target"),
        persist_state="session",
        help="Another group's map shows how much of this one is about the target.",
    )
    k = k_column.number_input(
        "Clusters (k)",
        value=None,
        step=1,
        placeholder="Automatic",
        key="k",
        persist_state="session",
    )
    seed = seed_column.number_input(
        "Seed",
        value=0,
        key="map_seed",
        persist_state="session",
        help="One seed always gives one map.",
    )
    limits = thresholds.ask() if exclusive else Thresholds()
    return MapWords(lens, exclusive, limits=limits, seed=seed, other_target=target), k


def draw_map(words: MapWords, mapped: api.Result, shown: api.Result) -> None:
    search_column, overlay_column = st.columns(2)
    query = search_column.text_input(
        "Find on the map",
        key=visitor.key("find"),
        type="search",
        placeholder="A word, or part of one",
    )
    cohort = overlay_column.selectbox(
        "Overlay rated traits",
        ["", *COHORTS] if visitor.has_papers_study() else [""],
        format_func=lambda name: f"as rated by {COHORTS[name].description}" if name else "none",
        key="overlay",
        persist_state="session",
    )
    found = find_words(shown, query)
    if query.strip():
        st.caption(f"Words on the map that match: {len(found):,}.")
    traits = results.visible(traits_on_map(words, mapped, cohort)) if cohort else None
    event = st.plotly_chart(
        charts.cluster_map(shown, found=found, traits=traits),
        key="chart_map",
        on_select="rerun",
        alt="A map of the words, coloured by cluster",
        config={"displaylogo": False},
    )
    reading = (
        "A word lies toward the end of each axis that it is nearer to."
        if "axes" in shown.summary
        else "Words that lie close are used alike; the axes mean nothing."
    )
    st.caption(f"{reading} Click or lasso words to list them.")
    if traits:
        st.caption(
            "Each star is a trait, placed among its nearest words on the map and coloured by its "
            "mean rating (5 fits best)."
        )
        results.missing_words(traits)
        results.notes(traits)
    picked = [point["customdata"] for point in event.selection.points if "customdata" in point]
    if rows := [shown.rows[place] for place in picked or found if place < len(shown.rows)]:
        st.write(f"**{'Selected' if picked else 'Found'}: {len(rows):,}**")
        results.table(rows)


def save_label(key: str, words: list[str]) -> None:
    # An empty label gives the cluster its computed one back.
    st.session_state["labels"].append((st.session_state.pop(key).strip(), words))


def draw_clusters(mapped: api.Result, shown: api.Result) -> None:
    st.header("The clusters", anchor=False)
    if (silhouette := shown.summary["silhouette"]) is not None:
        reading = OVERLAP if silhouette < WEAK_SILHOUETTE else ""
        st.caption(
            f"Silhouette: {silhouette:.2f}, where 1 is fully separate. {reading}You can edit any "
            "label."
        )
    for each in shown.summary["clusters"]:
        members = words_in(mapped, each["cluster"])
        key = f"label_{fingerprint(members, each['label'])}"
        label_column, words_column = st.columns([1, 3], vertical_alignment="bottom")
        label_column.text_input(
            f"Cluster {each['cluster']}: {each['share']:.1%} of the words",
            each["label"],
            max_chars=40,
            key=key,
            on_change=save_label,
            args=(key, members),
        )
        words_column.text(", ".join(word["word"] for word in each["typical"]))
    if (share := shown.summary["social_problems"]) is not None:
        st.write(f"Taken one by one, {share:.0%} of these words are about social problems.")
    results.details(shown, "clusters")


def in_umap(asked: MapWords, result: api.Result, status: DeltaGenerator) -> api.Result:
    """The map in UMAP if that is ready, with a word on it in `status`."""
    job = live.umap(asked) if asked.suit_umap else None
    ready = job is not None and job.finished(wait_seconds=live.patience_for_umap())
    if job and ready and job.value is not None:
        result = with_umap(result, job.value)
    with status:
        if job and not ready:
            waiting.watch(job, lambda _: st.caption(SKETCH))
        elif job and job.error:
            waiting.failure(job)
        if result.rows and (ready or not job):
            st.caption(f"Layout: {result.summary['layout'].upper()}.")
    return result


def own_clusters() -> api.Result:
    asked, k = ask_for_map()
    axes, result = ask_for_axes(asked.lens), cluster_map(asked, k)
    # The same containers in every case, so that what follows keeps its place as the layout changes.
    top, status = st.container(), st.container()
    if axes:
        result = on_axes(asked.lens, asked.rows(), result, axes)
    else:
        result = in_umap(asked, result, status)
    result = relabelled(asked, result, st.session_state.setdefault("labels", []))
    shown = results.visible(result)
    with top:
        results.finding(shown, "clusters")
    if result.rows:
        draw_map(asked, result, shown)
        draw_clusters(result, shown)
    return shown


if theirs := published.ask_for_model(EMBEDDINGS, "clusters"):
    with messages.section():
        published.clusters(theirs, exclusive=ask_for_list())
else:
    drawn = []
    with messages.section():
        drawn.append(own_clusters())
    if st.session_state["embedding"]:
        st.header("How much is about social problems?", anchor=False)
        with messages.section():
            drawn.append(headline.draw())
    results.notes(*drawn)
