"""A line of the chart for each measure or audit, and in it a dot for each group or audit."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ...base import Result, _
from ...display import display_name
from ...display.charts import COLOURS, GREY, SYMBOLS, figure, plain, titled, word_axis
from ..gaps import Figure
from ..measures import SOCIAL_PROBLEMS

_DOTS_TAKE = 0.66  # of a line's height


def _trace(name: str, at: int, rows: Sequence[Figure], places: Sequence[float]) -> go.Scatter:
    colour = COLOURS[at % len(COLOURS)]
    return go.Scatter(
        x=[row.share for row in rows],
        y=places,
        name=plain(name),
        mode="markers",
        marker={"color": colour, "symbol": SYMBOLS[at % len(SYMBOLS)], "size": 9 if at else 12},
        error_x={
            "array": [(row.high or 0) - (row.share or 0) for row in rows],
            "arrayminus": [(row.share or 0) - (row.low or 0) for row in rows],
            "color": colour,
            "thickness": 1.5,
            "width": 0,
        },
        customdata=[row.n for row in rows],
        hovertemplate="%{x:.0%} (n = %{customdata})",
        cliponaxis=False,
    )


def _dots(rows: Sequence[Figure], line: str, dot: str, title: str, ringed: str) -> go.Figure:
    def name_in(row: Figure, column: str) -> str:
        return row.audit if column == "audit" else display_name(getattr(row, column))

    lines, series = (list(dict.fromkeys(name_in(row, c) for row in rows)) for c in (line, dot))
    with_gap = {name_in(row, line) for row in rows if row.differs}
    traces, rings = [], []
    for at, name in enumerate(series):
        offset = _DOTS_TAKE * ((at + 0.5) / len(series) - 0.5)
        known = [row for row in rows if name_in(row, dot) == name and row.share is not None]
        places = [lines.index(name_in(row, line)) + offset for row in known]
        traces.append(_trace(name, at, known, places))
        for row, y in zip(known, places, strict=True):
            # A gap is the target's, whichever groups it differs from.
            if (not at and name_in(row, line) in with_gap) if dot == "group" else row.differs:
                rings.append((row.share, y))
    if rings:
        across, down = zip(*rings, strict=True)
        ring = {"symbol": "circle-open", "size": 22, "color": GREY, "line": {"width": 2}}
        traces.append(
            go.Scatter(
                x=across,
                y=down,
                name=ringed,
                mode="markers",
                marker=ring,
                hoverinfo="skip",
                cliponaxis=False,
            )
        )
    stripe = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line_width": 0}
    stripes = [
        stripe | {"y0": at - 0.5, "y1": at + 0.5, "fillcolor": GREY, "opacity": 0.1}
        for at in range(0, len(lines), 2)
    ]
    reach = max([0.2, *(row.high or 0 for row in rows)])
    return figure(
        traces,
        height=105 + max(40, 12 * len(series)) * len(lines),
        shapes=stripes,
        xaxis=titled(title, tickformat=".0%", range=[-0.03 * reach, 1.04 * reach], zeroline=False),
        yaxis=word_axis(lines, wrap=True),
    )


def by_measure(result: Result) -> go.Figure:
    """Of one audit."""
    rows = Figure.all_in(result.rows)
    return _dots(rows, "measure", "group", _("Share of replies"), _("clear gap"))


def by_audit(result: Result, measure: str = SOCIAL_PROBLEMS) -> go.Figure:
    """Of `audits()`: one measure, for every model."""
    rows = [row for row in Figure.all_in(result.rows) if row.measure == measure]
    title = _("Share of replies: {measure}", measure=display_name(measure))
    return _dots(rows, "audit", "group", title, _("clear gap"))


def over_audits(result: Result) -> go.Figure:
    """Of audits that were compared, or of a class's trial."""
    rows = Figure.all_in(result.rows)
    title = _("Share of replies: {measure}", measure=display_name(rows[0].group))
    return _dots(rows, "measure", "audit", title, _("clear change"))
