"""The verdicts on the paper's figures, topic by topic."""

import plotly.graph_objects as go

from ..base import Result, _, column, split_by
from ..display import named
from ..display.charts import BLUE, GREY, ORANGE, figure, pattern, plain, titled, word_axis
from .claims import DIFFERS, NOT_RUN, REPRODUCED

_COLOURS = {REPRODUCED: BLUE, DIFFERS: ORANGE, NOT_RUN: GREY}


def verdict_bars(result: Result) -> go.Figure:
    topics = split_by(result.rows, "topic")
    bars = [
        go.Bar(
            x=[column(rows, "verdict").count(verdict) for rows in topics.values()],
            orientation="h",
            name=plain(named(verdict)),
            marker=pattern(at) | {"color": colour},
            hovertemplate="%{x}",
        )
        for at, (verdict, colour) in enumerate(_COLOURS.items())
    ]
    return figure(
        bars,
        height=100 + 40 * len(topics),
        barmode="stack",
        xaxis=titled(_("The paper's figures")),
        yaxis=word_axis([_(topic) for topic in topics], wrap=True),
    )
