"""A table as people save it, or as a survey tool or a program exports it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from ...base import InputError, Progress, listed, quoted, say, silent
from .. import records
from ..decoding import lines_of, require_readable
from ..records import Record
from ..unpacking import File, TableFile, loaded_files
from .delimited import SEPARATORS, delimited_lines
from .headers import IsHeading, header_of, is_fence, plain_heading
from .sheets import MAX_BYTES, MAX_ROWS, ROWS_ABOVE_HEADER, Limits, Line
from .workbooks import WORKBOOK_STARTS, workbook_sheets

Cells = list[str]

TABLE_SUFFIXES = ("csv", "tsv", "json", "jsonl", "ndjson", "parquet", "xlsx", "xls", "xlsb", "ods")
BINARY_STARTS = (records.PARQUET_START, *WORKBOOK_STARTS)
# A spreadsheet's own table can give all 16,384 columns a heading.
_MOST_EMPTY_COLUMNS = 100
_EARLY_RECORDS, _MOST_NAMED = 100, 8
_MOST_ROWS_OF_A_SHEET = 1 << 20
_MARKDOWN_RULE = re.compile(r"\s*:?-{3,}:?\s*")


@dataclass
class OpenTable:
    """A table whose first records have been read, and whose others are read as they are wanted."""

    # Empty for a file that is one sheet.
    sheet: str = ""
    # By each column's name, which is its own. A question is where the file has the wording apart.
    headings: dict[str, str] = field(default_factory=dict)
    questions: dict[str, str] = field(default_factory=dict)
    # Where the header ends; 0 if the records name their own fields.
    header_line: int = 0
    early: list[Record] = field(default_factory=list)
    rest: Iterable[Record] = ()
    rows_outside: list[str] = field(default_factory=list)
    stray_cells: list[str] = field(default_factory=list)

    def starting(self, records: Iterator[Record]) -> "OpenTable":
        self.early, self.rest = list(islice(records, _EARLY_RECORDS)), records
        self.headings |= {name: name for name in self.filled if name not in self.headings}
        return self

    @property
    def filled(self) -> list[str]:
        return list(dict.fromkeys(name for record in self.early for name in record.fields))

    def records(self) -> Iterator[Record]:
        return chain(self.early, self.rest)

    def notes(self) -> list[str]:
        """What was left out, once all has been read."""
        rows, cells = (listed(n, most=_MOST_NAMED) for n in (self.rows_outside, self.stray_cells))
        notes = [
            rows and say("Rows outside the table were left out: {rows}.", rows=rows),
            cells and say("Cells under no heading were left out: {cells}.", cells=cells),
        ]
        return list(filter(None, notes))


def with_start(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """Enough of a text to tell its kind, and then all of its lines."""
    early = list(islice(lines, ROWS_ABOVE_HEADER))
    return "".join(line[:4096] for line in early), chain(early, lines)


def holds_table(start: str, headings: Collection[str]) -> bool:
    """Or else running text, whose commas and quotation marks mean nothing."""
    first, *others = start.strip("\n").split("\n")
    cells = [plain_heading(cell.strip('" ')) for cell in re.split(f"[{SEPARATORS}]", first)]
    is_grid = any(sign in first and all(sign in line for line in others) for sign in SEPARATORS)
    is_short = all(cell.count(" ") < 3 and not cell.endswith(".") for cell in cells)
    is_header = is_short and (is_grid or any(cell in headings for cell in cells))
    is_records = records.JSON_START.match(start) or records.WET_START.match(start)
    return is_header or bool(is_records)


def open_tables(
    file: File, head: bytes, is_heading: IsHeading, limits: Limits | None, progress: Progress
) -> list[OpenTable]:
    """The kind of file is told by its content."""
    if head.startswith(WORKBOOK_STARTS):
        sheets = workbook_sheets(file, limits or Limits(file.name, _MOST_ROWS_OF_A_SHEET))
        return [_with_header(name, lines, is_heading) for name, lines in sheets.items() if lines]
    if head.startswith(records.PARQUET_START):
        found = records.parquet_records(file, progress)
    else:
        start, lines = with_start(lines_of(file, head, progress))
        if records.WET_START.match(start):
            found = records.wet_records(lines)
        elif records.JSON_START.match(start) or "json" in file.suffix:
            found = records.json_records(file.name, lines)
        else:
            cells = delimited_lines(lines, is_heading)
            return [_with_header("", limits.checked(cells) if limits else cells, is_heading)]
    return [OpenTable().starting(limits.checked(found) if limits else found)]


def _with_header(sheet: str, lines: Iterable[Line], is_heading: IsHeading) -> OpenTable:
    filled = (line for line in lines if line.fields or line.problem)
    if not (early := list(islice(filled, ROWS_ABOVE_HEADER))):
        return OpenTable(sheet)
    header = header_of(early, is_heading)
    above, body = early[: header.start], early[header.end :]
    if body and body[0].fields and all(map(_MARKDOWN_RULE.fullmatch, body[0].fields.values())):
        del body[0]
    # Past the last heading, a column needs more than a stray cell or two.
    last, counts = max(header.headings, default=0), Counter(at for n in body for at in n.fields)
    unheaded = (at for at, count in counts.items() if at > last and count > len(body) / 2)
    table, names = OpenTable(sheet, header_line=early[header.end - 1].number), {}
    for at in [*range(last + 1), *sorted(unheaded)]:
        name = (heading := header.headings.get(at, "").strip()) or f"column_{at + 1}"
        while name in table.headings:
            name = f"{name}_{at + 1}"
        names[at], table.headings[name] = name, heading
        table.questions[name] = header.questions.get(at, heading).strip()
    table.rows_outside += [str(line.number) for line in above if not is_fence(line)]
    width = early[header.start].width and max(early[header.start].width, last + 1)

    def in_body() -> Iterator[Record]:
        for line in (lines := chain(body, filled)):
            if is_fence(line):
                if any(map(is_fence, above)):  # a chat model goes on talking after its fence
                    table.rows_outside += [str(each.number) for each in lines]
            elif line.problem or (width and max(line.fields) >= width):
                too_wide = say(
                    "it has {cells} cells and the header has {headings}, so put quotes around a "
                    "cell that holds the separator",
                    cells=line.width,
                    headings=width,
                )
                yield Record(line.number, line.line, {}, line.problem or too_wide)
            else:
                fields = {names[at]: cell for at, cell in line.fields.items() if at in names}
                if len(fields) < len(line.fields):
                    table.stray_cells += [line.place(at) for at in line.fields if at not in names]
                if fields:
                    yield Record(line.number, line.line, fields)

    return table.starting(in_body())


@dataclass(frozen=True)
class Table:
    name: str
    header: Cells
    # As wide as the header, and without the empty ones.
    rows: list[Cells]
    # Where each row is, as a spreadsheet would number it; and where the header ends.
    lines: list[int]
    header_line: int
    # What each column asked: its heading, unless the file has the wording apart.
    questions: Cells
    # Empty for a file that is one sheet.
    sheet: str
    # What was left out in reading it.
    notes: tuple[str, ...]


def read_table(source: TableFile, is_heading: IsHeading, *, max_rows: int = MAX_ROWS) -> Table:
    """The header is the early row whose cells score most by `is_heading`; so is the sheet."""
    name, files = loaded_files(source, MAX_BYTES)
    limits, tables = Limits(name, max_rows), []
    for file in files:
        if is_alone := file.name == name:
            require_readable(file, file.head())
        elif file.suffix not in (*TABLE_SUFFIXES, "txt"):
            continue  # a zip may also hold pictures
        for table in open_tables(file, file.head(), is_heading, limits, silent):
            sheet = "/".join(filter(None, ["" if is_alone else file.name, table.sheet]))
            tables.append(_whole(table, sheet, limits))
    if not any(table.header for table in tables):
        raise InputError("{name} is empty, or holds no table.", name=name)
    if not (tables := [table for table in tables if table.rows]):
        raise InputError("{name} has a header and no rows.", name=name)
    best = max(tables, key=lambda t: sum(is_heading(plain_heading(q)) for q in t.questions))
    left_out = sheets_left_out([table.sheet for table in tables], [best.sheet])
    return replace(best, notes=(*best.notes, *left_out))


def _whole(table: OpenTable, sheet: str, limits: Limits) -> Table:
    body = [r for r in table.records() if r.problem or any(map(str.strip, r.fields.values()))]
    if broken := next((record for record in body if record.problem), None):
        raise limits.broken(broken.line, broken.problem)
    filled = dict.fromkeys(name for record in body for name in record.fields)
    limits.require_cells(len(body) * len(filled))
    empty = [name for name, heading in table.headings.items() if heading and name not in filled]
    kept = {*filled, *empty[:_MOST_EMPTY_COLUMNS]}
    names = [name for name in dict.fromkeys([*table.headings, *filled]) if name in kept]
    header = [table.headings.get(name, name) for name in names]
    return Table(
        limits.name,
        header,
        [[record.fields.get(name, "") for name in names] for record in body],
        [record.number for record in body],
        table.header_line,
        list(map(table.questions.get, names, header)),
        sheet,
        tuple(table.notes()),
    )


def sheets_left_out(every: Iterable[str], read: Sequence[str]) -> list[str]:
    if others := [sheet for sheet in every if sheet not in read]:
        named = {"read": quoted(read, most=_MOST_NAMED), "others": quoted(others, most=_MOST_NAMED)}
        return [say("Sheets read: {read}. Left out: {others}.", **named)]
    return []
