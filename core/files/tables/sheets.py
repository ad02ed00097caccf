"""A sheet as only the cells that hold something, so that empty space costs nothing."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from ...base import InputError
from ..records import Record
from ..unpacking import require_unpacked

MAX_BYTES = 50_000_000
MAX_ROWS = 50_000
MAX_CELLS = 5_000_000
ROWS_ABOVE_HEADER = 20


class Line(NamedTuple):
    """As a `Record`, before its columns have names."""

    number: int
    line: int
    fields: dict[int, str]
    problem: str = ""
    # With its empty cells, where separators tell how many there are.
    width: int = 0

    def place(self, column: int) -> str:
        """As a spreadsheet calls it: XFD3000."""
        letters = ""
        while column >= 0:
            column, letter = column // 26 - 1, column % 26
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.number}"


Row = TypeVar("Row", Line, Record)


class Limits:
    """What one file may hold, over all its sheets. It is checked while they are read."""

    def __init__(self, name: str, max_rows: int) -> None:
        self.name, self._max_rows = name, max_rows
        self._cells = self._characters = 0

    def checked(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Parquet can hold millions of empty records in a few bytes, so those count too."""
        for count, row in enumerate(rows, 1):
            self._cells += len(row.fields)
            self._characters += sum(map(len, row.fields.values()))
            self.require_rows(count - ROWS_ABOVE_HEADER)
            self.require_cells(self._cells)
            require_unpacked(self.name, self._characters, 2 * MAX_BYTES)
            yield row

    def require_rows(self, rows: int) -> None:
        if rows > self._max_rows:
            raise InputError(
                "{name} has too many rows: the limit is {most:,}. Split it.",
                name=self.name,
                most=self._max_rows,
            )

    def require_cells(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise InputError(
                "{name} has too many cells: the limit is {most:,}. Remove the columns that are not "
                "needed.",
                name=self.name,
                most=MAX_CELLS,
            )

    def broken(self, line: int, problem: str) -> InputError:
        return InputError(
            "{name} cannot be read at line {line:,}: {problem}.",
            name=self.name,
            line=line,
            problem=problem,
        )
