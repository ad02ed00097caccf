"""fastText's `.bin` model. gensim's reader would hold its several GB in memory."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ...base import InputError, Progress, say
from ...files import BrokenOffError
from ..raw_vectors import BATCH_ROWS, MAX_DIMENSIONS, Batch, RawVectors, require_dimensions
from ..subwords import Subwords
from .byte_stream import ByteStream, cut_short
from .text import decoded

_MAGIC = b"\xba\x16\x4f\x2f"
# dim, ws, epoch, minCount, neg, wordNgrams, loss, model, bucket, minn, maxn, lrUpdateRate, t
_SETTINGS = "<12id"


def is_fasttext(head: bytes) -> bool:
    """Old models lack the magic number, and start with their settings."""
    if head.startswith(_MAGIC) or len(head) < struct.calcsize(_SETTINGS):
        return head.startswith(_MAGIC)
    dimensions, *_, loss, model = struct.unpack_from("<8i", head)
    return 0 < dimensions <= MAX_DIMENSIONS and 1 <= loss <= 4 and 1 <= model <= 3


def read_fasttext(
    head: bytes, chunks: Iterable[bytes], name: str, scratch: Path, progress: Progress
) -> RawVectors:
    stream, modern = ByteStream(chunks), head.startswith(_MAGIC)
    words, counts, place = [], [], say("its settings")
    try:
        stream.take(8 if modern else 0)
        dimensions, *_, buckets, shortest, longest, _, _ = stream.unpack(_SETTINGS)
        require_dimensions(dimensions, name)
        entries, word_count, _, _ = stream.unpack("<3iq")
        pruned = stream.unpack("<q")[0] if modern else -1
        for entry in range(1, entries + 1):
            place = say("word {entry}", entry=entry)
            word, (count, is_label) = stream.until(b"\0"), stream.unpack("<qb")
            if not is_label:
                words.append(decoded(word))
                counts.append(count)
        if pruned >= 0 or (modern and stream.unpack("<?")[0]):
            raise InputError(
                "{name} is a quantised fastText model. Give the full `.bin` one.", name=name
            )
        shape = stream.unpack("<2q")
        if shape != (word_count + buckets, dimensions) or not 0 < len(words) == word_count:
            raise BrokenOffError(say("its table does not fit its words"))
        with (scratch / "table").open("wb") as file:
            for row in range(1, shape[0] + 1):
                place = say("row {row}", row=row)
                file.write(stream.take(4 * dimensions))
        for _ in stream.rest():  # a compressed file's checksum is checked only at its end
            pass
    except BrokenOffError as error:
        raise cut_short(name, place, error) from None

    table = np.asarray(np.memmap(scratch / "table", "<f4", "r", shape=shape))
    subwords = Subwords(shortest, longest, table[word_count:]) if buckets and longest else None

    def batches() -> Iterator[Batch]:
        for start in range(0, word_count, BATCH_ROWS):
            progress(say("Adding each word's subwords"), start / word_count)
            some = words[start : start + BATCH_ROWS]
            vectors = table[start : start + len(some)].copy()
            if subwords:
                for word, vector in zip(some, vectors, strict=True):
                    rows = subwords.rows_of(word)
                    vector[:] = (vector + subwords.table[rows].sum(axis=0)) / (len(rows) + 1)
            yield some, vectors

    return RawVectors(batches(), counts=np.array(counts), subwords=subwords)
