"""Ratings against what a model makes of the same traits."""

import numpy as np
import plotly.graph_objects as go

from ...base import Result, _, say
from ...display.charts import BLUE, GUIDE, Label, figure, labelled, titled, with_gloss

_MEASURES = {
    "cosine": say("The model's similarity (cosine)"),
    "log_ratio": say("Likelier than for the other groups (log ratio)"),
}


def ratings_scatter(result: Result) -> go.Figure:
    measure = next(column for column in _MEASURES if column in result.columns)
    means, values, words = ([row[key] for row in result.rows] for key in ("mean", measure, "word"))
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
