"""The tour's chart."""

import plotly.graph_objects as go

from ..display.charts import with_gloss


def projected(chart: go.Figure) -> go.Figure:
    """Bars of words for the back of a room, where nobody can hover for a gloss.

    The words get a share of the width, not a margin, so that the page can scale them.
    """
    return chart.update_layout(
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "domain": [0.58, 1]},
        yaxis={"ticktext": [with_gloss(word) for word in chart.layout.meta["words"]]},
    )
