"""What a program gets from a public call: a result of its own, which a notebook can show."""

from collections.abc import Callable
from functools import wraps
from html import escape
from typing import ParamSpec

from ..base import Context, Result, start_afresh, thawed
from .reader import as_table, present

P = ParamSpec("P")

_ROWS_IN_A_NOTEBOOK = 20


class OwnResult(Result):
    """The caller may change it: nothing in it is shared with a cache."""

    _kept = staticmethod(thawed)

    def _repr_html_(self) -> str:
        """Veiled, as a notebook may be on a projector."""
        from pandas import DataFrame

        shown = present(self, Context())
        table = DataFrame(as_table(shown, Context())).to_html(
            index=False, max_rows=_ROWS_IN_A_NOTEBOOK
        )
        notes = "".join(f"<p><small>{escape(note)}</small></p>" for note in shown.notes)
        return f"<p><b>{escape(shown.finding)}</b></p>{table if shown.rows else ''}{notes}"


def public(function: Callable[P, Result]) -> Callable[P, Result]:
    @wraps(function)
    def call(*arguments: P.args, **options: P.kwargs) -> Result:
        start_afresh()
        return OwnResult(**vars(function(*arguments, **options)))

    # Where pickle will look for it, as when a process pool is given one.
    call.__module__ = __name__.replace("display.public", "api")
    return call
