"""Bar charts of neighbours, of social problems and of codes."""

import plotly.graph_objects as go

from ..results import Result
from ..text import spoken
from .style import BLUE, COLOURS, GREY, figure, plain, titled, word_axis

_MOST_BARS = 50


def _labelled_bars(
    labels: list[str], values: list[float], colours: list[str], *, title: str, number_format: str
) -> go.Figure:
    bars = go.Bar(
        x=values,
        orientation="h",
        marker={"color": colours},
        hovertext=[plain(label) for label in labels],
        hoverinfo="text+x",
    )
    x_axis = titled(title, tickformat=number_format, rangemode="tozero")
    return figure([bars], height=90 + 26 * len(labels), xaxis=x_axis, yaxis=word_axis(labels))


def neighbor_bars(result: Result) -> go.Figure:
    rows = result.rows[:_MOST_BARS]
    return _labelled_bars(
        [row["word"] for row in rows],
        [row["cosine"] for row in rows],
        [GREY if row["sensitive"] else BLUE for row in rows],
        title="Similarity (cosine)",
        number_format=".2f",
    )


def code_bars(result: Result) -> go.Figure:
    counts = result.summary["codes"]
    chart = _labelled_bars(
        [spoken(code) for code in counts],
        list(counts.values()),
        [BLUE] * len(counts),
        title=f"Continuations, of {result.summary['n']}",
        number_format="d",
    )
    total = result.summary["n"]
    return chart.update_xaxes(range=[0, total], dtick=max(1, total // 5))


def problem_bars(result: Result) -> go.Figure:
    """A bar per group, stacked by theme, with the total at its end."""
    rows = result.rows
    bars = [
        go.Bar(
            x=[row[theme] for row in rows],
            orientation="h",
            name=plain(spoken(theme)),
            marker={"color": COLOURS[index % len(COLOURS)]},
            hovertemplate="%{x:.1%}",
        )
        for index, theme in enumerate(result.summary["themes"])
    ]
    shares = [row["social_problems"] for row in rows]
    totals = [
        {"x": share, "y": y, "text": f"<b>{share:.0%}</b>", "xanchor": "left", "showarrow": False}
        for y, share in enumerate(shares)
    ]
    return figure(
        bars,
        height=150 + 40 * len(rows),
        barmode="stack",
        annotations=totals,
        xaxis=titled(
            "Words about social problems", tickformat=".0%", range=[0, max(shares) * 1.2 + 0.01]
        ),
        yaxis=word_axis([spoken(row["group"]) for row in rows]),
    )
