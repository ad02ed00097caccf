"""Embeddings side by side."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ...base import Result, Row, _, split_by
from ...display import display_name
from ...display.charts import (
    BLUE,
    COLOURS,
    GREY,
    SYMBOLS,
    figure,
    grouped_bars,
    plain,
    row_words,
    titled,
    with_gloss,
    word_axis,
)
from ..nearest_words import RANDOM_WORDS


def _marks(shares: Sequence[tuple[int, Row]], name: str, marker: Row, **more: object) -> go.Scatter:
    return go.Scatter(
        x=[row["social_problems"] for _place, row in shares],
        y=[place for place, _row in shares],
        text=[plain(display_name(row["group"])) for _place, row in shares],
        name=plain(name),
        mode="markers",
        marker=marker,
        hovertemplate="%{text}: %{x:.0%}<extra></extra>",
        **more,
    )


def share_dots(baselines: Sequence[Row], labels: Sequence[str]) -> go.Figure:
    """A line for each embedding: its first group's share with its interval, beside the others'."""
    lines = list(split_by(baselines, "embedding").values())
    own = [(place, rows[0]) for place, rows in enumerate(lines)]
    rest = [(place, row) for place, rows in enumerate(lines) for row in rows[1:]]
    interval = {
        "array": [row["high"] - row["social_problems"] for _place, row in own],
        "arrayminus": [row["social_problems"] - row["low"] for _place, row in own],
        "color": BLUE,
        "width": 0,
    }
    marks = [
        _marks(
            own, display_name(own[0][1]["group"]), {"color": BLUE, "size": 14}, error_x=interval
        ),
        _marks(
            [each for each in rest if each[1]["group"] != RANDOM_WORDS],
            _("other groups"),
            {"color": GREY, "symbol": "diamond-open", "size": 10, "line": {"width": 2}},
        ),
        _marks(
            [each for each in rest if each[1]["group"] == RANDOM_WORDS],
            RANDOM_WORDS,
            {"color": GREY, "symbol": "x", "size": 10},
        ),
    ]
    return figure(
        marks,
        height=max(100 + 21 * len(lines), 260),
        xaxis=titled(_("Words about social problems"), tickformat=".0%", rangemode="tozero"),
        yaxis=word_axis(labels) | {"showgrid": True},
    )


def theme_bars(result: Result) -> go.Figure:
    """Social problems first, each marked, and then the other themes; the largest first in each."""
    problems = result.summary["problem_themes"]
    themes = sorted(
        result.summary["themes"],
        key=lambda theme: (theme not in problems, -sum(row[theme] for row in result.rows)),
    )
    series = {row["embedding"]: [row[theme] for theme in themes] for row in result.rows}
    labels = [("▲ " if theme in problems else "") + _(display_name(theme)) for theme in themes]
    return grouped_bars(series, labels, _("Share of the nearest words"))


def effect_dots(result: Result) -> go.Figure:
    effects = result.summary["effects"]
    meanings = list(dict.fromkeys(row["meaning"] for row in effects))
    dots = []
    for at, name in enumerate(row["embedding"] for row in result.rows):
        own = [row for row in effects if row["embedding"] == name]
        dots.append(
            go.Scatter(
                x=[row["weakest_d"] for row in own],
                y=[meanings.index(row["meaning"]) for row in own],
                text=[with_gloss(row["word"]) for row in own],
                meta=[row["word"] for row in own],
                name=plain(name),
                legendgroup=name,  # a click sends it, for the word's card
                mode="markers",
                marker={"color": COLOURS[at], "symbol": SYMBOLS[at], "size": 11},
                hovertemplate="%{text}: d = %{x:.2f}",
            )
        )
    return figure(
        dots,
        meta=row_words(meanings),
        height=110 + 30 * len(meanings),
        xaxis=titled(_("Weakest effect size d"), range=[-2.05, 2.05], zeroline=True),
        yaxis=word_axis(meanings),
    )
