import streamlit as st

from core import api, charts
from core.api import live
from core.api.cluster_maps import MapWords, cluster_map, find_words, relabelled, with_umap, words_in
from core.api.lens import open_lens
from core.api.trait_ratings import COHORTS, traits_on_map
from core.storage import fingerprint
from pages.parts import headline, messages, results, sidebar, thresholds, visitor, waiting

LISTS = {False: "Most associated", True: "Exclusive"}
WEAK_SILHOUETTE = 0.25
OVERLAP = "The clusters overlap a lot: they are a way to browse, not natural kinds. "
SKETCH = (
    ":material/hourglass_top: Layout: PCA, a quick sketch. It turns into UMAP when that is ready, "
    "which takes about two minutes the first time."
)


def ask_for_map() -> tuple[MapWords, int | None]:
    lens = open_lens(**sidebar.selection())
    list_column, k_column, seed_column = st.columns([2, 1, 1])
    exclusive = list_column.radio(
        "Words",
        LISTS,
        format_func=LISTS.get,
        horizontal=True,
        key="exclusive",
        persist_state="session",
        help="The 1,000 words nearest to teenagers, or the 1,000 commonest that are clearly nearer "
        "to teenagers than to any other age group.",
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
    if not exclusive:
        return MapWords(lens, seed=seed), k
    min_d, alpha = thresholds.ask()
    return MapWords(lens, exclusive=True, min_d=min_d, alpha=alpha, seed=seed), k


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
        ["", *COHORTS],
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
    st.caption(
        "Words that lie close are used alike; the axes mean nothing. Click or lasso words to list "
        "them."
    )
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


drawn = []
with messages.section():
    asked, chosen_k = ask_for_map()
    job = live.umap(asked) if asked.suit_umap else None
    result = cluster_map(asked, chosen_k)
    ready = job is not None and job.finished(wait_seconds=live.patience_for_umap())
    if job and ready and job.value is not None:
        result = with_umap(result, job.value)
    result = relabelled(asked, result, st.session_state.setdefault("labels", []))
    drawn.append(visible := results.visible(result))
    results.finding(visible, "clusters")
    # One container in every case, so that what follows keeps its place when the layout changes.
    with st.container():
        if job and not ready:
            waiting.watch(job, lambda _: st.caption(SKETCH))
        elif job and job.error:
            waiting.failure(job)
        if result.rows and (ready or not job):
            st.caption(f"Layout: {result.summary['layout'].upper()}.")
    if result.rows:
        draw_map(asked, result, visible)
        draw_clusters(result, visible)

if st.session_state["embedding"]:
    st.header("How much is about social problems?", anchor=False)
    with messages.section():
        drawn.append(headline.draw())
results.notes(*drawn)
