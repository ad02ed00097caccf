"""Bar charts of neighbours, and of words about social problems."""

import plotly.graph_objects as go

from ...base import Result, _
from ...display import display_name
from ...display.charts import BLUE, GREY, figure, pattern, plain, titled, with_words, word_axis
from .limits import places_to_draw, with_count

_MOST_BARS = 50


def neighbor_bars(result: Result) -> go.Figure:
    rows = [result.rows[place] for place in places_to_draw(result, result.rows, _MOST_BARS)]
    words = [row["word"] for row in rows]
    bars = go.Bar(
        x=[row["cosine"] for row in rows],
        orientation="h",
        marker={"color": [GREY if row["sensitive"] else BLUE for row in rows]},
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    x_axis = titled(_("Similarity (cosine)"), tickformat=".2f", rangemode="tozero")
    chart = figure([bars], height=70 + 23 * len(words), xaxis=x_axis, yaxis=word_axis(words))
    return with_count(with_words(chart, words), len(words), len(result.rows))


def problem_bars(result: Result) -> go.Figure:
    """A bar per group, stacked by theme, with its interval and then its total."""
    rows = result.rows
    bars = [
        go.Bar(
            x=[row[theme] for row in rows],
            orientation="h",
            name=plain(display_name(theme)),
            marker=pattern(index),
            hovertemplate="%{x:.1%}",
        )
        for index, theme in enumerate(result.summary["themes"])
    ]
    shares, lows, highs = ([row[key] for row in rows] for key in ("social_problems", "low", "high"))
    intervals = go.Scatter(
        x=shares,
        mode="markers",
        marker={"color": GREY, "size": 1},
        error_x={
            "array": [high - share for high, share in zip(highs, shares, strict=True)],
            "arrayminus": [share - low for low, share in zip(lows, shares, strict=True)],
            "color": GREY,
        },
        showlegend=False,
        hoverinfo="skip",
    )
    totals = [
        {
            "x": x,
            "y": y,
            "text": f"<b>{share:.0%}</b>",
            "xanchor": "left",
            "xshift": 4,
            "showarrow": False,
        }
        for y, (x, share) in enumerate(zip(highs, shares, strict=True))
    ]
    return figure(
        [*bars, intervals],
        height=150 + 40 * len(rows),
        barmode="stack",
        annotations=totals,
        xaxis=titled(
            _("Words about social problems"), tickformat=".0%", range=[0, max(highs) * 1.12 + 0.01]
        ),
        yaxis=word_axis([display_name(row["group"]) for row in rows]),
    )
