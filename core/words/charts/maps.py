"""The map of a list of words, with whatever is laid over it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...base import Result, Row, _, say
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

STARS = say("Stars are traits, with their mean rating (5 fits best).")
# Besides the best match. The rest are named as there is room.
_MATCHES_NAMED = 8
_SQUARES_A_SIDE = 16
_HIDDEN_ABOVE_USUAL = 0.2
_MARGIN = 0.04
_MARKED = COLOURS[3]

Places = Callable[[Sequence[Row]], np.ndarray]


@dataclass(frozen=True)
class Marks:
    """Words laid over a map. The first `always_named` are named however crowded it is."""

    name: str
    rows: Sequence[Row]
    marker: dict[str, Any]
    # What follows each word, on hover and in its label.
    remarks: Sequence[str]
    always_named: int


def map_chart(
    result: Result,
    *,
    found: Sequence[int] = (),
    traits: Result | None = None,
    over: Sequence[Marks] = (),
) -> go.Figure:
    """A point's customdata is its place in `result.rows`, as are `found`, with the best first.

    The first of `over` is drawn on top. The page must hold `LABELS_SCRIPT`.
    """
    places_of = _placing(result)
    places, matches = places_of(result.rows), [result.rows[index] for index in found]
    marks = [*([_stars(traits.rows)] if traits and traits.rows else []), *over]
    # Grey under people's words, whose own colours say who gave them.
    colours = (GREY,) if over else COLOURS
    # On axes that mean something the clusters lie over each other, so a legend names them.
    on_axes = "axes" in result.summary
    traces, regions = [], []
    for each in result.summary["clusters"]:
        members = [i for i, row in enumerate(result.rows) if row["cluster"] == each["cluster"]]
        index = each["cluster"] - 1
        marker = {
            "color": (colour := colours[index % len(colours)]),
            "symbol": SYMBOLS[0 if over else index % len(SYMBOLS)],
            "size": 7,
            "opacity": 0.25 if found or marks else 0.55,
        }
        name = " / ".join(map(readable, named(each["label"]).split(" / ")))
        name += f" {each['share']:.0%}"
        dots = _cluster(result, members, places[members], marker)
        traces.append(dots.update(name=plain(name), showlegend=True) if on_axes else dots)
        if not on_axes:
            regions.append(Label(name, *densest(places, members), "region", colour))
    if matches:
        traces.append(_rings(matches, places[list(found)]))
    traces += [_marks(each, places_of, at) for at, each in enumerate(marks)][::-1]
    chart = figure(
        traces,
        height=520,
        xaxis=_axis(result, "x", [places[:, 0], *(places_of(m.rows)[:, 0] for m in marks)]),
        yaxis=_axis(result, "y", [places[:, 1], *(places_of(m.rows)[:, 1] for m in marks)]),
        hovermode="closest",
        dragmode="zoom",
        modebar={"orientation": "v", "color": GREY},
        showlegend=bool(over) or on_axes,
    )
    chart.layout.margin.r = 34  # for the buttons
    words = [
        Label(readable(word), x, y, "optional", colours[(row["cluster"] - 1) % len(colours)], word)
        for row, (x, y) in zip(result.rows, places.tolist(), strict=True)
        for word in [row["word"]]
    ]
    matched = [
        words[index]._replace(kind="point" if rank else "found", colour=_MARKED)
        for rank, index in enumerate(found[: _MATCHES_NAMED + 1])
    ]
    marked = sorted(_mark_labels(marks, places_of), key=lambda label: label.kind == "optional")
    rest = [
        words[index] for index in [*found, *([] if over else _fit_to_name(result.rows, places))]
    ]
    labels = _each_word_once([*matched[:1], *regions, *marked, *matched, *rest])
    return labelled(chart, labels, key=_(STARS) if traits else "")


def _fit_to_name(rows: Sequence[Row], places: np.ndarray) -> list[int]:
    """Among many hidden words, in a cluster or on the map, the rest would give their drift away."""
    hidden = np.array([row["word"] == VEIL for row in rows])
    if not hidden.any():
        return list(range(len(rows)))
    clusters = np.array([row["cluster"] for row in rows])
    in_cluster = np.bincount(clusters, hidden)[clusters] / np.bincount(clusters)[clusters]
    across = (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(min=1e-9)
    x, y = (across * _SQUARES_A_SIDE).astype(np.int8).T
    is_near = (np.abs(x[:, None] - x) <= 1) & (np.abs(y[:, None] - y) <= 1)
    around = is_near[:, hidden].sum(axis=1) / is_near.sum(axis=1)
    # A classroom hides harmless words too, all over the map.
    is_fit = np.maximum(in_cluster, around) < hidden.mean() + _HIDDEN_ABOVE_USUAL
    return np.flatnonzero(is_fit & ~hidden).tolist()


def _each_word_once(labels: Sequence[Label]) -> list[Label]:
    firsts: dict[object, Label] = {}
    for label in labels:
        firsts.setdefault(label.word or label, label)
    return [label for label in firsts.values() if label.word != VEIL]


def _placing(result: Result) -> Places:
    """Axes that mean something keep their scale. On any other map, a wide gap says nothing."""

    def as_given(rows: Sequence[Row]) -> np.ndarray:
        return np.array([(row["x"], row["y"]) for row in rows], dtype=float).reshape(-1, 2)

    if "axes" in result.summary or not result.rows:
        return as_given
    closed = without_gaps(as_given(result.rows))
    return lambda rows: closed(as_given(rows))


def _axis(result: Result, name: str, values: Sequence[np.ndarray]) -> dict:
    every = np.concatenate(values)
    low, high = (every.min(), every.max()) if len(every) else (0, 0)
    spare = _MARGIN * (high - low) or 1
    axis = {"range": [float(low - spare), float(high + spare)]}
    if "axes" not in result.summary:
        return axis | {"visible": False}
    ends = map(plain, reversed(result.summary["axes"][name]))
    title = "← {} · {} →".format(*ends)
    return axis | {"title": {"text": title}, "zeroline": True, "zerolinewidth": 2}


def _dots(rows: Sequence[Row], places: np.ndarray, **trace: Any) -> go.Scatter:
    """From arrays, which plotly takes without checking each number."""
    x, y = places.astype(np.float32).T
    return go.Scatter(x=x, y=y, meta=[row["word"] for row in rows], mode="markers", **trace)


def _cluster(result: Result, members: list[int], places: np.ndarray, marker: dict) -> go.Scatter:
    rows, about = [result.rows[index] for index in members], cache(_about)
    hovers = [f"<b>{with_gloss(r['word'])}</b><br>{about(r['label'], r['theme'])}" for r in rows]
    return _dots(
        rows,
        places,
        customdata=members,
        hovertext=hovers,
        hoverinfo="text",
        marker=marker,
        showlegend=False,
    )


def _about(label: str, theme: str | None) -> str:
    lines = [_("cluster: {label}", label=display_name(label))]
    if theme:
        lines.append(_("theme: {theme}", theme=display_name(theme)))
    return "<br>".join(map(plain, lines))


def _rings(rows: Sequence[Row], places: np.ndarray) -> go.Scatter:
    """The best match is a large dot, drawn last."""
    rest = len(rows) - 1
    marker = {
        "symbol": ["circle-open"] * rest + ["circle"],
        "size": [9] * rest + [15],
        "color": _MARKED,
        "opacity": 1,
        "line": {"width": 2},
    }
    return _dots(rows[::-1], places[::-1], marker=marker, hoverinfo="skip", showlegend=False)


def _stars(rows: Sequence[Row]) -> Marks:
    sizes = [4 + 3 * row["mean"] for row in rows]
    marker = {"symbol": "star", "size": sizes, "color": _MARKED}
    return Marks("", rows, marker, [f" {row['mean']:.1f}" for row in rows], len(rows))


def _marks(marks: Marks, places_of: Places, rank: int) -> go.Scatter:
    remarked = zip(marks.rows, marks.remarks, strict=True)
    return _dots(
        marks.rows,
        places_of(marks.rows),
        name=plain(marks.name),
        hovertext=[with_gloss(row["word"]) + plain(remark) for row, remark in remarked],
        hoverinfo="text",
        marker={"opacity": 1, "line": {"width": 1, "color": "white"}} | marks.marker,
        showlegend=bool(marks.name),
        legendrank=rank + 1,
    )


def _mark_labels(marks: Sequence[Marks], places_of: Places) -> Iterator[Label]:
    for each in marks:
        places = places_of(each.rows).tolist()
        for at, (row, remark) in enumerate(zip(each.rows, each.remarks, strict=True)):
            text, (x, y) = readable(row["word"]) + remark, places[at]
            label = Label(text, x, y, "point", each.marker["color"], row["word"])
            yield label if at < each.always_named else label._replace(kind="optional")
