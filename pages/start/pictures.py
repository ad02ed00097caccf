"""A few shares as bars, in plain HTML: the first page need not wait for plotly's 5 MB."""

from html import escape
from pathlib import Path

import streamlit as st

from core.base import Result, Row, _, say
from core.display import named
from core.story import UNDER

STYLE = Path(__file__).with_suffix(".css")
_BOUNDS = {UNDER: say("under {share}")}


def _line(row: Row, reach: float) -> str:
    share = f"{row['share']:.0%}"
    if row["bound"]:
        share = _(_BOUNDS[row["bound"]], share=share)
    kind = f"{row['role']} papers" if row["the_papers"] else row["role"]
    marks = f'<i class="{kind}" style="width: {row["share"] / reach:.1%}"></i>'
    if row["high"] is not None:
        left, right = row["low"] / reach, 1 - row["high"] / reach
        marks += f'<u style="left: {left:.1%}; right: {right:.1%}"></u>'
    return f"<li><b>{share}</b> {escape(named(row['label']))}<div>{marks}</div></li>"


def draw(shown: Result, *beside: Result, about: str) -> None:
    """On one scale with the pictures `beside` it, and as high as they are."""
    every = (shown, *beside)
    reach = max((r["high"] or r["share"] for each in every for r in each.rows), default=0) or 1
    lines = "".join(_line(row, reach) for row in shown.rows)
    rows = max(len(each.rows) for each in every)
    st.html(
        f'<figure class="shares"><figcaption>{escape(about)}</figcaption>'
        f'<ul style="--rows: {rows}">{lines}</ul></figure>'
    )
