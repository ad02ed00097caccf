"""The verdicts on the paper's figures, topic by topic."""

import plotly.graph_objects as go

from ..base import Result, _, column, split_by
from ..display import named
from ..display.charts import BLUE, GREY, ORANGE, bar_series, figure, titled, word_axis
from .claims import DIFFERS, NOT_RUN, REPRODUCED

_COLOURS = {REPRODUCED: BLUE, DIFFERS: ORANGE, NOT_RUN: GREY}


def verdict_bars(result: Result) -> go.Figure:
    topics = split_by(result.rows, "topic")
    bars = []
    for at, (verdict, colour) in enumerate(_COLOURS.items()):
        counts = [column(rows, "verdict").count(verdict) for rows in topics.values()]
        bars.append(bar_series(at, named(verdict), colour, x=counts, hovertemplate="%{x}"))
    return figure(
        bars,
        height=100 + 40 * len(topics),
        barmode="stack",
        xaxis=titled(_("The paper's figures")),
        yaxis=word_axis([_(topic) for topic in topics], wrap=True),
    )
