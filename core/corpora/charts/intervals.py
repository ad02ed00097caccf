"""Rows with a value, a `low` and a `high`, as bars or as points."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from ...base import Row
from ...display.charts import GREY, figure, plain, word_axis


def _error_bars(rows: Sequence[Row], column: str, colour: str) -> dict[str, Any]:
    return {
        "array": [row["high"] - row[column] for row in rows],
        "arrayminus": [row[column] - row["low"] for row in rows],
        "color": colour,
    }


def labelled_bars(
    rows: Mapping[str, Row], column: str, form: str, colours: Sequence[str], axis: dict[str, Any]
) -> go.Figure:
    """A bar for each name, with its value written after it."""
    each = list(rows.values())
    bars = go.Bar(
        x=[row[column] for row in each],
        orientation="h",
        marker={"color": list(colours)},
        width=0.6,
        error_x=_error_bars(each, column, GREY),
        hovertemplate=f"%{{x:{form}}}<extra></extra>",
    )
    labels = [
        {
            "x": max(row["high"], 0),
            "y": y,
            "text": f"<b>{row[column]:{form}}</b>",
            "xanchor": "left",
            "xshift": 4,
            "showarrow": False,
        }
        for y, row in enumerate(each)
    ]
    least, most = min([0, *(r["low"] for r in each)]), max([0, *(r["high"] for r in each)])
    room = (most - least) or 1
    return figure(
        [bars],
        height=70 + max(40, 180 // max(len(each), 1)) * len(each),
        annotations=labels,
        xaxis=axis | {"range": [least * 1.05, most + 0.25 * room]},
        yaxis=word_axis(list(rows), wrap=True),
    )


def points(
    series: Mapping[str, Mapping[int, Row]],
    column: str,
    names: Sequence[str],
    styles: Sequence[tuple[str, str]],
    axis: dict[str, Any],
) -> go.Figure:
    """Each series has its rows by the place of their name, and a colour and a symbol."""
    traces = [
        go.Scatter(
            x=[row[column] for row in rows.values()],
            y=[place + 0.6 * ((at + 0.5) / len(series) - 0.5) for place in rows],
            name=plain(name),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 10},
            error_x=_error_bars(list(rows.values()), column, colour) | {"width": 0},
            hovertemplate="%{x}",
        )
        for at, ((name, rows), (colour, symbol)) in enumerate(
            zip(series.items(), styles, strict=False)
        )
    ]
    height = 110 + (2 + 10 * len(series)) * max(len(names), 4)
    return figure(traces, height=height, xaxis=axis, yaxis=word_axis(names))
