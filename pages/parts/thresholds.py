"""The thresholds of the scan for exclusive words."""

import streamlit as st

from core.api.association_tests import PAPER_ALPHA, PAPER_MIN_D, Thresholds


def ask() -> Thresholds:
    left, middle, right = st.columns(3)
    min_d = left.slider(
        "Effect size d above",
        0.0,
        2.0,
        PAPER_MIN_D,
        0.05,
        key="min_d",
        persist_state="session",
        help="How strongly a word must lean toward the target, against every other group.",
    )
    alpha = middle.select_slider(
        "p below",
        (0.001, 0.005, 0.01, 0.025, PAPER_ALPHA, 0.1, 0.25, 1.0),
        PAPER_ALPHA,
        format_func=lambda value: "any" if value == 1 else f"{value:g}",
        key="alpha",
        persist_state="session",
        help="“any” goes by effect size alone, as the authors' released lists do.",
    )
    min_cosine = right.select_slider(
        "Cosine at least",
        (-1.0, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5),
        format_func=lambda value: "any" if value == -1 else f"{value:g}",
        key="min_cosine",
        persist_state="session",
        help="A word can lean toward the target and still be far from it. The paper has no floor.",
    )
    return Thresholds(min_d, alpha, None if min_cosine == -1 else min_cosine)
