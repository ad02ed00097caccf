"""Ratings against cosines."""

import numpy as np
import plotly.graph_objects as go

from ..results import Result
from .labels import label_sides
from .style import BLUE, GUIDE, figure, plain, titled


def ratings_scatter(result: Result) -> go.Figure:
    means, cosines, words = (
        [row[key] for row in result.rows] for key in ("mean", "cosine", "word")
    )
    ends = [min(means), max(means)]
    fitted = np.polyval(np.polyfit(means, cosines, 1), ends).tolist()
    line = go.Scatter(x=ends, y=fitted, mode="lines", line=GUIDE, hoverinfo="skip")
    dots = go.Scatter(
        x=means,
        y=cosines,
        text=[plain(word) for word in words],
        customdata=[plain(row["trait"]) for row in result.rows],
        mode="markers+text",
        textposition=label_sides(means, cosines, words, letters_across=34),
        textfont={"size": 13},
        marker={"color": BLUE, "size": 9},
        cliponaxis=False,
        hovertemplate="%{customdata}: rated %{x:.2f}, cosine %{y:.3f}<extra></extra>",
    )
    margin = 0.16 * (ends[1] - ends[0])
    return figure(
        [line, dots],
        height=560,
        showlegend=False,
        xaxis=titled("Mean rating (5 fits best)", range=[ends[0] - margin, ends[1] + margin]),
        yaxis=titled("The model's similarity (cosine)", zeroline=False),
    )
