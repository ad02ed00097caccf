"""Shares of coded texts, as in the paper's Figures 1 and 2."""

import plotly.graph_objects as go

from ..base import Holds, Result, Row, _, column
from ..display import display_name
from ..display.charts import BLUE, GREY, after_bar, figure, titled, with_intervals, word_axis
from ..guard import classroom_wording


def _names(result: Result) -> list[str]:
    names = column(result.rows, first := result.columns[0])
    return list(map(display_name, names)) if result.holds.get(first) is Holds.NAME else names


def share_bars(result: Result, *, title: str) -> go.Figure:
    """A bar for each row, named by its first column, with its interval if it has one."""
    result = result.with_rows(row for row in result.rows if row["share"] is not None)
    rows: list[Row] = [dict.fromkeys(["low", "high"], row["share"]) | row for row in result.rows]
    highs = column(rows, "high")
    # A click sends a bar's key back, so a classroom's milder names must hold for it too.
    keys = [classroom_wording(str(key)) for key in column(rows, result.columns[0])]
    bars = go.Bar(
        **with_intervals(rows, "share", color=GREY, visible="low" in result.columns),
        customdata=[[result.columns[0], key] for key in keys],
        orientation="h",
        marker={"color": [GREY if row.get("the_papers") else BLUE for row in rows]},
        width=0.6,
        hovertemplate="%{x:.1%}<extra></extra>",
    )
    labels = [
        after_bar(f"{'&lt; ' * row.get('at_most', False)}{row['share']:.0%}", highs[y], y)
        for y, row in enumerate(rows)
    ]
    names = word_axis(_names(result), wrap=True)
    return figure(
        [bars],
        height=80 + (44 if any("<br>" in name for name in names["ticktext"]) else 32) * len(rows),
        annotations=labels,
        xaxis=titled(title, tickformat=".0%", range=[0, max([*highs, 0.35]) * 1.25]),
        yaxis=names,
    )


def code_grid(result: Result) -> go.Figure:
    """Every code's share in each row."""
    cells = go.Heatmap(
        z=[[row[code] for code in result.summary["codes"]] for row in result.rows],
        x=[_(display_name(code)).replace(" ", "<br>", 1) for code in result.summary["codes"]],
        colorscale=[[0, "#F3F8FC"], [1, "#0B4F80"]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
        texttemplate="%{z:.0%}",
        hoverinfo="skip",
    )
    return figure(
        [cells],
        height=90 + 44 * len(result.rows),
        xaxis={"side": "top", "fixedrange": True, "automargin": True},
        yaxis=word_axis(_names(result), wrap=True),
    )
