"""Naming the points of a scatter chart. `labels.js` places the names, where their size is known."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

import plotly.graph_objects as go

from ...base import ENGLISH, readers_language
from ...guard import VEIL
from ..glosses import with_english
from ..names import wording

# For any page that draws a labelled chart. It finds such charts by itself.
LABELS_SCRIPT = Path(__file__).with_name("labels.js").read_text(encoding="utf-8")


class Label(NamedTuple):
    """An `optional` one is drawn if there is room beside its point; any other moves to find room.

    A `region` is centred on its place. A click on a label opens its `word`, or its `cluster`.
    """

    text: str
    x: float
    y: float
    kind: Literal["found", "region", "point", "optional"] = "point"
    colour: str = ""
    word: str = ""
    cluster: int = 0


def readable(word: str) -> str:
    """With its English, for a reader of English."""
    return with_english(word) if readers_language() == ENGLISH else word


def labelled(chart: go.Figure, labels: Iterable[Label], *, key: str = "") -> go.Figure:
    """No label covers another, and earlier ones get the better places. A hidden word gets none.

    `key` says how to read them, under the chart when it is downloaded.
    """
    rows = [
        (wording(text), float(f"{x:.6g}"), float(f"{y:.6g}"), *rest)
        for text, x, y, *rest in labels
        if text != VEIL
    ]
    # In columns, which plotly copies far more quickly than rows.
    columns = {name: [row[at] for row in rows] for at, name in enumerate(Label._fields)}
    chart.layout.meta = {"labels": columns, "key": key}
    return chart
