"""The authors' published results: choosing, getting and showing them."""

from collections.abc import Mapping

import streamlit as st

from core import charts
from core.api import live
from core.api.code_shares import papers_shares
from core.api.published_results import printed_clusters, published_clusters
from core.paths import COMMAND
from core.published.released import NAME, Released, folder_of
from core.results import Result

from . import coded_texts, messages, results, visitor, waiting

_OURS, _THEIRS = "Computed here", "The authors' published results"


def ask_for_model(models: Mapping[str, str], name: str) -> str | None:
    """One of the paper's models, or None for our own results."""
    if not visitor.has_papers_study():
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if (
            st.radio("Show", (_OURS, _THEIRS), horizontal=True, key=f"whose_{name}", **visitor.KEPT)
            == _OURS
        ):
            return None
        own_first = sorted(models, key=lambda model: models[model] != visitor.language())
        return st.selectbox(
            "The paper's model", own_first, key=visitor.key(f"theirs_{name}"), **visitor.KEPT
        )


def released() -> Released | None:
    """Their files; without them, the offer of a download."""
    if folder := folder_of(None):
        return Released(folder)
    job = live.download_of(NAME)
    if job and not job.finished():
        waiting.watch(job)
    elif visitor.is_host():
        st.info("The authors' own files are not on this computer yet: about 2 MB, from GitHub.")
        st.button("Get them", icon=":material/download:", on_click=live.download, args=(NAME,))
        if job and job.error:
            messages.error(job.error)
    else:
        st.info(f"The host can get the authors' own files with `{COMMAND} fetch {NAME}`.")
    return None


def _printed(shares: Result, title: str, name: str, remark: str = "") -> None:
    st.subheader("What the paper printed", anchor=False)
    results.chart(charts.share_bars(shares, title=title), name, f"The paper's: {title}")
    st.caption(f"These are the paper's figures, not ours. {remark}")
    results.details(shares, name)


def printed_shares() -> None:
    remark = "Its authors coded the texts by hand."
    _printed(papers_shares(), "Texts with a social problem", "paper", remark)


def clusters(model: str, *, exclusive: bool) -> None:
    if files := released():
        shown = results.visible(published_clusters(files, model, exclusive=exclusive))
        results.finding(shown, "clusters")
        results.chart(charts.cluster_map(shown), "map", "The authors' map, coloured by cluster")
        for each in shown.summary["clusters"]:
            words = ", ".join(word["word"] for word in each["typical"])
            st.text(f"{each['cluster']}. {each['label']} ({each['share']:.1%}): {words}")
        results.details(shown, "clusters")
        results.notes(shown)
    _printed(printed_clusters(model, exclusive=exclusive), "Share of the words", "paper")


def cohort_clusters(cohort: str, who: str, *, exclusive: bool) -> None:
    shares = printed_clusters(cohort, exclusive=exclusive)
    _printed(shares, f"Words by {who}", f"paper-{cohort}", "Its authors named the clusters.")


def texts(model: str) -> None:
    with messages.section():
        if files := released():
            job = live.authors_texts(files, model, is_host=visitor.is_host())
            coded_texts.with_shares(waiting.value_of(job), "continuations")
    printed_shares()
