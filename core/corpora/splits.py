"""The columns by which coverage can be split, and their values."""

from dataclasses import dataclass

from ..base import InputError, quoted
from ..files import plain_heading
from ..guard import PLACEHOLDER, may_be_sexual
from .store import Corpus, Part, query

MOST_VALUES = 12
_YEAR = "year"
_DATES = ("date", "published", "publication date", "timestamp", "datetime", "time")
_OUTLETS = ("source", "publisher", "publication")
# Leading zeros would be those of an id.
_YEAR_IN_A_DATE = r"regexp_extract({}, '(?:^|\D)((?:1[5-9]|2[01])\d\d)(?:\D|$)', 1)"


@dataclass(frozen=True)
class Split:
    name: str
    column: str
    is_year: bool

    @property
    def _sql(self) -> str:
        cell = "coalesce(trim(columns[$column]), '')"
        return _YEAR_IN_A_DATE.format(cell) if self.is_year else cell

    def commonest(self, corpus: Corpus) -> list[str]:
        """The values that most documents have; numbers, such as years, in their own order."""
        sql = (
            f"SELECT {self._sql} AS value FROM rows GROUP BY 1 HAVING value NOT IN ('', $gone) "
            f"ORDER BY count(*) DESC, value LIMIT {MOST_VALUES}"
        )
        found = query(corpus.parts, "documents", sql, column=self.column, gone=PLACEHOLDER)
        values = [value for value in found["value"].to_pylist() if not may_be_sexual(value)]
        return sorted(values, key=int) if all(map(str.isdecimal, values)) else values

    def values_in(self, part: Part) -> list[str]:
        sql = f"SELECT {self._sql} AS value FROM rows ORDER BY document"
        return query([part], "documents", sql, column=self.column)["value"].to_pylist()


def splits_of(corpus: Corpus) -> dict[str, Split]:
    """Each column, and a year and an outlet where the corpus has those under another name."""
    splits = {plain_heading(column): Split(column, column, False) for column in corpus.columns}
    for name, columns in ((_YEAR, _DATES), ("outlet", _OUTLETS)):
        if found := next((splits[column] for column in columns if column in splits), None):
            splits.setdefault(name, Split(name, found.column, name == _YEAR))
    return splits


def split_called(name: str, corpus: Corpus) -> Split:
    if (splits := splits_of(corpus)).get(plain_heading(name)):
        return splits[plain_heading(name)]
    if not splits:
        raise InputError("{corpus} has no column but its text.", corpus=corpus.name)
    raise InputError(
        "{corpus} has no column “{name}”. Choose from: {names}.",
        corpus=corpus.name,
        name=name,
        names=quoted([split.name for split in splits.values()], most=20),
    )


def useful_splits(corpus: Corpus) -> list[str]:
    """Those whose values are shared by several documents, going by the first part."""
    useful = {}
    for split in splits_of(corpus).values():
        values = split.values_in(corpus.parts[0])
        if 1 < len(set(values) - {"", PLACEHOLDER}) <= len(values) / 5:
            useful[split.column] = split.name
    return list(useful.values())
