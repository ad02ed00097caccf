"""People's own words: on a model's map, and by how they feel."""

from typing import Any

import plotly.graph_objects as go

from ...base import Result, Row, _, column, split_by
from ...display.charts import (
    COLOURS,
    ORANGE,
    SYMBOLS,
    Label,
    figure,
    labelled,
    titled,
    with_gloss,
    with_words,
    word_axis,
)
from ...words.charts import Marks, map_chart

_NAMED_OF_FIRST, _NAMED_OF_OTHERS = 10, 4


def _marker(rows: list[Row], at: int) -> dict[str, Any]:
    return {
        "color": COLOURS[at % len(COLOURS)],
        "symbol": SYMBOLS[at % len(SYMBOLS)],
        "size": [6 + 3 * row["people"] ** 0.5 for row in rows],
    }


def words_over_map(mapped: Result, placed: Result) -> go.Figure:
    """The first group, which is the class if there is one, is drawn over the others."""
    marks = [
        Marks(
            who,
            rows,
            _marker(rows, at) | {"opacity": 0.6 if at else 1},
            [f" ×{row['people']}" for row in rows],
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
    words = (
        Label(row["word"], row["valence"], row["arousal"], "optional", word=row["word"])
        for row in result.rows
    )
    return labelled(chart, words)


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
