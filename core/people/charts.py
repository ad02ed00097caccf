"""Charts of people's answers. Apart from the rest, as plotly would slow every command."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from ..base import Result, Row, _, column, say, split_by
from ..display import display_name
from ..display.charts import (
    BLUE,
    COLOURS,
    GREY,
    GUIDE,
    ORANGE,
    SYMBOLS,
    Label,
    bar_series,
    figure,
    labelled,
    titled,
    with_gloss,
    with_intervals,
    with_words,
    word_axis,
)
from ..words.charts import Marks, map_chart

_NAMED_OF_FIRST, _NAMED_OF_OTHERS = 10, 4
_MEASURES = {
    "cosine": say("The model's similarity (cosine)"),
    "log_ratio": say("Likelier than for the other groups (log ratio)"),
}
_ARMS = ((say("before"), GREY), (say("taught"), BLUE), (say("taught of someone else"), ORANGE))


def _marker(rows: list[Row], at: int) -> dict[str, Any]:
    return {
        "color": COLOURS[at % len(COLOURS)],
        "symbol": SYMBOLS[at % len(SYMBOLS)],
        "size": [6 + 3 * people**0.5 for people in column(rows, "people")],
    }


def words_over_map(mapped: Result, placed: Result) -> go.Figure:
    """The first group, which is the class if there is one, is drawn over the others."""
    marks = [
        Marks(
            who,
            rows,
            _marker(rows, at) | {"opacity": 0.6 if at else 1},
            [f" ×{people}" for people in column(rows, "people")],
            _NAMED_OF_OTHERS if at else _NAMED_OF_FIRST,
        )
        for at, (who, rows) in enumerate(split_by(placed.rows, "who").items())
    ]
    return map_chart(mapped, over=marks)


def feeling_scatter(result: Result) -> go.Figure:
    dots = [
        go.Scatter(
            x=column(rows, "valence"),
            y=column(rows, "arousal"),
            name=str(cluster),
            hovertext=[f"{with_gloss(row['word'])} × {row['people']}" for row in rows],
            meta=column(rows, "word"),
            hoverinfo="text",
            mode="markers",
            marker=_marker(rows, cluster - 1),
            cliponaxis=False,
        )
        for cluster, rows in sorted(split_by(result.rows, "cluster").items())
    ]
    chart = figure(
        dots,
        height=380,
        xaxis=titled(_("← unpleasant · pleasant →"), range=[0, 1]),
        yaxis=titled(_("← calm · excited →"), range=[0, 1]),
    )
    points = zip(*(column(result.rows, key) for key in ("word", "valence", "arousal")), strict=True)
    return labelled(chart, (Label(word, x, y, "optional", word=word) for word, x, y in points))


def count_bars(result: Result) -> go.Figure:
    words = column(result.rows, "word")
    bars = go.Bar(
        x=column(result.rows, "people"),
        orientation="h",
        marker={"color": ORANGE},
        hovertemplate="%{x}<extra></extra>",
    )
    x_axis = titled(_("People who gave the word"))
    chart = figure([bars], height=90 + 26 * len(words), xaxis=x_axis, yaxis=word_axis(words))
    return with_words(chart, words)


def ratings_scatter(result: Result) -> go.Figure:
    """Ratings against what a model makes of the same traits."""
    measure = next(name for name in _MEASURES if name in result.columns)
    means, values, words = (column(result.rows, key) for key in ("mean", measure, "word"))
    ends = [min(means), max(means)]
    fitted = np.polyval(np.polyfit(means, values, 1), ends).tolist()
    line = go.Scatter(x=ends, y=fitted, mode="lines", line=GUIDE, hoverinfo="skip")
    dots = go.Scatter(
        x=means,
        y=values,
        hovertext=[with_gloss(word) for word in words],
        customdata=[[at] for at in range(len(words))],
        mode="markers",
        marker={"color": BLUE, "size": 9},
        cliponaxis=False,
        hovertemplate="%{hovertext}: %{x:.2f}, %{y:.3f}<extra></extra>",
    )
    margin = 0.16 * (ends[1] - ends[0])
    chart = figure(
        [line, dots],
        height=400,
        showlegend=False,
        xaxis=titled(_("Mean rating (5 fits best)"), range=[ends[0] - margin, ends[1] + margin]),
        yaxis=titled(_(_MEASURES[measure]), zeroline=False),
    )
    points = zip(words, means, values, strict=True)
    return labelled(chart, (Label(word, x, y, word=word) for word, x, y in points))


def arm_bars(shares: Result) -> go.Figure:
    """A model's shares before and after it was taught."""
    bars = [
        bar_series(at, *_ARMS[at], **with_intervals(rows, "share"), hovertemplate="%{x:.1%}")
        for at, rows in enumerate(split_by(shares.rows, "arm").values())
    ]
    groups = list(map(display_name, split_by(shares.rows, "group")))
    axis = titled(_("Texts with a social problem"), tickformat=".0%", rangemode="tozero")
    return figure(bars, height=120 + 60 * len(groups), xaxis=axis, yaxis=word_axis(groups))
