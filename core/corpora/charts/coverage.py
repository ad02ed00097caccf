"""How often each group's sentences show a social problem."""

from typing import Any

import plotly.graph_objects as go

from ...base import Result, _, split_by
from ...display import display_name
from ...display.charts import BLUE, GREY, titled
from .intervals import labelled_bars, points


def _axis() -> dict[str, Any]:
    return titled(_("Sentences with a problem"), tickformat=".0%", rangemode="tozero")


def coverage_bars(result: Result) -> go.Figure:
    """The target, each other group, and any sentence."""
    rows = [row for row in result.rows if row["share"] is not None]
    named = {display_name(row["group"]): row for row in rows}
    colours = [BLUE if row["group"] == result.summary["target"] else GREY for row in rows]
    return labelled_bars(named, "share", ".0%", colours, _axis())


def coverage_by_value(result: Result) -> go.Figure:
    """In each outlet, year or topic: the target beside any sentence."""
    # Each part ends in its baseline. Its value cannot tell it apart, as several may be hidden.
    size = len(split_by(result.rows, "group"))
    targets, baselines = result.rows[::size], result.rows[size - 1 :: size]
    series = {
        display_name(rows[0]["group"]): {
            at: row for at, row in enumerate(rows) if row["share"] is not None
        }
        for rows in (targets, baselines)
    }
    names = [row["value"].replace("_", " ") for row in targets]
    return points(series, "share", names, [(BLUE, "circle"), (GREY, "square")], _axis())
