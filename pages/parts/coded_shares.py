"""Shares of coded texts, each with its interval and with how far the coder can be trusted."""

from collections.abc import Mapping

import streamlit as st

from core import api, charts
from core.api.code_shares import ANY_PROBLEM, accuracy, by_code
from core.text import counted, spoken

from . import results


def _percent(share: float | None) -> str:
    return "not known" if share is None else f"{share:.0%}"


def coder_caption(measured: Mapping[str, float | None]) -> None:
    st.caption(
        "Lines are 95% intervals, resampled by prompt. The coder's precision for this is "
        f"{_percent(measured['precision'])}, and its recall {_percent(measured['recall'])}."
    )


def headline(shown: api.Result) -> None:
    figures, measured = by_code(shown).rows[0], accuracy(shown, ANY_PROBLEM)
    with st.container(horizontal=True):
        st.metric("Social problems", _percent(figures["share"]), width="content")
        st.metric(
            "95% interval",
            f"{figures['low']:.0%} to {figures['high']:.0%}",
            help="The shares that these texts leave plausible, from resampling whole prompts. It "
            "leaves out the coder's own mistakes.",
            width="content",
        )
        st.metric(
            "Coder's precision",
            _percent(measured["precision"]),
            help="Of the test texts that it coded so, how many a model's labels agreed with.",
            width="content",
        )
        st.metric(
            "Coder's recall",
            _percent(measured["recall"]),
            help="Of the test texts that a model labelled so, how many it found.",
            width="content",
        )
    if reviewed := shown.summary["reviewed"]:
        kappa = shown.summary["kappa"]
        agreement = "cannot be measured yet" if kappa is None else f"is kappa = {kappa:.2f}"
        st.caption(
            f"A person has coded {counted(reviewed, 'text')}, and those codes count. Agreement "
            f"with the coder {agreement} (1 is full, 0 is chance). Confirm right codes too, or it "
            "will look worse than it is."
        )


def each_code(shown: api.Result) -> None:
    shares = by_code(shown)
    results.chart(charts.share_bars(shares, title="Share of texts"), "codes", "Texts by code")
    lines = [
        f"| {spoken(row['code'])} | {row['share']:.0%} ({row['low']:.0%} to {row['high']:.0%}) "
        f"| {_percent(row['precision'])} | {_percent(row['recall'])} |"
        for row in shares.rows
    ]
    st.caption("\n".join(["| code | share | precision | recall |", "|-|-|-|-|", *lines]))
