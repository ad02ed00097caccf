"""A corpus's files as documents: a line of text, a row of CSV or Parquet, or a JSON object."""

import codecs
import csv
import json
import re
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from ..base import InputError, Progress, part_of, quoted
from ..files import BrokenOffError, File, holds_records, plain_heading, records_in
from ..files.records import MAX_RECORD_CHARACTERS, cell_text

PLACES_KEPT = 100
# In order of preference.
_TEXT_COLUMNS = ("text", "content", "body", "article", "document", "sentence", "पाठ")
_RECORDS_LOOKED_AT = 100
_SUFFIX = re.compile(r"\.(\w+)(?:\.(?:gz|xz|bz2))?$")
_SEPARATORS = ",;\t|"
_UTF_16_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_MOST_LINES_IN_A_ROW = 10_000

# Its line, or its row in Parquet, from 1; and its fields, or None if it is broken.
Record = tuple[int, dict[str, str] | None]


class Document(NamedTuple):
    file: str
    line: int
    # In UTF-8, as the digest and the store both want it.
    text: bytes
    columns: dict[str, str]


@dataclass
class Skipped:
    """What held no document."""

    empty: int = 0
    broken: int = 0
    # The first of the broken ones, as file and line.
    places: list[tuple[str, int]] = field(default_factory=list)

    def add(self, other: "Skipped") -> None:
        self.empty += other.empty
        self.broken += other.broken
        self.places += other.places[: PLACES_KEPT - len(self.places)]


def documents_in(
    files: list[File], column: str | None, skipped: Skipped, progress: Progress
) -> Iterator[Document]:
    done, total = 0, sum(file.size for file in files) or 1
    for file in files:
        report = part_of(progress, done / total, (done := done + file.size) / total)
        line, name = 0, _storable(file.name)
        try:
            records = _records(file, column, report)
            first = list(islice(records, _RECORDS_LOOKED_AT))
            text_column = _text_column(file, first, column)
            for line, fields in chain(first, records):
                if fields is None:
                    skipped.add(Skipped(broken=1, places=[(name, line)]))
                elif text := fields.pop(text_column, "").strip():
                    yield Document(name, line, text.encode(errors="replace"), fields)
                else:
                    skipped.empty += 1
        except BrokenOffError as error:
            raise InputError(
                "{name} is cut short or damaged, after line {line:,} ({error}).",
                name=name,
                line=line,
                error=error,
            ) from None


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _records(file: File, column: str | None, progress: Progress) -> Iterator[Record]:
    head = file.head()
    suffix = found[1] if (found := _SUFFIX.search(file.name.lower())) else ""
    if head.startswith(b"PAR1"):
        return records_in(file, progress)
    if _is_binary(head[:4096]):
        raise InputError(
            "{name} is not text, CSV, JSON Lines or Parquet. Convert it, or leave it out.",
            name=file.name,
        )
    lines = _lines(file, head, progress)
    if suffix in ("csv", "tsv"):
        return _rows(lines, column)
    if suffix in ("jsonl", "ndjson", "json") or holds_records(head):
        if re.match(rb"(?:\xef\xbb\xbf)?\s*\[", head):
            raise InputError(
                "{name} is a JSON array. Save it as JSON Lines, with one object on each line.",
                name=file.name,
            )
        return _objects(lines)
    return (
        (number, None if _is_broken(line) else {"text": line})
        for number, line in enumerate(lines, 1)
        if line.strip()
    )


def _is_binary(start: bytes) -> bool:
    """Text from the web may hold a stray NUL."""
    text = start.decode(errors="replace")
    is_odd = "\0" in text and text.count("\0") + text.count("\ufffd") > len(text) / 10
    return is_odd and not start.startswith(_UTF_16_STARTS)


def _text_column(file: File, first: list[Record], column: str | None) -> str:
    names = list({name: 0 for _, fields in first for name in fields or ()})
    by_heading = {plain_heading(name): name for name in names}
    for wanted in _TEXT_COLUMNS if column is None else [plain_heading(column)]:
        if wanted in by_heading:
            return by_heading[wanted]
    if not names or (column is None and len(names) == 1):
        return names[0] if names else column or _TEXT_COLUMNS[0]
    raise InputError(
        "{name} has no column “{column}”. Name that of its texts (--column): {names}.",
        name=file.name,
        column=column or _TEXT_COLUMNS[0],
        names=quoted(map(_storable, names), most=20),
    )


def _lines(file: File, head: bytes, progress: Progress) -> Iterator[str]:
    """Bytes that are not UTF-8 become lone surrogates, by which `_is_broken` knows their line."""
    chunks: Iterable[bytes] = file.chunks(progress)
    if head.startswith(_UTF_16_STARTS):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, "utf-16", "replace"))
    end = b"\r" if b"\n" not in head and b"\r" in head[:-1] else b"\n"
    waiting = bytearray()
    for chunk in chain(chunks, [end]):
        *lines, rest = chunk.split(end)
        if lines:
            lines[0] = bytes(waiting) + lines[0]
            waiting.clear()
            for line in lines:
                yield line.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
        waiting += rest
        if len(waiting) > MAX_RECORD_CHARACTERS:
            raise InputError(
                "{name} has a line of over {most:,} bytes. Put each document on a line of its own.",
                name=file.name,
                most=MAX_RECORD_CHARACTERS,
            )


def _is_broken(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return True
    return False


def _objects(lines: Iterable[str]) -> Iterator[Record]:
    decode = json.JSONDecoder(strict=False).decode
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            try:
                found = None if _is_broken(line) else decode(line)
            except (ValueError, RecursionError):
                found = None
            yield number, dict(_fields(found, "")) if isinstance(found, dict) else None


def _fields(record: dict, outer: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{outer}{key}.")
        else:
            yield outer + key, value if isinstance(value, str) else cell_text(value)


def _rows(lines: Iterator[str], column: str | None) -> Iterator[Record]:
    """A broken row costs only its first line, even if that leaves a quotation mark open."""
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    early = list(islice(lines, _RECORDS_LOOKED_AT))
    start, separator, headings = _header(early, column)
    again = deque(early[start + 1 :])
    taken: list[str] = []

    def feed() -> Generator[str]:
        while len(taken) < _MOST_LINES_IN_A_ROW:
            if (line := again.popleft() if again else next(lines, None)) is None:
                return
            taken.append(line)
            yield f"{line}\n"

    number = start + 2
    while True:
        try:
            cells = next(csv.reader(feed(), delimiter=separator, strict=True), None)
        except csv.Error:
            cells = []
        if cells is None:
            return
        if len(cells) != len(headings) and (separator == "\t" or len(headings) == 1):
            # Such files are often written with no quoting at all.
            cells = taken[0].rstrip("\r").split(separator, 0 if len(headings) == 1 else -1)
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        if len(cells) == len(headings) and not any(map(_is_broken, taken)):
            if any(cells):
                yield number, {k: v for k, v in zip(headings, cells, strict=True) if k}
        else:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            if taken[0].strip(f"{separator}\r "):
                yield number, None
        number += len(taken)
        taken.clear()


def _header(early: list[str], column: str | None) -> tuple[int, str, list[str]]:
    """The first line that names the text's column, or else the first line with anything in it."""
    wanted = set(_TEXT_COLUMNS if column is None else [plain_heading(column)])
    readings = []
    for at, line in enumerate(early):
        split = {s: next(csv.reader([line.replace("\r", "")], delimiter=s)) for s in _SEPARATORS}
        separator = max(split, key=lambda each: len(split[each]))
        headings = [_storable(cell).strip() for cell in split[separator]]
        if any(headings):
            readings.append((at, separator, _distinct(headings)))
            if wanted & set(map(plain_heading, headings)):
                return readings[-1]
    return readings[0] if readings else (len(early), ",", [])


def _distinct(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for heading in headings:
        seen[heading] += 1
        names.append(f"{heading} {seen[heading]}" if heading and seen[heading] > 1 else heading)
    return names
