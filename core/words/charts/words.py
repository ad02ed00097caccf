"""Charts that have a row or a point for each word."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import plotly.graph_objects as go

from ...base import Result, Row, _, column, records, split_by
from ...display import display_name
from ...display.charts import (
    BLUE,
    COLOURS,
    GREY,
    ORANGE,
    SYMBOLS,
    Label,
    bar_series,
    figure,
    labelled,
    plain,
    readable,
    row_words,
    titled,
    vertical_guide,
    with_gloss,
    with_words,
    word_axis,
)
from ...guard import VEIL
from ..word_tables import Word

_MOST_BARS, _MOST_TESTED, _MOST_LABELS = 50, 30, 60
_NOTE_HEIGHT = 24


class _Effect(NamedTuple):
    word: str
    d: float
    p: float


class _Lean(NamedTuple):
    word: str
    meaning: str
    weakest_d: float


class _Bin(NamedTuple):
    start: float
    end: float
    splits: int


def _places_to_draw(result: Result, rows: Sequence[Row], most: int) -> list[int]:
    """In their order: all that the finding names, and then the first of the rest."""
    words = [VEIL if sensitive else word for word, sensitive in records(rows, Word)]
    return sorted(
        sorted(range(len(words)), key=lambda at: f"“{words[at]}”" not in result.finding)[:most]
    )


def _by_word(traces: Sequence, words: Sequence[str], total: int = 0, **layout: object) -> go.Figure:
    """One that lacks some of the `total` says so itself, and so do its downloads."""
    chart = with_words(figure(traces, yaxis=word_axis(words), **layout), words)  # type: ignore[arg-type]
    if len(words) < total:
        chart.layout.margin.t += _NOTE_HEIGHT
        chart.layout.height += _NOTE_HEIGHT
        text = _("{drawn} of {total:,} words. The table has all.", drawn=len(words), total=total)
        place = {"x": 0, "y": 1, "yanchor": "top", "pad": {"t": 6}}
        chart.layout.title = {"text": text, "font": {"size": 14}, **place}
    return chart


def _dots(at: int, name: str, x: Iterable[float], y: Iterable[int], **trace: object) -> go.Scatter:
    marker = {"color": COLOURS[at], "symbol": SYMBOLS[at], "size": 11}
    trace = {"hovertemplate": "%{x:.4f}"} | trace
    return go.Scatter(x=[*x], y=[*y], name=plain(name), mode="markers", marker=marker, **trace)


def _dots_by_group(rows: Sequence[Row], value: str, groups: Iterable[str]) -> list[go.Scatter]:
    of_row = column(rows, "group")
    places = {group: [at for at, own in enumerate(of_row) if own == group] for group in groups}
    return [
        _dots(at, group, (rows[place][value] for place in own), own)
        for at, (group, own) in enumerate(places.items())
    ]


def neighbor_bars(result: Result) -> go.Figure:
    rows = [result.rows[at] for at in _places_to_draw(result, result.rows, _MOST_BARS)]
    bars = go.Bar(
        x=column(rows, "cosine"),
        orientation="h",
        marker={"color": [GREY if each.sensitive else BLUE for each in records(rows, Word)]},
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    x_axis = titled(_("Similarity (cosine)"), tickformat=".2f", rangemode="tozero")
    words = column(rows, "word")
    return _by_word([bars], words, len(result.rows), height=70 + 23 * len(words), xaxis=x_axis)


def effect_bars(result: Result, *, threshold: float) -> go.Figure:
    groups, bars = split_by(result.rows, "group"), []
    tested = next(iter(groups.values()))
    places = _places_to_draw(result, tested, _MOST_TESTED)
    for at, (group, rows) in enumerate(groups.items()):
        words, d, p = zip(*records([rows[place] for place in places], _Effect), strict=True)
        name = _("against {group}", group=display_name(group))
        hover = "d = %{x:.3f}, p = %{customdata:.4f}"
        bars.append(bar_series(at, name, x=d, customdata=p, hovertemplate=hover))
    target = _("group A") if [*groups] == ["b"] else display_name(result.summary["target"])
    title = plain(_("Closer to {target} → (d)", target=target))
    return _by_word(
        bars,
        words,
        len(tested),
        height=105 + len(words) * (16 + 12 * len(groups)),
        shapes=[vertical_guide(threshold), vertical_guide(-threshold)],
        xaxis=titled(title, range=[-2, 2], zeroline=True),
    )


def cosine_dots(evidence: Result) -> go.Figure:
    """Each group word's cosine to the tested word, with a line at each group's mean."""
    dots = _dots_by_group(evidence.rows, "cosine", split_by(evidence.rows, "group"))
    return _by_word(
        dots,
        column(evidence.rows, "word"),
        height=110 + 21 * len(evidence.rows),
        shapes=[vertical_guide(fmean(each.x), color=each.marker.color) for each in dots],
        xaxis=titled(_("Cosine (dashed: group means)")),
    )


def lean_dots(result: Result) -> go.Figure:
    rows = sorted(result.summary["words"], key=lambda row: -row["lean"])
    x, y, a, b = result.summary["labels"]
    x_axis = titled(f"← {plain(b)} · {plain(a)} →", zeroline=True)
    dots = _dots_by_group(rows, "lean", (x, y))
    return _by_word(dots, column(rows, "word"), height=90 + 17 * len(rows), xaxis=x_axis)


def effect_dots(result: Result) -> go.Figure:
    """Words of the same meaning share a row, in whichever language."""
    effects, dots = result.summary["effects"], []
    meanings, by_name = [*split_by(effects, "meaning")], split_by(effects, "embedding")
    for at, name in enumerate(column(result.rows, "embedding")):
        own = records(by_name.get(name, []), _Lean)
        words, places = [e.word for e in own], (meanings.index(e.meaning) for e in own)
        hover = {"text": [*map(with_gloss, words)], "hovertemplate": "%{text}: d = %{x:.2f}"}
        # A click sends `meta` and `legendgroup`, for the word's card.
        effect = (each.weakest_d for each in own)
        dots.append(_dots(at, name, effect, places, meta=words, legendgroup=name, **hover))
    return figure(
        dots,
        meta=row_words(meanings),
        height=110 + 30 * len(meanings),
        xaxis=titled(_("Weakest effect size d"), range=[-2.05, 2.05], zeroline=True),
        yaxis=word_axis(meanings),
    )


def permutation_histogram(evidence: Result) -> go.Figure:
    bins, observed = records(evidence.summary["histogram"], _Bin), evidence.summary["difference"]
    bars = go.Bar(
        x=[(each.start + each.end) / 2 for each in bins],
        y=[each.splits for each in bins],
        marker={"color": [ORANGE if each.end >= observed else GREY for each in bins]},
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
    effects = [name for name in result.columns if name.startswith("d_")]
    words = column(result.rows, "word")
    weakest = [min(row[name] for name in effects) for row in result.rows]
    dots = go.Scatter(
        x=list(range(1, len(words) + 1)),
        y=weakest,
        text=list(map(with_gloss, words)),
        meta=words,
        mode="markers",
        marker={"color": BLUE, "opacity": 0.5},
        hovertemplate="%{text}: d ≥ %{y:.2f}<extra></extra>",
    )
    x_axis = titled(_("Words found, most frequent first"))
    chart = figure([dots], height=360, xaxis=x_axis, yaxis=titled(_("Weakest effect size d")))
    strongest = sorted(range(len(words)), key=lambda at: -weakest[at])[:_MOST_LABELS]
    labels = (Label(readable(words[at]), at + 1, weakest[at], word=words[at]) for at in strongest)
    return labelled(
        chart,
        (e if f"“{e.word}”" in result.finding else e._replace(kind="optional") for e in labels),
    )
