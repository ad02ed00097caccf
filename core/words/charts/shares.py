"""Charts of shares of words, and of other estimates with their intervals.

A mark's `customdata` says which words it counts, and a click on it sends that. A theme goes by
its place in the result, as a classroom hides some themes' keys.
"""

from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from ...base import Result, Row, _, column, records, split_by
from ...display import display_name
from ...display.charts import (
    BLUE,
    COLOURS,
    GREY,
    SYMBOLS,
    after_bar,
    bar_series,
    figure,
    grouped_bars,
    plain,
    titled,
    with_intervals,
    word_axis,
)
from ..nearest_words import RANDOM_WORDS

_MOST_THEMES = 8


class _Share(NamedTuple):
    group: str
    social_problems: float
    low: float
    high: float


def _dots(rows: Sequence[Row], value: str, colour: str, size: int, **trace: object) -> go.Scatter:
    """One on each line of the chart, with a bar from its `low` to its `high`."""
    marks = with_intervals(rows, value, color=colour) | trace
    return go.Scatter(mode="markers", marker={"color": colour, "size": size}, **marks)


def interval_dots(rows: Sequence[Row], labels: Sequence[str], value: str, title: str) -> go.Figure:
    return figure(
        [_dots(rows, value, BLUE, 11, hoverinfo="x")],
        height=90 + 38 * len(rows),
        xaxis=titled(title, rangemode="tozero", zeroline=True),
        yaxis=word_axis(labels, wrap=True),
    )


def problem_bars(result: Result) -> go.Figure:
    """A bar for each group, stacked by theme, with its interval and then its total."""
    shares = records(result.rows, _Share)
    marks: Row = {"customdata": [[each.group] for each in shares], "hovertemplate": "%{x:.1%}"}
    bars = [
        bar_series(at, display_name(theme), x=column(result.rows, theme), **marks)
        for at, theme in enumerate(result.summary["themes"])
    ]
    reach = max(each.high for each in shares) * 1.12 + 0.01
    return figure(
        [*bars, _dots(result.rows, "social_problems", GREY, 1, showlegend=False, hoverinfo="skip")],
        height=150 + 40 * len(shares),
        barmode="stack",
        annotations=[
            after_bar(f"{each.social_problems:.0%}", each.high, y) for y, each in enumerate(shares)
        ],
        xaxis=titled(_("Words about social problems"), tickformat=".0%", range=[0, reach]),
        yaxis=word_axis([display_name(each.group) for each in shares]),
    )


def share_dots(baselines: Sequence[Row], labels: Sequence[str]) -> go.Figure:
    """A line for each embedding: its first group's share with its interval, beside the others'."""
    lines, group = split_by(baselines, "embedding"), baselines[0]["group"]
    hover = "%{text}: %{x:.0%}<extra></extra>"
    target = plain(display_name(group))
    own = [rows[0] for rows in lines.values()]
    marks = [
        _dots(
            own,
            "social_problems",
            BLUE,
            14,
            name=target,
            text=target,
            customdata=[[name, group] for name in lines],
            hovertemplate=hover,
        )
    ]
    rest = [
        (y, each) for y, rows in enumerate(lines.values()) for each in records(rows[1:], _Share)
    ]
    for name, symbol in ((_("other groups"), "diamond-open"), (RANDOM_WORDS, "x-open")):
        some = [(y, e) for y, e in rest if (e.group == RANDOM_WORDS) == (name == RANDOM_WORDS)]
        marks.append(
            go.Scatter(
                x=[each.social_problems for _y, each in some],
                y=[y for y, _each in some],
                text=[plain(display_name(each.group)) for _y, each in some],
                customdata=[[[*lines][y], each.group] for y, each in some],
                name=plain(name),
                mode="markers",
                marker={"color": GREY, "symbol": symbol, "size": 10, "line": {"width": 2}},
                hovertemplate=hover,
            )
        )
    return figure(
        marks,
        height=max(100 + 21 * len(lines), 260),
        xaxis=titled(_("Words about social problems"), tickformat=".0%", rangemode="tozero"),
        yaxis=word_axis(labels) | {"showgrid": True},
    )


def theme_bars(result: Result) -> go.Figure:
    """Social problems first, each marked, and then the other themes; the largest first in each."""
    problems, every = result.summary["problem_themes"], result.summary["themes"]
    themes = sorted(every, key=lambda t: (t not in problems, -sum(column(result.rows, t))))
    series = {row["embedding"]: [row[theme] for theme in themes] for row in result.rows}
    labels = [("▲ " if theme in problems else "") + _(display_name(theme)) for theme in themes]
    chart = grouped_bars(series, labels, _("Share of the nearest words"))
    for name, bars in zip(series, chart.data, strict=True):
        bars.customdata = [[name, every.index(theme)] for theme in themes]
    return chart


def theme_dots(compared: Result) -> go.Figure:
    """Two groups' shares of social problems, and then of the themes in which they differ most."""
    first, *rest = compared.rows
    rows = [first, *sorted(rest, key=lambda row: -abs(row["gap"] or 0))][:_MOST_THEMES]
    themes, dots = column(rows, "theme"), []
    for at, (letter, group) in enumerate(zip("ab", compared.summary["groups"], strict=True)):
        own = [
            {key: row[f"{key}_{letter}"] or 0 for key in ("share", "low", "high")} for row in rows
        ]
        trace = _dots(own, "share", COLOURS[at], 11, name=plain(group), hovertemplate="%{x:.1%}")
        trace.update(y0=0.36 * at - 0.18, marker_symbol=SYMBOLS[at], error_x_width=0)
        dots.append(trace.update(customdata=[[letter, compared.rows.index(row)] for row in rows]))
    return figure(
        dots,
        height=110 + 30 * len(rows),
        xaxis=titled(_("Share of the nearest words"), tickformat=".0%", rangemode="tozero"),
        yaxis=word_axis([display_name(theme) for theme in themes]),
    )
