"""word2vec's binary format: "rows dimensions", then each word, a space and its float32s."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from ...base import InputError, say
from ...files import BrokenOffError
from ..raw_vectors import Batch, require_dimensions
from .byte_stream import ByteStream, cut_short
from .text import decoded, header_of, numbers_in

_BATCH_NUMBERS = 2_000_000
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def is_word2vec_binary(head: bytes) -> bool:
    """The text format has the same first line, so the first row decides."""
    line, _, rows = head.partition(b"\n")
    if not (header := header_of(line)) or numbers_in(rows.lstrip().partition(b"\n")[0]) >= 2:
        return False
    vector = rows.partition(b" ")[2][: 4 * header[1]]
    return bool(_CONTROL.search(rows[:4096])) or "\ufffd" in decoded(vector)[:-1]


def read_word2vec_binary(chunks: Iterable[bytes], name: str) -> Iterator[Batch]:
    stream = ByteStream(chunks)
    promised, dimensions = map(int, stream.until(b"\n").split())
    require_dimensions(dimensions, name)
    done, step = 0, _BATCH_NUMBERS // dimensions
    try:
        while done < promised:
            words, numbers = [], bytearray()
            for _ in range(min(step, promised - done)):
                # Some writers end each row with a newline, and some do not.
                words.append(decoded(stream.until(b" ").lstrip(b"\r\n")))
                numbers += stream.take(4 * dimensions)
                done += 1
            yield words, np.frombuffer(numbers, "<f4").reshape(-1, dimensions)
        if stream.has_more():
            raise InputError(
                "{name} goes on after row {done}, where its first line says that it ends. Download "
                "it again, or correct that line.",
                name=name,
                done=done,
            )
    except BrokenOffError as error:
        cause = say("{error}; its first line promises {rows:,} rows", error=error, rows=promised)
        raise cut_short(name, say("row {row}", row=done + 1), cause) from None
