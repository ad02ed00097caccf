"""The columns by which coverage can be split, and their values."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from ..base import InputError, quoted
from ..files import plain_heading
from ..guard import PLACEHOLDER, may_be_sexual
from .store import Corpus, Part

MOST_VALUES, MOST_OFFERED = 12, 20
_YEAR, _FILE = "year", "file"
# In order of preference.
_DATES = (
    "year", "साल", "date", "मिति", "published", "publication date", "published at", "created utc",
    "created at", "created", "timestamp", "datetime", "time",
)  # fmt: skip
_OUTLETS = ("source", "publisher", "publication")
_YEAR_DIGITS = r"(?:1[5-9]|2[01])\d\d"
# Alone, or at the start of 20190501. After a sign, four digits are a time zone's.
_WHOLE_YEAR = re.compile(rf"(?<![\d+])({_YEAR_DIGITS})(?:[01]\d[0-3]\d(?:\d{{6}})?)?(?!\d)")
_SHORT_YEAR = re.compile(r"\d\d?(?:/\d\d?/|\.\d\d?\.|[- ][^\W\d]{3,9}[- ])(\d\d)(?!\d)")
_UNIX_START, _EXCEL_START = datetime(1970, 1, 1), datetime(1899, 12, 30)


def year_in(date: str) -> str:
    """In ASCII digits, and in the date's own calendar. Empty if it has none."""
    date = re.sub(r"\d", lambda digit: str(int(digit[0])), date.strip())
    number = re.fullmatch(r"(\d+)(?:\.\d+)?", date)
    digits = number[1] if number else ""
    if len(digits) == 5:  # a spreadsheet counts days
        return str((_EXCEL_START + timedelta(int(digits))).year)
    if len(digits) in (9, 10, 12, 13, 16, 19):  # Unix time, in seconds or thousandths of them
        seconds = int(digits[: 10 if len(digits) % 3 == 1 else 9])
        return str((_UNIX_START + timedelta(seconds=seconds)).year)
    if whole := _WHOLE_YEAR.search(date):
        return whole[1]
    short = _SHORT_YEAR.match(date)
    return str(datetime.strptime(short[1], "%y").year) if short else ""


@dataclass(frozen=True)
class Split:
    name: str
    # None for the file that a document came from.
    column: str | None

    def values_of(self, cells: list[str | None]) -> list[str]:
        read = year_in if self.name == _YEAR else str.strip
        values = {cell: read(cell or "") for cell in set(cells)} | {PLACEHOLDER: ""}
        return [values[cell] for cell in cells]

    def values_in(self, part: Part) -> list[str]:
        """One for each document, and empty where it has none."""
        import pyarrow.compute as pc

        if self.column is None:
            return self.values_of(part.read("documents", [_FILE])[_FILE].to_pylist())
        [columns] = part.read("documents", ["columns"]).columns
        return self.values_of(pc.map_lookup(columns, self.column, "first").to_pylist())

    def commonest(self, corpus: Corpus) -> list[str]:
        """The values that most documents have; numbers, such as years, in their own order."""
        spellings = Counter(v for part in corpus.parts for v in self.values_in(part) if v)
        # "Herald" and "herald" are one value, under its usual spelling.
        usual, counts = dict[str, str](), Counter[str]()
        for spelling, count in spellings.most_common():
            counts[usual.setdefault(spelling.casefold(), spelling)] += count
        ranked = sorted(counts, key=lambda value: (-counts[value], value))[:MOST_VALUES]
        values = [value for value in ranked if not may_be_sexual(value)]
        with suppress(ValueError):
            return sorted(values, key=int)
        return values


def splits_of(corpus: Corpus) -> dict[str, Split]:
    """Each column and the file; and a year and an outlet, under whatever name they are stored."""
    columns = {plain_heading(column): column for column in corpus.columns}
    splits = {heading: Split(column, column) for heading, column in columns.items()}
    dates = [*_DATES, *(heading for heading in columns if re.search(r"\bdate|date\b", heading))]
    for name, headings in ((_YEAR, dates), ("outlet", ["outlet", *_OUTLETS])):
        if found := next(filter(None, map(columns.get, headings)), None):
            splits[name] = Split(name, found)
    splits.setdefault(_FILE, Split(_FILE, None))
    return splits


def split_called(name: str, corpus: Corpus) -> Split:
    if split := (splits := splits_of(corpus)).get(plain_heading(name)):
        return split
    raise InputError(
        "{corpus} has no column “{name}”. Choose from: {names}.",
        corpus=corpus.name,
        name=name,
        names=quoted([split.name for split in splits.values()], most=MOST_OFFERED),
    )


@lru_cache(maxsize=16)
def useful_splits(corpus: Corpus) -> list[str]:
    """Those whose values are shared by several documents, going by one pass over the first part."""
    [files, columns] = corpus.parts[0].read("documents", [_FILE, "columns"]).columns
    cells: dict[str | None, list[str | None]] = defaultdict(list, {None: files.to_pylist()})
    for chunk in columns.chunks:
        for column, cell in zip(chunk.keys.to_pylist(), chunk.items.to_pylist(), strict=True):
            cells[column].append(cell)
    useful = {}
    for split in splits_of(corpus).values():
        values = [value for value in split.values_of(cells[split.column]) if value]
        if 1 < len(set(values)) <= len(values) / 5:
            useful[split.column] = split.name
    return list(useful.values())[:MOST_OFFERED]
