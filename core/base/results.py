"""What every analysis returns, and the forms it is exported in."""

import csv
import io
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from .. import __version__

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]
Record = TypeVar("Record", bound=NamedTuple)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _refuse(*_arguments: Any, **_options: Any) -> NoReturn:
    raise TypeError("A result cannot be changed. Make another with `replace`.")  # data


class _Dict(dict):
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple:
        return _Dict, (dict(self),)


class _List(list):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple:
        return _List, (list(self),)


def frozen(value: Any) -> Any:
    """All the way down."""
    if type(value) is dict:
        return _Dict({key: frozen(item) for key, item in value.items()})
    return _List(map(frozen, value)) if type(value) is list else value


def thawed(value: Any) -> Any:
    """A plain copy that shares nothing that can be changed."""
    if isinstance(value, dict):
        return {key: thawed(item) for key, item in value.items()}
    return list(map(thawed, value)) if isinstance(value, list) else value


class Holds(Enum):
    """What is in a column, or under a key of the summary. Numbers need no declaring."""

    # A model's or a person's, for which the row's `sensitive` speaks.
    WORD = auto()
    TEXT = auto()
    # Also theirs, but judged by itself: a prompt, or a word that was not found.
    QUOTED = auto()
    # A key of ours or of the study, which is translated: a group, a theme, a code.
    NAME = auto()
    # Ours, and shown as it is: an id, a date, a model's name.
    PLAIN = auto()


@dataclass(frozen=True)
class Result:
    """A table, its key figures, how it was made, its finding in a sentence, and any warnings."""

    rows: list[Row]
    summary: dict[str, Any] = field(default_factory=dict)
    provenance: dict[str, Any] = field(default_factory=dict)
    finding: str = ""
    notes: tuple[str, ...] = ()
    # Given only where a table may have no rows to read them from.
    columns: tuple[str, ...] = ()
    # Text that is not declared here is never trusted.
    holds: Mapping[str, Holds] = field(default_factory=dict, repr=False)
    is_presented: bool = field(default=False, repr=False)

    _kept = staticmethod(frozen)

    def __post_init__(self) -> None:
        object.__setattr__(self, "provenance", {"teenlens": __version__} | self.provenance)
        for name in ("rows", "summary", "provenance", "holds"):
            object.__setattr__(self, name, self._kept(getattr(self, name)))
        object.__setattr__(self, "notes", tuple(dict.fromkeys(self.notes)))
        if self.rows:
            object.__setattr__(self, "columns", tuple(self.rows[0]))

    @property
    def run(self) -> int:
        """The number that its texts are saved under, or 0."""
        return self.provenance.get("run") or 0

    def with_rows(self, rows: Iterable[Row]) -> "Result":
        return replace(self, rows=list(rows))

    def part(self, key: str) -> "Result":
        """A table of the summary, as a result of its own."""
        return replace(self, rows=self.summary[key], summary={})

    def to_json(self) -> str:
        provenance = {**self.provenance, "notes": self.notes}
        whole = {"rows": self.rows, "summary": self.summary, "provenance": provenance}
        return json.dumps(whole, ensure_ascii=False, allow_nan=False, indent=2)

    def to_csv(self) -> str:
        output = io.StringIO()
        writer = csv.writer(output)
        writer.writerow(map(_cell, self.columns))
        writer.writerows([_cell(row[column]) for column in self.columns] for row in self.rows)
        return output.getvalue()

    def to_dataframe(self) -> "pandas.DataFrame":
        import pandas

        table = pandas.DataFrame(thawed(self.rows), columns=list(self.columns))
        table.attrs = thawed({"summary": self.summary, "provenance": self.provenance})
        return table


def lists_in_words(lists: dict[str, list[str]]) -> str:
    return "; ".join(f"{name}: {', '.join(words)}" for name, words in lists.items() if words)


def _cell(value: Any) -> Any:
    if isinstance(value, list):
        value = ";".join(value)
    if isinstance(value, dict):
        value = lists_in_words(value)
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and len(value) > 1 and value.startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value


def split_by(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    parts: dict[Any, list[Row]] = {}
    for row in rows:
        parts.setdefault(row[column], []).append(row)
    return parts


def column(rows: Iterable[Row], name: str) -> list:
    return [row[name] for row in rows]


def records(rows: Iterable[Row], kind: type[Record]) -> list[Record]:
    """Rows that have crossed the public edge, typed again. `kind` names the columns it needs."""
    values = itemgetter(*kind._fields)
    return [kind._make(values(row)) for row in rows]
