"""What all the charts share. They use graph_objects: plotly.express costs 90 ms more a chart."""

import html
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import plotly.graph_objects as go

from ...base import Row, translated
from ..glosses import gloss, with_english
from ..names import wording

# Okabe and Ito's colour-blind-safe colours, then three more; all read on light and on dark.
COLOURS = (
    "#1F83C4", "#E69F00", "#009E73", "#D55E00", "#CC79A7",
    "#56B4E9", "#8C6BC8", "#A9A11B", "#A0715A", "#8A8F98",
)  # fmt: skip
BLUE, ORANGE, GREY = COLOURS[0], COLOURS[1], COLOURS[-1]
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down")
PATTERNS = ("", "/", ".", "x", "\\", "+", "-")
GUIDE = {"color": GREY, "width": 1.5, "dash": "dash"}
_LINE_LETTERS = 24


def plain(text: str) -> str:
    """plotly reads HTML tags in any text."""
    return html.escape(wording(text), quote=False)


def with_gloss(word: str) -> str:
    """For a hover: a Nepali word is followed by its English."""
    return plain(with_english(word))


def bar_series(at: int, name: str, colour: str = "", **trace: Any) -> go.Bar:
    """One of several. Its hatching says the same as its colour."""
    hatching = {"shape": PATTERNS[at % len(PATTERNS)], "fillmode": "overlay"}
    marker = {"color": colour or COLOURS[at % len(COLOURS)], "pattern": hatching}
    return go.Bar(orientation="h", name=plain(name), marker=marker, **trace)


def titled(title: str, **axis: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "fixedrange": True, "automargin": False, **axis}


def _in_two_lines(label: str) -> list[str]:
    return textwrap.wrap(label, _LINE_LETTERS, max_lines=2, placeholder="…")


def word_axis(words: Sequence[str], *, wrap: bool = False) -> dict[str, Any]:
    """Words down the side, by position: as categories, veiled or repeated ones would merge."""
    lines = [_in_two_lines(word) if wrap else [word] for word in map(translated, words)]
    return {
        "tickvals": list(range(len(words))),
        "ticktext": ["<br>".join(map(plain, each)) for each in lines],
        "tickfont": {"size": 15},
        "range": [len(words) - 0.5, -0.5],
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
        "automargin": False,
    }


def row_words(words: Sequence[str]) -> dict[str, list[str]]:
    """A layout's `meta`, from which the page makes the words down the side clickable."""
    return {"words": list(words), "glosses": [gloss(word) for word in words]}


def with_words(chart: go.Figure, words: Sequence[str]) -> go.Figure:
    """For a chart whose rows are words: each can then be clicked, and has its gloss on hover."""
    chart.layout.meta = row_words(words)
    for trace in chart.data:
        rows = range(len(trace.x)) if trace.y is None else trace.y
        trace.meta = [words[row] for row in rows]
        trace.hovertext = [with_gloss(word) for word in trace.meta]
        trace.hovertemplate = f"%{{hovertext}}: {trace.hovertemplate}"
    return chart


def figure(traces: Sequence[Any], *, height: int, **layout: Any) -> go.Figure:
    """Margins are worked out here: plotly would draw the whole chart again to find them."""
    legend = layout.get("showlegend", len(traces) > 1)
    x_axis, y_axis = layout["xaxis"], layout["yaxis"]
    left = 60 if "title" in y_axis else 10
    if "ticktext" in y_axis:
        lines = "<br>".join(y_axis["ticktext"]).split("<br>")
        left = min(24 + 8 * max(map(len, lines), default=0), 210)
    defaults = {
        "height": height,
        "template": {"layout": {}},  # Streamlit fills in its theme; a full one is slow to copy
        "margin": {
            "l": left,
            "r": 10,
            "t": 45 if legend else 10,
            "b": 55 if "title" in x_axis else 10,
        },
        "font": {"size": 14},
        "clickmode": "event",
        "showlegend": legend,
        "legend": {
            "orientation": "h",
            "yanchor": "bottom",
            "y": 1,
            "x": 0,
            "traceorder": "normal",
            "font": {"size": 14},
        },
    }
    return go.Figure(list(traces), defaults | layout)


def vertical_guide(x: float, **line: Any) -> dict[str, Any]:
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": GUIDE | line,
    }


def with_intervals(rows: Iterable[Row], value: str, **line: Any) -> dict[str, Any]:
    """A trace's arguments: each row's value, with a line from its `low` to its `high`."""
    ends = [[row[name] or 0 for name in ("low", value, "high")] for row in rows]
    above, below = [high - x for _, x, high in ends], [x - low for low, x, _ in ends]
    return {"x": [x for _, x, _ in ends], "error_x": {"array": above, "arrayminus": below, **line}}


def after_bar(text: str, x: float, y: int) -> dict[str, Any]:
    """An annotation in bold."""
    place = {"x": x, "y": y, "xanchor": "left", "xshift": 4}
    return {"text": f"<b>{text}</b>", "showarrow": False, **place}


def grouped_bars(series: dict[str, list[float]], labels: Sequence[str], title: str) -> go.Figure:
    """Shares, with a bar for each series beside each label. Patterns repeat what colours say."""
    bars = [
        bar_series(at, name, x=shares, hovertemplate="%{x:.2%}")
        for at, (name, shares) in enumerate(series.items())
    ]
    height = 120 + (6 + 11 * len(series)) * len(labels)
    return figure(
        bars, height=height, xaxis=titled(title, tickformat=".1~%"), yaxis=word_axis(labels)
    )
