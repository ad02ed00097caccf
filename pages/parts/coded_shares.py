"""Shares of coded texts, each with its interval and with how far the coder can be trusted."""

from collections.abc import Mapping
from html import escape

import streamlit as st

from core.base import Result, _
from core.coding import ANY_PROBLEM, accuracy, by_code
from core.coding.charts import share_bars
from core.display import Recipe, named

from . import results


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _on_the_coder(measured: Mapping[str, float | None]) -> str:
    return _(
        "Lines are 95% intervals, which allow for texts after one prompt being alike. The coder's "
        "precision for this is {precision}, and its recall {recall}.",
        precision=_percent(measured["precision"]),
        recall=_percent(measured["recall"]),
    )


def coder_caption(measured: Mapping[str, float | None]) -> None:
    st.caption(_on_the_coder(measured))
    results.terms("precision", "recall")


def details(
    shown: Result,
    name: str,
    recipe: Recipe | None,
    *,
    measure: str = ANY_PROBLEM,
    whole: Result | None = None,
) -> None:
    """With how far the coder can be trusted. A partial run says so in its file's name too."""
    whole = whole or shown
    method = [_on_the_coder(accuracy(whole.provenance, measure))]
    if version := whole.provenance.get("coder_version"):
        method.append(_("Coded by version {version} of the coder.", version=version))
    if whole.summary.get("done") != whole.summary.get("total"):
        name = f"{name}-partial"
    results.details(shown, name, recipe, terms=["interval", "precision", "recall"], method=method)


def each_code(shown: Result, name: str) -> None:
    if not (shares := by_code(shown)).rows:
        return
    results.chart(share_bars(shares, title=_("Share of texts")), name, _("Texts by code"))
    beside = [column for column in ("others", "precision", "recall") if column in shares.columns]
    headings = "".join(f"<th>{named(n)}</th>" for n in ("code", "share", *beside))
    lines = (
        f"<tr><th scope='row'>{escape(named(row['code']))}</th>"
        f"<td>{row['share']:.0%} ({row['low'] * 100:.0f}–{row['high']:.0%})</td>"
        + "".join(f"<td>{_percent(row[column])}</td>" for column in beside)
        + "</tr>"
        for row in shares.rows
    )
    with st.expander(_("Each code's figures"), type="compact", icon=":material/percent:"):
        st.html(f"<table class='codes'><tr>{headings}</tr>{''.join(lines)}</table>")


def groups(shown: Result, name: str) -> None:
    chart = share_bars(shown.part("groups"), title=_("Texts with a social problem"))
    results.chart(chart, name, _("Social problems, by group"))
