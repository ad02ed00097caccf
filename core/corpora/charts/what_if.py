"""How far the tested words lean toward the target, in each arm."""

from typing import Any

import plotly.graph_objects as go

from ...base import Result, _, say, split_by
from ...display import display_name
from ...display.charts import BLUE, GREY, ORANGE, SYMBOLS, titled, vertical_guide
from ..what_if import WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS
from .intervals import labelled_bars, points

_NAMES = {
    WHOLE: say("All the text"),
    WITHOUT_PROBLEMS: say("Without the {n:,} with a problem"),
    WITHOUT_OTHERS: say("Control: without {n:,} others"),
}
_COLOURS = (ORANGE, BLUE, GREY)


def _names(result: Result) -> list[str]:
    return [_(_NAMES[row["arm"]], n=row["documents"]) for row in result.summary["arms"]]


def _axis(result: Result) -> dict[str, Any]:
    title = _("Lean toward {group} (d)", group=display_name(result.summary["target"]))
    return titled(title, hoverformat=".2f")


def arm_bars(result: Result) -> go.Figure:
    rows = dict(zip(_names(result), result.summary["arms"], strict=True))
    chart = labelled_bars(rows, "association", "+.2f", _COLOURS, _axis(result))
    return chart.add_shape(vertical_guide(0))


def arms_by_theme(result: Result) -> go.Figure:
    arms = split_by(result.summary["themes"], "arm")
    series = {
        name: dict(enumerate(rows))
        for name, rows in zip(_names(result), arms.values(), strict=True)
    }
    themes = [display_name(row["theme"]) for row in arms[WHOLE]]
    styles = list(zip(_COLOURS, SYMBOLS, strict=False))
    return points(series, "association", themes, styles, _axis(result)).add_shape(vertical_guide(0))
