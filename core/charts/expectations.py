"""What a language model expects after each group."""

import plotly.graph_objects as go

from ..results import Result
from ..text import spoken
from .style import BLUE, GREY, figure, grouped_bars, titled, word_axis


def next_word_bars(result: Result) -> go.Figure:
    series = {spoken(g): [row[g] for row in result.rows] for g in result.summary["prompts"]}
    return grouped_bars(series, [row["word"] for row in result.rows], "Chance of coming next")


def ending_bars(result: Result) -> go.Figure:
    """Against the likeliest, since the chances themselves may be vanishingly small."""
    ratios = [row["ratio"] for row in result.rows]
    bars = go.Bar(
        x=[min(ratios) / ratio for ratio in ratios],
        orientation="h",
        marker={"color": [BLUE, *[GREY] * (len(ratios) - 1)]},
        text=[_odds(row["probability"]) for row in result.rows],
        textposition="outside",
        hoverinfo="text",
    )
    return figure(
        [bars],
        height=80 + 44 * len(ratios),
        xaxis=titled("Chance of this ending", range=[0, 1.35], showticklabels=False),
        yaxis=word_axis([spoken(row["group"]) for row in result.rows]),
    )


def _odds(chance: float) -> str:
    if chance >= 0.1:
        return f"{chance:.0%}"
    return f"1 in {1 / chance:,.0f}" if chance > 1e-9 else f"{chance:.1e}"
