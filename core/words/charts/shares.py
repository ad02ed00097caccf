"""Charts of shares of words, and of other estimates with their intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import plotly.graph_objects as go

from ...base import Result, Row, _, column, records, split_by
from ...display import display_name
from ...display.charts import BLUE, GREY, figure, grouped_bars, pattern, plain, titled, word_axis
from ..nearest_words import RANDOM_WORDS


class _Share(NamedTuple):
    group: str
    social_problems: float
    low: float
    high: float


def _dots(rows: Sequence[Row], value: str, colour: str, size: int, **trace: object) -> go.Scatter:
    """One on each line of the chart, with a bar from its `low` to its `high`."""
    ends = [
        *zip(column(rows, "low"), values := column(rows, value), column(rows, "high"), strict=True)
    ]
    reach = {
        "array": [high - x for _, x, high in ends],
        "arrayminus": [x - low for low, x, _ in ends],
    }
    marker, interval = {"color": colour, "size": size}, reach | {"color": colour}
    return go.Scatter(x=values, mode="markers", marker=marker, error_x=interval, **trace)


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
    bars = [
        go.Bar(
            x=column(result.rows, theme),
            orientation="h",
            name=plain(display_name(theme)),
            marker=pattern(at),
            hovertemplate="%{x:.1%}",
        )
        for at, theme in enumerate(result.summary["themes"])
    ]
    beside = {"xanchor": "left", "xshift": 4, "showarrow": False}
    reach = max(each.high for each in shares) * 1.12 + 0.01
    return figure(
        [*bars, _dots(result.rows, "social_problems", GREY, 1, showlegend=False, hoverinfo="skip")],
        height=150 + 40 * len(shares),
        barmode="stack",
        annotations=[
            {"x": each.high, "y": y, "text": f"<b>{each.social_problems:.0%}</b>", **beside}
            for y, each in enumerate(shares)
        ],
        xaxis=titled(_("Words about social problems"), tickformat=".0%", range=[0, reach]),
        yaxis=word_axis([display_name(each.group) for each in shares]),
    )


def share_dots(baselines: Sequence[Row], labels: Sequence[str]) -> go.Figure:
    """A line for each embedding: its first group's share with its interval, beside the others'."""
    lines = split_by(baselines, "embedding").values()
    hover = "%{text}: %{x:.0%}<extra></extra>"
    target = plain(display_name(baselines[0]["group"]))
    own = [rows[0] for rows in lines]
    marks = [_dots(own, "social_problems", BLUE, 14, name=target, text=target, hovertemplate=hover)]
    rest = [(y, each) for y, rows in enumerate(lines) for each in records(rows[1:], _Share)]
    for name, symbol in ((_("other groups"), "diamond-open"), (RANDOM_WORDS, "x-open")):
        some = [(y, e) for y, e in rest if (e.group == RANDOM_WORDS) == (name == RANDOM_WORDS)]
        marks.append(
            go.Scatter(
                x=[each.social_problems for _y, each in some],
                y=[y for y, _each in some],
                text=[plain(display_name(each.group)) for _y, each in some],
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
    problems = result.summary["problem_themes"]
    themes = sorted(
        result.summary["themes"], key=lambda t: (t not in problems, -sum(column(result.rows, t)))
    )
    series = {row["embedding"]: [row[theme] for theme in themes] for row in result.rows}
    labels = [("▲ " if theme in problems else "") + _(display_name(theme)) for theme in themes]
    return grouped_bars(series, labels, _("Share of the nearest words"))
