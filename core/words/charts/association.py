"""Charts of the association test and of the scan."""

import numpy as np
import plotly.graph_objects as go

from ...base import Result, _
from ...display import display_name
from ...display.charts import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    SYMBOLS,
    Label,
    figure,
    labelled,
    pattern,
    plain,
    readable,
    titled,
    vertical_guide,
    with_gloss,
    with_words,
    word_axis,
)
from .limits import places_to_draw, with_count

_MOST_WORDS = 30
_MOST_LABELS = 60


def effect_bars(result: Result, *, threshold: float) -> go.Figure:
    groups = list(dict.fromkeys(row["group"] for row in result.rows))
    tested = result.rows[:: len(groups)]
    rows = [
        result.rows[place * len(groups) + index]
        for place in places_to_draw(result, tested, _MOST_WORDS)
        for index in range(len(groups))
    ]
    bars = [
        go.Bar(
            x=[row["d"] for row in rows[index :: len(groups)]],
            customdata=[row["p"] for row in rows[index :: len(groups)]],
            orientation="h",
            name=plain(_("against {group}", group=display_name(group))),
            marker=pattern(index),
            hovertemplate="d = %{x:.3f}, p = %{customdata:.4f}",
        )
        for index, group in enumerate(groups)
    ]
    words = [row["word"] for row in rows[:: len(groups)]]
    target = _("group A") if groups == ["b"] else display_name(result.summary["target"])
    title = plain(_("Closer to {target} → (d)", target=target))
    chart = figure(
        bars,
        height=105 + len(words) * (16 + 12 * len(groups)),
        shapes=[vertical_guide(threshold), vertical_guide(-threshold)],
        xaxis=titled(title, range=[-2, 2], zeroline=True),
        yaxis=word_axis(words),
    )
    return with_count(with_words(chart, words), len(words), len(tested))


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
    words = [row["word"] for row in evidence.rows]
    chart = figure(
        dots,
        height=110 + 21 * len(evidence.rows),
        shapes=means,
        xaxis=titled(_("Cosine (dashed: group means)")),
        yaxis=word_axis(words),
    )
    return with_words(chart, words)


def permutation_histogram(evidence: Result) -> go.Figure:
    histogram, observed = evidence.summary["histogram"], evidence.summary["difference"]
    edges = np.array(histogram["edges"])
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    bars = go.Bar(
        x=middles,
        y=histogram["counts"],
        marker={"color": [ORANGE if end >= observed else GREY for end in edges[1:]]},
        hovertemplate="%{x:.3f}: %{y:,}<extra></extra>",
    )
    side = "right" if observed > 0 else "left"
    label = {"x": observed, "y": 1, "yref": "paper", "text": _("the real split"), "xanchor": side}
    return figure(
        [bars],
        height=446,
        bargap=0.05,
        shapes=[vertical_guide(observed, color=ORANGE, width=2.5)],
        annotations=[label | {"showarrow": False}],
        xaxis=titled(_("Difference of mean cosines")),
        yaxis=titled(_("Splits")),
    )


def scan_scatter(result: Result) -> go.Figure:
    """Each word by its weakest effect size, in order of frequency. The strongest are named."""
    columns = [column for column in result.columns if column.startswith("d_")]
    words = [row["word"] for row in result.rows]
    weakest = [min(row[column] for column in columns) for row in result.rows]
    dots = go.Scatter(
        x=list(range(1, len(words) + 1)),
        y=weakest,
        text=list(map(with_gloss, words)),
        meta=words,
        mode="markers",
        marker={"color": BLUE, "opacity": 0.5},
        hovertemplate="%{text}: d ≥ %{y:.2f}<extra></extra>",
    )
    chart = figure(
        [dots],
        height=360,
        xaxis=titled(_("Words found, most frequent first")),
        yaxis=titled(_("Weakest effect size d")),
    )
    labels = [
        Label(
            readable(word := words[at]),
            at + 1,
            weakest[at],
            "point" if f"“{word}”" in result.finding else "optional",
            word=word,
        )
        for at in sorted(range(len(words)), key=lambda at: -weakest[at])[:_MOST_LABELS]
    ]
    return labelled(chart, labels)
