"""Charts of the association test and of the scan."""

import numpy as np
import plotly.graph_objects as go

from ..results import Result
from ..text import spoken
from .style import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    SYMBOLS,
    figure,
    plain,
    titled,
    vertical_guide,
    word_axis,
)

_MOST_WORDS = 30


def effect_bars(result: Result, *, threshold: float) -> go.Figure:
    groups = list(dict.fromkeys(row["group"] for row in result.rows))
    rows = result.rows[: _MOST_WORDS * len(groups)]
    bars = [
        go.Bar(
            x=[row["d"] for row in rows[index :: len(groups)]],
            customdata=[row["p"] for row in rows[index :: len(groups)]],
            orientation="h",
            name=f"against {plain(spoken(group))}",
            marker={"color": COLOURS[index % len(COLOURS)]},
            hovertemplate="d = %{x:.3f}, p = %{customdata:.4f}",
        )
        for index, group in enumerate(groups)
    ]
    words = [row["word"] for row in rows[:: len(groups)]]
    return figure(
        bars,
        height=130 + len(words) * (14 + 21 * len(groups)),
        shapes=[vertical_guide(threshold)],
        xaxis=titled("Effect size d", range=[-2, 2], zeroline=True),
        yaxis=word_axis(words),
    )


def cosine_dots(evidence: Result) -> go.Figure:
    """Each group word's cosine to the tested word, with a line at each group's mean."""
    dots, means = [], []
    for index, group in enumerate(dict.fromkeys(row["group"] for row in evidence.rows)):
        members = {y: row["cosine"] for y, row in enumerate(evidence.rows) if row["group"] == group}
        dots.append(
            go.Scatter(
                x=list(members.values()),
                y=list(members),
                mode="markers",
                name=plain(group),
                marker={"color": COLOURS[index], "symbol": SYMBOLS[index], "size": 11},
                hovertemplate="%{x:.4f}",
            )
        )
        means.append(vertical_guide(float(np.mean(list(members.values()))), color=COLOURS[index]))
    return figure(
        dots,
        height=110 + 21 * len(evidence.rows),
        shapes=means,
        xaxis=titled("Cosine (dashed: group means)"),
        yaxis=word_axis([row["word"] for row in evidence.rows]),
    )


def permutation_histogram(evidence: Result) -> go.Figure:
    histogram, observed = evidence.summary["histogram"], evidence.summary["difference"]
    edges = np.array(histogram["edges"])
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    bars = go.Bar(
        x=middles,
        y=histogram["counts"],
        marker={"color": [ORANGE if end >= observed else GREY for end in edges[1:]]},
        hovertemplate="%{y:,} splits near %{x:.3f}<extra></extra>",
    )
    side = "right" if observed > 0 else "left"
    label = {"x": observed, "y": 1, "yref": "paper", "text": "the real split", "xanchor": side}
    return figure(
        [bars],
        height=446,
        bargap=0.05,
        shapes=[vertical_guide(observed, color=ORANGE, width=2.5)],
        annotations=[label | {"showarrow": False}],
        xaxis=titled("Difference of mean cosines"),
        yaxis=titled("Splits"),
    )


def scan_scatter(result: Result) -> go.Figure:
    """Each word by its weakest effect size, in order of frequency."""
    columns = [column for column in result.columns if column.startswith("d_")]
    dots = go.Scatter(
        x=list(range(1, len(result.rows) + 1)),
        y=[min(row[column] for column in columns) for row in result.rows],
        text=[plain(row["word"]) for row in result.rows],
        mode="markers",
        marker={"color": BLUE, "opacity": 0.7},
        hovertemplate="%{text}: d = %{y:.2f} or more<extra></extra>",
    )
    return figure(
        [dots],
        height=340,
        xaxis=titled("Words found, most frequent first"),
        yaxis=titled("Weakest effect size d"),
    )
