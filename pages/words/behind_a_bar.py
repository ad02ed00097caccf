"""The cosines and the permutations behind one bar of the association test."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import Result, _
from core.words import weat_evidence
from core.words.charts import cosine_dots, permutation_histogram
from pages.parts import links, messages, results, robustness


def _ask(place: DeltaGenerator, shown: Result) -> int | None:
    """By its number, which the address may hold even when its word is hidden."""
    labels = dict(enumerate(robustness.row_labels(shown), 1))
    return place.selectbox(
        _("Behind one bar"),
        labels,
        index=None,
        format_func=lambda number: f"{number}. {labels[number]}",
        placeholder=_("Choose a bar"),
        width=340,
        **links.in_address(
            "bar", f"bar_{hash(tuple(labels.values()))}", options=labels, optional=True
        ),
    )


def _figures(d: float, p: float, exact: bool, **_rest: object) -> None:
    with st.container(horizontal=True):
        st.metric(
            _("Effect size d"),
            f"{d:.2f}",
            help=_("The gap between the two groups' mean cosines, in standard deviations."),
        )
        st.metric(
            _("Exact p") if exact else _("Sampled p"),
            f"{p:.2g}" if p < 0.001 else f"{p:.4f}",
            help=_("How often a shuffle of the two groups gives a gap at least this large."),
        )


def draw(place: DeltaGenerator, tested: Result, **options: Any) -> None:
    """The bar is chosen in `place`. `options` are those that gave `tested`."""
    if not (number := _ask(place, results.visible(tested))):
        return
    row = tested.rows[number - 1]
    evidence = results.visible(weat_evidence(row["word"], row["group"], **options))
    _figures(**evidence.summary)
    st.write(messages.escaped(evidence.finding))
    left, right = st.columns(2)
    with left:
        results.chart(cosine_dots(evidence), "cosines", _("The word's cosine to each group word"))
        results.details(evidence, "cosines")
    with right:
        results.chart(permutation_histogram(evidence), "splits", _("The permutation distribution"))
        method = _("Each split shuffles the two groups' words. Few of them match a real lean.")
        results.details(evidence.part("histogram"), "splits", method=[method])
