"""GloVe text, and word2vec or fastText `.vec`, which start with "rows dimensions".

Large blocks are parsed by compiled code, in threads. Each line that it passes over is parsed here,
which either makes sense of it or says what is wrong.
"""

import codecs
import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile

import numpy as np

from ...base import InputError, say
from ...files import BrokenOffError
from ..raw_vectors import Batch, require_dimensions
from .byte_stream import cut_short

BLOCK_BYTES = 1 << 22
# Compiling takes seconds, which a small file would not win back.
COMPILED_FROM_BYTES = 1 << 21
MAX_LINE_BYTES = 1_000_000
# Each costs far more memory parsed than a short one does as text.
_MOST_LINES_AHEAD = 200_000
_THREADS = min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class _Block:
    """Whole lines, each with its newline."""

    first_line: int
    data: bytes

    @cached_property
    def line_ends(self) -> np.ndarray:
        return np.flatnonzero(np.frombuffer(self.data, np.uint8) == ord("\n"))

    @property
    def last_line(self) -> int:
        return self.first_line + len(self.line_ends) - 1


def header_of(line: bytes) -> tuple[int, int] | None:
    """The rows and dimensions that a first line promises."""
    fields = line.split()
    if len(fields) == 2 and all(field.isdigit() and len(field) < 20 for field in fields):
        return int(fields[0]), int(fields[1])
    return None


def numbers_in(line: bytes) -> int:
    """How many numbers follow the word."""
    return len(list(takewhile(is_number, reversed(line.split()[1:]))))


def read_rows(chunks: Iterable[bytes], name: str, dimensions: int = 0) -> Iterator[Batch]:
    """Parse a stream of bytes. `name` is what errors call it."""
    blocks = (block for block in blocks_of(chunks, name) if not block.data.isspace())
    first = next(blocks, None)
    if first is None:
        raise InputError("{name} is empty.", name=name)
    line, _, rest = first.data.lstrip().partition(b"\n")
    number = first.last_line - rest.count(b"\n")
    promised, dimensions = header_of(line) or (None, dimensions or numbers_in(line))
    if dimensions < 2:
        raise no_row(name, number)
    require_dimensions(dimensions, name)
    if promised is not None:
        first = _Block(number + 1, rest)
    count = 0
    for block, batch in _parsed(chain([first], blocks), dimensions, name):
        count, number = count + len(batch[0]), block.last_line
        yield batch
    if promised not in (None, count):
        raise InputError(
            "{name} ends at line {number} after {count:,} rows, but its first line promises "
            "{promised:,}. Download it again, or correct that line.",
            name=name,
            number=number,
            count=count,
            promised=promised,
        )


def blocks_of(chunks: Iterable[bytes], name: str) -> Iterator[_Block]:
    """Split on newlines alone: words may hold other line breaks, such as U+0085."""
    lines, waiting = 0, bytearray()

    def whole_lines() -> Iterator[_Block]:
        nonlocal lines
        if not lines:
            _refuse_other_text(waiting, name)
        end = waiting.rfind(b"\n") + 1
        data = bytes(memoryview(waiting)[:end])
        del waiting[:end]
        if data:
            block = _Block(lines + 1, data if lines else data.removeprefix(codecs.BOM_UTF8))
            if len(long := np.flatnonzero(np.diff(block.line_ends, prepend=0) > MAX_LINE_BYTES)):
                raise _too_long(name, lines + 1 + long[0])
            lines = block.last_line
            yield block
        if len(waiting) > MAX_LINE_BYTES:
            raise _too_long(name, lines + 1)

    try:
        for chunk in chunks:
            waiting += chunk
            if len(waiting) >= BLOCK_BYTES:
                yield from whole_lines()
    except BrokenOffError as error:
        yield from whole_lines()
        raise cut_short(name, say("line {line}", line=lines + 1), error) from None
    yield from whole_lines()
    if waiting:
        waiting += b"\n"
        yield from whole_lines()


def no_row(name: str, number: int) -> InputError:
    return InputError(
        "{name}, line {number}: expected a word and then its numbers.", name=name, number=number
    )


def _too_long(name: str, line: int) -> InputError:
    return InputError(
        "{name}, line {lines}: longer than the limit of 1 MB a line.", name=name, lines=line
    )


def _refuse_other_text(start: bytearray, name: str) -> None:
    if b"\0" in start[:4096]:
        raise InputError(
            "{name} is neither text in UTF-8 nor a word2vec or fastText binary file. If it is "
            "text, save it in UTF-8.",
            name=name,
        )
    if b"\n" not in start and b"\r" in start.rstrip():
        raise InputError("{name} ends its lines with CR alone. Save it with LF or CRLF.", name=name)


def _parsed(blocks: Iterator[_Block], dimensions: int, name: str) -> Iterator[tuple[_Block, Batch]]:
    """In order, with a few blocks parsed ahead."""
    pending: deque[tuple[_Block, Future[Batch]]] = deque()
    failure = None
    with ThreadPoolExecutor(_THREADS) as pool:
        while True:
            try:
                while not failure and len(pending) <= 2 * _THREADS:
                    block = next(blocks)
                    pending.append((block, pool.submit(_parse, block, dimensions, name)))
                    if block.last_line - pending[0][0].first_line > _MOST_LINES_AHEAD:
                        break
            except Exception as error:  # after the rows before it, which may be all that is wanted
                failure = error
            if not pending:
                break
            block, parsing = pending.popleft()
            yield block, parsing.result()
    if failure and not isinstance(failure, StopIteration):
        raise failure


def _parse(block: _Block, dimensions: int, name: str) -> Batch:
    data, ends = block.data, block.line_ends
    # A line too short to be a row, such as a blank one, gets no room: there may be millions.
    if len(data) < COMPILED_FROM_BYTES or len(data) < len(ends) * dimensions:
        lines = enumerate(data.split(b"\n"), block.first_line)
        rows = [_parse_row(line, dimensions, name, n) for n, line in lines if line.strip()]
        return [w for w, _ in rows], np.array([v for _, v in rows], "f4").reshape(-1, dimensions)
    from .plain_rows import parse_plain_rows

    vectors = np.empty((len(ends), dimensions), np.float32)
    word_ends = parse_plain_rows(np.frombuffer(data, np.uint8), ends, vectors).tolist()
    words, filled, start = [], np.ones(len(ends), bool), 0
    for index, (word_end, end) in enumerate(zip(word_ends, ends.tolist(), strict=True)):
        if word_end >= 0:
            words.append(decoded(data[start:word_end]))
        elif (line := data[start:end]).strip():
            word, vectors[index] = _parse_row(line, dimensions, name, block.first_line + index)
            words.append(word)
        else:
            filled[index] = False
        start = end + 1
    return words, vectors if filled.all() else vectors[filled]


def _parse_row(line: bytes, dimensions: int, name: str, number: int) -> tuple[str, np.ndarray]:
    """The last fields are the vector; all before them is the word, spaces included."""
    where = say("{name}, line {number}", name=name, number=number)
    word, *numbers = line.strip().rsplit(None, dimensions)
    parts = word.split()
    if len(numbers) < dimensions or (len(parts) > 1 and is_number(parts[-1])):
        raise InputError(
            "{where}: expected a word and {dimensions} numbers, but found {n} fields. Is the file "
            "cut short or damaged?",
            where=where,
            dimensions=dimensions,
            n=len(line.split()),
        )
    try:
        with np.errstate(over="ignore"):
            vector = np.array(list(map(float, numbers)), dtype=np.float32)
    except ValueError:
        wrong = decoded(next(field for field in numbers if not is_number(field)))
        raise InputError(
            "{where}: “{wrong}” is not a number.", where=where, wrong=wrong[:30]
        ) from None
    if not np.isfinite(vector).all():
        raise InputError(
            "{where}: the vector holds NaN or infinity. Remove or correct that row.", where=where
        )
    return decoded(word), vector


def decoded(word: bytes) -> str:
    """Some published files hold words cut in the middle of a character."""
    return word.decode(errors="replace")


def is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
