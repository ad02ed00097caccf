"""What a program gets from a public call: a result of its own, which a notebook can show."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial, wraps
from html import escape
from typing import TYPE_CHECKING, ParamSpec

from ..base import Context, Result, start_afresh, thawed
from .reader import as_table, present

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

P = ParamSpec("P")

_ROWS_IN_A_NOTEBOOK = 20


@dataclass(frozen=True, repr=False)
class OwnResult(Result):
    """The caller may change it: nothing in it is shared with a cache."""

    _draw: Callable[[Result], "Figure"] = field(kw_only=True, compare=False)
    _kept = staticmethod(thawed)

    def figure(self) -> "Figure":
        """The chart that its page draws, as a plotly figure. Sensitive words are hidden."""
        return self._draw(present(self, Context()))

    def _repr_html_(self) -> str:
        """Veiled, as a notebook may be on a projector."""
        from pandas import DataFrame

        shown = present(self, Context())
        table = DataFrame(as_table(shown, Context())).to_html(
            index=False, max_rows=_ROWS_IN_A_NOTEBOOK
        )
        notes = "".join(f"<p><small>{escape(note)}</small></p>" for note in shown.notes)
        return f"<p><b>{escape(shown.finding)}</b></p>{table if shown.rows else ''}{notes}"


def public(
    function: Callable[P, Result], chart_of: Callable[[str, Result], "Figure"]
) -> Callable[P, OwnResult]:
    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> OwnResult:
        start_afresh()
        draw = partial(chart_of, function.__name__)
        made = function(*arguments, **options)
        return OwnResult(**{f.name: getattr(made, f.name) for f in fields(Result)}, _draw=draw)

    # Where pickle will look for it, as when a process pool is given one.
    call.__module__ = __name__.replace("display.public", "api")
    return call
