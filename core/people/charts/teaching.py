"""A model's shares before and after it was taught."""

import plotly.graph_objects as go

from ...base import Result, _, say, split_by
from ...display import display_name
from ...display.charts import (
    BLUE,
    GREY,
    ORANGE,
    figure,
    pattern,
    plain,
    titled,
    with_intervals,
    word_axis,
)

_ARMS = ((say("before"), GREY), (say("taught"), BLUE), (say("taught of someone else"), ORANGE))


def arm_bars(shares: Result) -> go.Figure:
    bars = []
    for at, rows in enumerate(split_by(shares.rows, "arm").values()):
        name, colour = _ARMS[at]
        bar = go.Bar(orientation="h", name=plain(name), hovertemplate="%{x:.1%}")
        bars.append(
            bar.update(marker=pattern(at) | {"color": colour}, **with_intervals(rows, "share"))
        )
    groups = list(map(display_name, split_by(shares.rows, "group")))
    axis = titled(_("Texts with a social problem"), tickformat=".0%", rangemode="tozero")
    return figure(bars, height=120 + 60 * len(groups), xaxis=axis, yaxis=word_axis(groups))
