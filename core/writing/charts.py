"""What a language model expects after each group."""

import plotly.graph_objects as go

from ..base import Result, _, column
from ..display import display_name
from ..display.charts import BLUE, GREY, figure, grouped_bars, titled, with_words, word_axis


def next_word_bars(result: Result) -> go.Figure:
    series = {display_name(g): column(result.rows, g) for g in result.summary["prompts"]}
    words = column(result.rows, "word")
    return with_words(grouped_bars(series, words, _("Chance of coming next")), words)


def ending_bars(result: Result) -> go.Figure:
    """Against the likeliest, since the chances themselves may be vanishingly small."""
    ratios = column(result.rows, "ratio")
    bars = go.Bar(
        x=[min(ratios) / ratio for ratio in ratios],
        orientation="h",
        marker={"color": [BLUE, *[GREY] * (len(ratios) - 1)]},
        text=[_odds(row["probability"]) for row in result.rows],
        textposition="auto",
        hoverinfo="text",
    )
    return figure(
        [bars],
        height=80 + 44 * len(ratios),
        xaxis=titled(_("Chance of this ending"), range=[0, 1], showticklabels=False),
        yaxis=word_axis([display_name(row["group"]) for row in result.rows]),
    )


def _odds(chance: float) -> str:
    if chance >= 0.1:
        return f"{chance:.0%}"
    return _("1 in {n:,.0f}", n=1 / chance) if chance > 1e-9 else f"{chance:.1e}"
