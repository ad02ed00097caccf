"""The authors' published results: choosing, getting and showing them."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import api
from core.base import Result, _, say, started_with
from core.belongings import all_that_is_stored
from core.coding.charts import share_bars
from core.display import Recipe, named
from core.published import NAME, Released, folder_of
from core.reproduction import papers_shares, printed_clusters, published_clusters, published_texts
from core.words import clusters_of, words_in_cluster
from core.words.charts import map_chart

from . import coded_texts, fields, links, live, messages, results, visitor, waiting, word_card

_WHOSE = {
    "computed-here": say("Computed here"),
    "the-authors-published-results": say("The authors' published results"),
}


def ask_for_model(models: Mapping[str, str], name: str) -> str | None:
    """One of the paper's models, or None for our own results."""
    if not visitor.has_papers_study():
        return None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if fields.choice(_("Show"), _WHOSE, "show", f"whose_{name}") == "computed-here":
            return None
        own_first = sorted(models, key=lambda model: models[model] != visitor.language())
        return st.selectbox(
            _("The paper's model"),
            own_first,
            **links.in_address("theirs", visitor.key(f"theirs_{name}"), options=models),
        )


def released() -> Released | None:
    """Their files; without them, the offer of a download."""
    if folder := folder_of(None):
        return Released(folder)
    if visitor.is_host():
        st.info(_("The authors' own files are not on this computer yet: about 2 MB, from GitHub."))
        waiting.offer_download(NAME, _("Get them"))
    else:
        st.info(
            _("The host can get the authors' own files with `{command} fetch {name}`.", name=NAME)
        )
    return None


def _printed(shares: Result, title: str, name: str, remark: str = "") -> None:
    st.subheader(_("What the paper printed"), anchor=False)
    results.chart(share_bars(shares, title=title), name, _("The paper's: {title}", title=title))
    st.caption(_("These are the paper's figures, not ours. {remark}", remark=remark))
    results.details(shares, name)


def printed_shares() -> None:
    remark = _("Its authors coded the texts by hand.")
    _printed(papers_shares(), _("Texts with a social problem"), "paper", remark)


def folder_argument(files: Released | None) -> str | None:
    """For a recipe: None unless they are in a folder of the host's own."""
    if not (files and started_with().published):
        return None
    return str(files.folder) if visitor.is_host() else "FOLDER"


def _recipe(files: Released, model: str, *, exclusive: bool = False) -> Recipe:
    return Recipe(api.published, model, exclusive=exclusive, folder=folder_argument(files))


def clusters(model: str, *, exclusive: bool) -> None:
    if files := released():
        shown = results.visible(published_clusters(files, model, exclusive=exclusive))
        results.finding(shown, "clusters")
        results.word_map(map_chart(shown), "clusters", _("The authors' map, coloured by cluster"))
        word_card.counts("clusters", partial(words_in_cluster, shown))
        results.details(shown, "clusters", _recipe(files, model, exclusive=exclusive))
        with st.expander(_("Each cluster's typical words"), type="compact"):
            for each in clusters_of(shown):
                label = f"{each.cluster}. {named(each.label)} ({each.share:.1%}):"
                results.words(each.typical, label)
    _printed(printed_clusters(model, exclusive=exclusive), _("Share of the words"), "paper")


def cohort_clusters(cohort: str, who: str, *, exclusive: bool) -> None:
    shares = printed_clusters(cohort, exclusive=exclusive)
    _printed(
        shares,
        _("Words by {who}", who=who),
        f"paper-{cohort}",
        _("Its authors named the clusters."),
    )


def texts(model: str) -> None:
    with messages.section():
        if files := released():
            job = live.shared(
                (files, model, all_that_is_stored()), partial(published_texts, files, model)
            )
            coded_texts.with_shares(waiting.value_of(job), "continuations", _recipe(files, model))
    printed_shares()
