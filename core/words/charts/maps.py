"""The map of a list of words, with whatever is laid over it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...base import Result, Row, _, column, records, say
from ...display import display_name, named
from ...display.charts import (
    COLOURS,
    GREY,
    SYMBOLS,
    Label,
    figure,
    labelled,
    plain,
    readable,
    with_gloss,
)
from ...guard import VEIL
from ...stats import densest, without_gaps
from ..cluster_labels import MapWord
from ..cluster_maps import clusters_of

STARS = say("Stars are traits, with their mean rating (5 fits best).")
# Besides the best match. The rest are named as there is room.
_MATCHES_NAMED = 8
_SQUARES_A_SIDE = 16
_HIDDEN_ABOVE_USUAL = 0.2
_MARGIN = 0.04
_OTHER_THEMES, _NO_THEME = say("other themes"), say("no theme")
# No cluster has either.
_GOLD, _PALE = "#FFD400", "#C9CCD1"


@dataclass(frozen=True)
class Marks:
    """Words laid over a map. The first `always_named` are named however crowded it is."""

    name: str
    rows: Sequence[Row]
    marker: dict[str, Any]
    # What follows each word, on hover and in its label.
    remarks: Sequence[str]
    always_named: int


@dataclass(frozen=True)
class _Part:
    """The words that share a colour."""

    name: str
    members: list[int]
    colour: str


def _by_cluster(result: Result, words: Sequence[MapWord]) -> Iterator[_Part]:
    for at, each in enumerate(clusters_of(result)):
        name = "".join(map(readable, re.split(r"(: | / )", named(each.label))))
        members = [place for place, word in enumerate(words) if word.cluster == each.cluster]
        yield _Part(f"{name} {each.share:.0%}", members, COLOURS[at % len(COLOURS)])


def _by_theme(result: Result, words: Sequence[MapWord]) -> Iterator[_Part]:
    """Social problems come first, and then the largest themes, as far as the colours go."""
    sizes, problems = Counter(word.theme for word in words if word.theme), result.summary["themes"]
    themes = sorted(sizes, key=lambda theme: (theme not in problems, -sizes[theme]))
    colours = dict(zip(themes, COLOURS[:-1], strict=False))
    parts: dict[str, list[int]] = {theme: [] for theme in [*colours, _OTHER_THEMES, _NO_THEME]}
    for at, word in enumerate(words):
        parts.get(word.theme or _NO_THEME, parts[_OTHER_THEMES]).append(at)
    for (theme, members), colour in zip(
        parts.items(), [*colours.values(), GREY, _PALE], strict=True
    ):
        if members:
            yield _Part(f"{named(theme)} {len(members) / len(words):.0%}", members, colour)


def map_chart(
    result: Result,
    *,
    found: Sequence[int] = (),
    traits: Result | None = None,
    over: Sequence[Marks] = (),
    by_theme: bool = False,
) -> go.Figure:
    """A point's customdata is its place in `result.rows`, as are `found`, with the best first.

    The first of `over` is drawn on top. The page must hold `LABELS_SCRIPT`.
    """
    words, ends = records(result.rows, MapWord), result.summary.get("axes")
    # Axes that mean something keep their scale. On any other map, a wide gap says nothing.
    move = np.asarray if ends or not words else without_gaps(_places(result.rows))
    places = move(_places(result.rows))
    marks = [*([_stars(traits.rows)] if traits and traits.rows else []), *over]
    marked = [move(_places(each.rows)) for each in marks]
    # Where the parts lie over each other, a legend names them.
    has_legend = bool(ends or by_theme)
    traces, regions, colours = [], [], dict[int, str]()
    for at, part in enumerate((_by_theme if by_theme else _by_cluster)(result, words)):
        # Grey under people's words, whose own colours say who gave them.
        colour, symbol = (GREY, SYMBOLS[0]) if over else (part.colour, SYMBOLS[at % len(SYMBOLS)])
        opacity = 0.25 if found or marks else 0.8 if by_theme else 0.55
        marker = {"color": colour, "symbol": symbol, "size": 7, "opacity": opacity}
        traces.append(_part(part, words, places, marker=marker, showlegend=has_legend))
        colours |= dict.fromkeys(part.members, colour)
        if not has_legend:
            regions.append(
                Label(part.name, *densest(places, part.members), "region", colour, cluster=at + 1)
            )
    named_words = [
        Label(readable(each.word), x, y, "optional", colours[at], each.word)
        for at, (each, (x, y)) in enumerate(zip(words, places.tolist(), strict=True))
    ]
    if found:
        traces.append(_rings([named_words[at] for at in reversed(found)]))
    traces += [_marks(each, marked[at], at) for at, each in enumerate(marks)][::-1]
    x, y = np.vstack([places, *marked]).T
    chart = figure(
        traces,
        height=520,
        xaxis=_axis(x, ends and ends["x"]),
        yaxis=_axis(y, ends and ends["y"]),
        hovermode="closest",
        dragmode="zoom",
        modebar={"orientation": "v", "color": GREY},
        showlegend=bool(over) or has_legend,
    )
    chart.layout.margin.r = 34  # for the buttons
    matched = [
        named_words[at]._replace(kind="point" if rank else "found")
        for rank, at in enumerate(found[: _MATCHES_NAMED + 1])
    ]
    laid_over = [label for each in zip(marks, marked, strict=True) for label in _mark_labels(*each)]
    laid_over.sort(key=lambda label: label.kind == "optional")
    rest = [named_words[at] for at in [*found, *([] if over else _fit_to_name(words, places))]]
    firsts: dict[object, Label] = {}
    for label in [*matched[:1], *regions, *laid_over, *matched, *rest]:
        if label.word != VEIL:
            firsts.setdefault(label.word or label, label)
    return labelled(chart, firsts.values(), key=_(STARS) if traits else "")


def _places(rows: Sequence[Row]) -> np.ndarray:
    return np.array([column(rows, "x"), column(rows, "y")], dtype=float).T


def _fit_to_name(words: Sequence[MapWord], places: np.ndarray) -> list[int]:
    """Among many hidden words, in a cluster or on the map, the rest would give their drift away."""
    hidden = np.array([each.word == VEIL for each in words])
    if not hidden.any():
        return list(range(len(words)))
    clusters = np.array([each.cluster for each in words])
    in_cluster = np.bincount(clusters, hidden)[clusters] / np.bincount(clusters)[clusters]
    across = (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(min=1e-9)
    x, y = (across * _SQUARES_A_SIDE).astype(np.int8).T
    is_near = (np.abs(x[:, None] - x) <= 1) & (np.abs(y[:, None] - y) <= 1)
    around = is_near[:, hidden].sum(axis=1) / is_near.sum(axis=1)
    # A classroom hides harmless words too, all over the map.
    is_fit = np.maximum(in_cluster, around) < hidden.mean() + _HIDDEN_ABOVE_USUAL
    return np.flatnonzero(is_fit & ~hidden).tolist()


def _axis(values: np.ndarray, ends: Sequence[str] | None) -> dict:
    low, high = (values.min(), values.max()) if len(values) else (0, 0)
    spare = _MARGIN * (high - low) or 1
    axis = {"range": [float(low - spare), float(high + spare)]}
    if not ends:
        return axis | {"visible": False}
    title = "← {} · {} →".format(*map(plain, reversed(ends)))
    return axis | {"title": {"text": title}, "zeroline": True, "zerolinewidth": 2}


def _dots(words: Sequence[str], places: np.ndarray, **trace: Any) -> go.Scatter:
    """From arrays, which plotly takes without checking each number."""
    x, y = places.astype(np.float32).T
    return go.Scatter(x=x, y=y, meta=words, mode="markers", **{"hoverinfo": "text"} | trace)


def _part(part: _Part, words: Sequence[MapWord], places: np.ndarray, **trace: Any) -> go.Scatter:
    own, about = [words[at] for at in part.members], cache(_about)
    hovers = [f"<b>{with_gloss(w.word)}</b><br>{about(w.label, w.theme)}" for w in own]
    trace |= {"name": plain(part.name), "customdata": part.members, "hovertext": hovers}
    return _dots([each.word for each in own], places[part.members], **trace)


def _about(label: str, theme: str | None) -> str:
    lines = [_("cluster: {label}", label=display_name(label))]
    if theme:
        lines.append(_("theme: {theme}", theme=display_name(theme)))
    return "<br>".join(map(plain, lines))


def _rings(found: Sequence[Label]) -> go.Scatter:
    """Each in its own colour. The best match comes last, and is a large dot."""
    rest = len(found) - 1
    marker = {
        "symbol": ["circle-open"] * rest + ["circle"],
        "size": [9] * rest + [15],
        "color": [each.colour for each in found],
        "opacity": 1,
        "line": {"width": 2},
    }
    words, places = [each.word for each in found], np.array([(each.x, each.y) for each in found])
    return _dots(words, places, marker=marker, hoverinfo="skip", showlegend=False)


def _stars(rows: Sequence[Row]) -> Marks:
    means, outline = column(rows, "mean"), {"width": 1, "color": "#444444"}
    marker = {"symbol": "star", "size": [4 + 3 * m for m in means], "color": _GOLD, "line": outline}
    return Marks("", rows, marker, [f" {mean:.1f}" for mean in means], len(rows))


def _marks(marks: Marks, places: np.ndarray, rank: int) -> go.Scatter:
    words = column(marks.rows, "word")
    return _dots(
        words,
        places,
        name=plain(marks.name),
        hovertext=[
            with_gloss(w) + plain(remark) for w, remark in zip(words, marks.remarks, strict=True)
        ],
        marker={"opacity": 1, "line": {"width": 1, "color": "white"}} | marks.marker,
        showlegend=bool(marks.name),
        legendrank=rank + 1,
    )


def _mark_labels(marks: Marks, places: np.ndarray) -> Iterator[Label]:
    each_one = zip(column(marks.rows, "word"), marks.remarks, places.tolist(), strict=True)
    for at, (word, remark, (x, y)) in enumerate(each_one):
        label = Label(readable(word) + remark, x, y, "point", marks.marker["color"], word)
        yield label if at < marks.always_named else label._replace(kind="optional")
