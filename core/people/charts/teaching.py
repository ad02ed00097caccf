"""A model's shares before and after it was taught."""

import plotly.graph_objects as go

from ...base import Result, _, say, split_by
from ...display import display_name
from ...display.charts import BLUE, GREY, ORANGE, figure, pattern, plain, titled, word_axis

_ARMS = ((say("before"), GREY), (say("taught"), BLUE), (say("taught of someone else"), ORANGE))


def arm_bars(shares: Result) -> go.Figure:
    bars = []
    for at, rows in enumerate(split_by(shares.rows, "arm").values()):
        own, low, high = ([row[key] or 0 for row in rows] for key in ("share", "low", "high"))
        reach = {
            "array": [end - share for end, share in zip(high, own, strict=True)],
            "arrayminus": [share - end for end, share in zip(low, own, strict=True)],
        }
        name, colour = _ARMS[at]
        bar = go.Bar(x=own, orientation="h", name=plain(name), hovertemplate="%{x:.1%}")
        bars.append(bar.update(marker=pattern(at) | {"color": colour}, error_x=reach))
    groups = list(map(display_name, split_by(shares.rows, "group")))
    axis = titled(_("Texts with a social problem"), tickformat=".0%", rangemode="tozero")
    return figure(bars, height=120 + 60 * len(groups), xaxis=axis, yaxis=word_axis(groups))
