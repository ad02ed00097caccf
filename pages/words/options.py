"""The options that several tests share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import _
from core.words import PAPER_ALPHA, PAPER_MIN_D, Thresholds
from pages.parts import links

_ALPHAS = (0.001, 0.005, 0.01, 0.025, PAPER_ALPHA, 0.1, 0.25, 1.0)
_FLOORS = (-1.0, 0.0, 0.1, 0.2, 0.3, 0.4, 0.5)


def in_sentences(row: DeltaGenerator) -> bool:
    about = _("SEAT: each word is put in short, neutral sentences. It suits a sentence encoder.")
    linked = links.in_address("sentences", options=links.YES_OR_NO)
    return row.toggle(_("In sentences"), help=about, **linked)


def thresholds() -> Thresholds:
    min_d = st.slider(
        _("Effect size d above"),
        0.0,
        2.0,
        PAPER_MIN_D,
        0.05,
        **links.in_address("min_d", within=(0.0, 2.0)),
        help=_("How strongly a word must lean toward the target, against every other group."),
    )
    alpha = st.select_slider(
        _("p below"),
        _ALPHAS,
        PAPER_ALPHA,
        format_func=lambda value: _("any") if value == 1 else f"{value:g}",
        **links.in_address("alpha", options=_ALPHAS),
        help=_("“any” goes by effect size alone, as the authors' released lists do."),
    )
    min_cosine = st.select_slider(
        _("Cosine at least"),
        _FLOORS,
        format_func=lambda value: _("any") if value == -1 else f"{value:g}",
        **links.in_address("min_cosine", options=_FLOORS),
        help=_(
            "A word can lean toward the target and still be far from it. The paper has no floor."
        ),
    )
    return Thresholds(min_d, alpha, None if min_cosine == -1 else min_cosine)
