"""Vectors saved as a table: by R, pandas or a spreadsheet, or for TensorFlow's Projector.

Each row is rewritten as one of GloVe's, on its own line, for `read_rows` to parse and to check.
"""

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import median_low

from ...base import InputError, silent
from ...files import File
from ..raw_vectors import Batch
from .text import blocks_of, decoded, header_of, is_number, no_row, read_rows

_SAMPLE_LINES = 20
_BLANK = b" \t\r,;"
_WORD_HEADINGS = (b"word", b"words", b"token", b"tokens", b"term", b"label", b"vocab")
_ROW_NUMBER = re.compile(rb'"?\d+"?\s*[\s,;]\s*')
# Stands for the word, which may hold anything, while the numbers are parsed.
_STAND_IN = "_"


@dataclass(frozen=True)
class Layout:
    # None is any white space.
    separator: bytes | None
    dimensions: int
    # The lines above the rows: a title, the columns' names.
    heading: list[bytes]
    has_row_numbers: bool
    has_words: bool


def layout_of(head: bytes) -> Layout | None:
    """None for GloVe's own layout, and for what is no table of vectors."""
    *whole, _ = head.removeprefix(codecs.BOM_UTF8).split(b"\n")
    lines = list(
        islice((line.rstrip(_BLANK) for line in whole if line.strip(_BLANK)), _SAMPLE_LINES)
    )
    if len(lines) < 2 or header_of(lines[0]):
        return None
    for separator in (None, b";", b","):
        cells = [_cells(line, separator) for line in lines]
        if median_low(map(_numbers_at_end, cells[1:])) >= 2:
            break
    else:
        return None
    numbers = median_low(min(_numbers_at_end(row), len(row) - 1) for row in cells[1:])
    above = len(list(takewhile(lambda row: _is_heading(row, numbers), cells)))
    if any(line.count(b'"') % 2 for line in lines[:above]):  # a cell with a line break in it
        return None
    rows = cells[above:]
    if all(_numbers_at_end(row) == len(row) for row in rows):
        names = {row[0] for row in rows if row[0].isdigit()}
        if len(names) < len(rows):  # else they are named by numbers, as a graph's nodes are
            return Layout(separator, numbers + 1, lines[:above], False, has_words=False)
    numbered = all(row[0].isdigit() and len(row) > numbers + 1 for row in rows)
    quoted = all(re.match(rb'\s*".*"\s', line) for line in lines[above:])
    # As in "cat 1,0,0", where the first number would become part of the word.
    mixed = separator and all(re.search(rb"\S\s+[-.\d]+$", row[0]) for row in rows)
    if mixed or numbers < 2 or not (separator or above or numbered or quoted):
        return None
    return Layout(separator, numbers, lines[:above], numbered, has_words=True)


def _cells(line: bytes, separator: bytes | None) -> list[bytes]:
    with_points = line.replace(b",", b".") if separator == b";" else line
    return [cell.strip(b' \t"') for cell in with_points.split(separator)]


def _numbers_at_end(cells: list[bytes]) -> int:
    return len(list(takewhile(is_number, reversed(cells))))


def _is_heading(cells: list[bytes], numbers: int) -> bool:
    if not any(map(is_number, cells)):
        return len(set(cells)) == len(cells)  # unlike R's "cat NA NA NA"
    # pandas numbers its columns. With a word before them, a few could as well be a vector.
    count = min(_numbers_at_end(cells), numbers)
    label = cells[-count - 1].lower() if len(cells) > count else b""
    counting = ([b"%d" % n for n in range(first, first + count)] for first in (0, 1))
    return cells[-count:] in counting and (count > 4 or label in (b"", *_WORD_HEADINGS))


def read_table(
    chunks: Iterable[bytes], name: str, layout: Layout, labels: File | None
) -> Iterator[Batch]:
    """`labels` holds the words, if the table itself does not."""
    _require_only_vectors(layout, name)
    if not (layout.has_words or labels):
        raise InputError(
            "{name} holds numbers without words. Start each row with its word, or give the folder "
            "that has the Projector's metadata.tsv too.",
            name=name,
        )
    waiting: deque[str] = deque()
    listed = _labels(labels) if labels else iter(())
    rows = read_rows(_as_glove(chunks, name, layout, waiting), name, layout.dimensions)
    for stand_ins, vectors in rows:
        if layout.has_words:
            words = [waiting.popleft() + each.removeprefix(_STAND_IN) for each in stand_ins]
        elif len(words := list(islice(listed, len(vectors)))) < len(vectors):
            raise _unequal(name)
        yield words, vectors
    if next(listed, None):
        raise _unequal(name)


def _unequal(name: str) -> InputError:
    return InputError(
        "{name} and its metadata do not have as many rows as each other. Metadata of one column "
        "has no header, and that of several has one.",
        name=name,
    )


def _require_only_vectors(layout: Layout, name: str) -> None:
    """A count or a rank beside the word would pass for a dimension."""
    headings = _cells(layout.heading[-1], layout.separator) if layout.heading else []
    named = [h for h in headings[-layout.dimensions :] if not re.search(rb"\d", h)]
    if named and len(named) < min(len(headings), layout.dimensions) / 2:
        raise InputError(
            "{name} has the column “{column}” among its vectors. Remove it.",
            name=name,
            column=decoded(named[0]),
        )


def _as_glove(
    chunks: Iterable[bytes], name: str, layout: Layout, words: deque[str]
) -> Iterator[bytes]:
    """Each row's word is added to `words`."""
    heading, separator = deque(layout.heading), layout.separator
    # Between spaces, R writes a quotation mark as \" and leaves a backslash as it is.
    quoted, escaped = (rb'(?:[^"]|"")*', rb'""') if separator else (rb".*", rb'["\\]"')
    gap = separator or rb"\s"
    word_pattern = re.compile(rb'\s*(?:"(%b)"|([^%b]*))%b' % (quoted, gap, gap))
    to_glove = bytes.maketrans(*{b";": (b';,"', b" . "), b",": (b',"', b"  ")}.get(gap, (b"", b"")))
    for block in blocks_of(chunks, name):
        lines = block.data.split(b"\n")
        for at, line in enumerate(lines):
            if not line.strip(_BLANK) or (heading and heading.popleft()):
                lines[at] = b""
                continue
            start = 0
            if layout.has_words:
                number = _ROW_NUMBER.match(line) if layout.has_row_numbers else None
                found = word_pattern.match(line, number.end() if number else 0)
                if not (found and _is_one_word(found, separator)):
                    raise no_row(name, block.first_line + at)
                words.append(
                    decoded(re.sub(escaped, b'"', found[1]) if found[1] else found[2].strip())
                )
                start = found.end()
            lines[at] = b"%b %b" % (_STAND_IN.encode(), line[start:].translate(to_glove))
        yield b"\n".join(lines)


def _is_one_word(found: re.Match[bytes], separator: bytes | None) -> bool:
    """Not an empty cell, nor the first of two texts."""
    if not separator:
        return bool(found[1] or found[2])
    following = _cells(found.string[found.end() :].partition(separator)[0], separator)[0]
    return bool(found[1] or (found[2] or b"").strip()) and is_number(following)


def _labels(file: File) -> Iterator[str]:
    """As the Projector reads them: blank lines are skipped, and only several columns are named."""
    blocks = blocks_of(file.chunks(silent), file.name)
    lines = (line.rstrip(b"\r") for block in blocks for line in block.data.split(b"\n"))
    rows = (line.split(b"\t") for line in lines if line.strip())
    first, column = next(rows, []), 0
    if len(first) > 1:
        column = next((at for at, h in enumerate(first) if h.lower() in _WORD_HEADINGS), 0)
    for row in chain([first] if len(first) == 1 else [], rows):
        yield decoded(row[min(column, len(row) - 1)].strip())
