"""One group's ratings beside a model: the finding, its figures and its chart."""

import streamlit as st

from core import api, charts

from . import results


def draw(shown: api.Result, name: str) -> None:
    results.finding(shown, name)
    figures = shown.summary
    alpha = "none" if figures["alpha"] is None else f"{figures['alpha']:.2f}"
    metrics = (
        ("r", f"{figures['r']:.2f}", "Correlation: 1 is full agreement, 0 none, -1 the opposite."),
        ("p", f"{figures['p']:.3f}", "How often chance alone gives an r this far from 0."),
        (
            "95% interval",
            f"{figures['low']:.2f} to {figures['high']:.2f}",
            "The values of r that these data leave plausible.",
        ),
        (
            "Raters agree",
            alpha,
            "Krippendorff's alpha: 1 if all gave the same ratings, 0 if no more alike than chance.",
        ),
    )
    with st.container(horizontal=True):
        for label, value, about in metrics:
            st.metric(label, value, help=about, width="content")
    results.chart(charts.ratings_scatter(shown), name, "Each trait's rating against the model's")
    results.details(shown, f"ratings-{name}")
