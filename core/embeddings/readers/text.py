"""GloVe text, and word2vec or fastText `.vec`, which start with "rows dimensions"."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

import numpy as np

from ...errors import InputError
from ..source import Batch

BATCH_ROWS = 2_000
MAX_LINE_BYTES = 1_000_000
_ARCHIVES = (b"\x1f\x8b", b"PK\x03\x04", b"\xfd7zXZ", b"BZh91AY")


def read_rows(chunks: Iterable[bytes], name: str) -> Iterator[Batch]:
    """Parse a stream of bytes. `name` is what errors call it."""
    lines = _numbered_lines(chunks, name)
    first = next(lines, None)
    if first is None:
        raise InputError(f"{name} is empty.")
    fields = first[1].split()
    if len(fields) == 2 and all(field.isdigit() for field in fields):
        promised, dimensions = map(int, fields)
    else:
        promised, dimensions = None, len(list(takewhile(_is_number, reversed(fields[1:]))))
        lines = chain([first], lines)
    if dimensions < 2:
        raise InputError(
            f"{name}, line {first[0]}: expected a word and then its numbers, with spaces between "
            "them and points for decimals."
        )
    count, last_line = 0, first[0]
    while batch := list(islice(lines, BATCH_ROWS)):
        words, vectors = [], np.empty((len(batch), dimensions), dtype=np.float32)
        for (last_line, line), vector in zip(batch, vectors, strict=True):
            words.append(_parse_row(line, vector, f"{name}, line {last_line}"))
        count += len(batch)
        yield words, vectors
    if promised not in (None, count):
        raise InputError(
            f"{name} ends at line {last_line} after {count:,} rows, but its first line promises "
            f"{promised:,}. Download it again, or correct that line."
        )


def _numbered_lines(chunks: Iterable[bytes], name: str) -> Iterator[tuple[int, bytes]]:
    """Split on newlines alone: words may hold other line breaks, such as U+0085."""
    number, rest = 0, b""
    for index, chunk in enumerate(chain(chunks, [b"\n"])):
        if index == 0:
            _refuse_other_formats(chunk, name)
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            number += 1
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, line
        if len(rest) > MAX_LINE_BYTES:
            raise InputError(f"{name}, line {number + 1}: longer than the limit of 1 MB a line.")


def _refuse_other_formats(start: bytes, name: str) -> None:
    if start.startswith(_ARCHIVES):
        raise InputError(f"{name} is compressed. Unpack it, and add the text file inside.")
    if b"\r" in start.rstrip() and b"\n" not in start:
        raise InputError(f"{name} ends its lines with CR alone. Save it with LF or CRLF.")
    if b"\0" in start[:4096]:
        raise InputError(f"{name} is not text in UTF-8. Give GloVe text or a .vec file, in UTF-8.")


def _parse_row(line: bytes, vector: np.ndarray, where: str) -> str:
    """Fill `vector` from the last fields; all before them is the word, spaces included."""
    word, *numbers = line.rsplit(None, len(vector))
    parts = word.split()
    if len(numbers) < len(vector) or (len(parts) > 1 and _is_number(parts[-1])):
        raise InputError(
            f"{where}: expected a word and {len(vector)} numbers, but found "
            f"{len(line.split())} fields. Is the file cut short or damaged?"
        )
    try:
        with np.errstate(over="ignore"):
            vector[:] = list(map(float, numbers))
    except ValueError:
        wrong = next(field for field in numbers if not _is_number(field)).decode(errors="replace")
        raise InputError(f"{where}: “{wrong[:30]}” is not a number.") from None
    if not np.isfinite(vector).all():
        raise InputError(f"{where}: the vector holds NaN or infinity. Remove or correct that row.")
    # Some published files hold words cut in the middle of a character.
    return word.decode(errors="replace")


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
