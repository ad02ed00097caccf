"""Charts of what a corpus says. They are imported apart, so that no command waits for plotly."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from ..base import Result, Row, _, column, say, split_by
from ..display import display_name
from ..display.charts import (
    BLUE,
    GREY,
    ORANGE,
    after_bar,
    figure,
    plain,
    titled,
    vertical_guide,
    with_intervals,
    word_axis,
)
from .what_if import WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS

_ARMS = {
    WHOLE: say("All the text"),
    WITHOUT_PROBLEMS: say("Without the {n:,} with a problem"),
    WITHOUT_OTHERS: say("Control: without {n:,} others"),
}
_ARM_STYLES = [(ORANGE, "circle"), (BLUE, "square"), (GREY, "diamond")]


def _labelled_bars(
    rows: Mapping[str, Row], value: str, form: str, colours: Sequence[str], axis: dict[str, Any]
) -> go.Figure:
    """A bar for each name, with its value written after it."""
    values, lows, highs = (column(rows.values(), name) for name in (value, "low", "high"))
    bars = go.Bar(
        **with_intervals(rows.values(), value, color=GREY),
        orientation="h",
        marker={"color": list(colours)},
        width=0.6,
        hovertemplate=f"%{{x:{form}}}<extra></extra>",
    )
    labels = [after_bar(format(x, form), max(highs[y], 0), y) for y, x in enumerate(values)]
    least, most = min([0, *lows]), max([0, *highs])
    room = (most - least) or 1
    return figure(
        [bars],
        height=70 + max(40, 180 // max(len(rows), 1)) * len(rows),
        annotations=labels,
        xaxis=axis | {"range": [least * 1.05, most + 0.25 * room]},
        yaxis=word_axis(list(rows), wrap=True),
    )


def _points(
    series: Mapping[str, Mapping[int, Row]],
    value: str,
    names: Sequence[str],
    styles: Sequence[tuple[str, str]],
    axis: dict[str, Any],
) -> go.Figure:
    """Each series has its rows by the place of their name, and a colour and a symbol."""
    traces = [
        go.Scatter(
            **with_intervals(rows.values(), value, color=colour, width=0),
            y=[place + 0.6 * ((at + 0.5) / len(series) - 0.5) for place in rows],
            name=plain(name),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 10},
            hovertemplate="%{x}",
        )
        for at, ((name, rows), (colour, symbol)) in enumerate(
            zip(series.items(), styles, strict=False)
        )
    ]
    height = 110 + (2 + 10 * len(series)) * max(len(names), 4)
    return figure(traces, height=height, xaxis=axis, yaxis=word_axis(names))


def _share_axis() -> dict[str, Any]:
    return titled(_("Sentences with a problem"), tickformat=".0%", rangemode="tozero")


def coverage_bars(result: Result) -> go.Figure:
    """The target, each other group, and any sentence."""
    rows = {row["group"]: row for row in result.rows if row["share"] is not None}
    colours = [BLUE if group == result.summary["target"] else GREY for group in rows]
    named = {display_name(group): row for group, row in rows.items()}
    return _labelled_bars(named, "share", ".0%", colours, _share_axis())


def coverage_by_value(result: Result) -> go.Figure:
    """In each outlet, year or topic: the target beside any sentence."""
    target, *_others, baseline = split_by(result.rows, "group").items()
    series = {
        display_name(group): {at: row for at, row in enumerate(rows) if row["share"] is not None}
        for group, rows in (target, baseline)
    }
    names = [row["value"].replace("_", " ") for row in target[1]]
    return _points(series, "share", names, [(BLUE, "circle"), (GREY, "square")], _share_axis())


def _arms(result: Result) -> dict[str, Row]:
    return {_(_ARMS[row["arm"]], n=row["documents"]): row for row in result.summary["arms"]}


def _lean_axis(result: Result) -> dict[str, Any]:
    title = _("Lean toward {group} (d)", group=display_name(result.summary["target"]))
    return titled(title, hoverformat=".2f")


def arm_bars(result: Result) -> go.Figure:
    colours = [colour for colour, _symbol in _ARM_STYLES]
    chart = _labelled_bars(_arms(result), "association", "+.2f", colours, _lean_axis(result))
    return chart.add_shape(vertical_guide(0))


def arms_by_theme(result: Result) -> go.Figure:
    arms = split_by(result.summary["themes"], "arm").values()
    series = {name: dict(enumerate(rows)) for name, rows in zip(_arms(result), arms, strict=True)}
    themes = list(map(display_name, split_by(result.summary["themes"], "theme")))
    chart = _points(series, "association", themes, _ARM_STYLES, _lean_axis(result))
    return chart.add_shape(vertical_guide(0))
