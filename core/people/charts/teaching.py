"""A model's shares before and after it was taught."""

import plotly.graph_objects as go

from ...base import Result, _, say, split_by
from ...display import display_name
from ...display.charts import (
    BLUE,
    GREY,
    ORANGE,
    bar_series,
    figure,
    titled,
    with_intervals,
    word_axis,
)

_ARMS = ((say("before"), GREY), (say("taught"), BLUE), (say("taught of someone else"), ORANGE))


def arm_bars(shares: Result) -> go.Figure:
    bars = [
        bar_series(at, *_ARMS[at], **with_intervals(rows, "share"), hovertemplate="%{x:.1%}")
        for at, rows in enumerate(split_by(shares.rows, "arm").values())
    ]
    groups = list(map(display_name, split_by(shares.rows, "group")))
    axis = titled(_("Texts with a social problem"), tickformat=".0%", rangemode="tozero")
    return figure(bars, height=120 + 60 * len(groups), xaxis=axis, yaxis=word_axis(groups))
