"""`glove-cc-top`: the start of GloVe 840B, which lists its words by frequency."""

import shutil
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from ...base import InputError, Progress, UnavailableError, say
from ...files import BrokenOffError, download_folder, hub, stream
from ..raw_vectors import Batch, RawVectors
from ..readers.byte_stream import ByteStream
from ..readers.text import read_rows

NAME = "glove-cc-top"
REPO = "stanfordnlp/glove"
REVISION = "1db2080b2d94def6e5b0386a523102f9d8849e9d"
ARCHIVE = "glove.840B.300d.zip"
ROWS = 200_000
# A word that is not among these counts as missing, or one typo would cost the whole 2.2 GB.
MOST_ROWS = 400_000
# The disk space for the part that is read and for its vectors, as a share of the whole archive.
_ROOM = 0.22


def recipe() -> object:
    return [REVISION, ROWS]


def read(required: Sequence[str], progress: Progress) -> RawVectors:
    return RawVectors(_first_rows(set(required), progress))


def _first_rows(awaited: set[str], progress: Progress) -> Iterator[Batch]:
    progress(say("Looking for GloVe"), 0)
    remote = replace(hub.remote(REPO, REVISION, ARCHIVE), room_a_byte=_ROOM)
    count, folder = 0, download_folder(NAME)
    try:
        with closing(stream(remote, folder)) as archive:
            for words, vectors in read_rows(_unzipped(archive), ARCHIVE):
                for index, word in enumerate(words, 1):
                    awaited.discard(word)
                    if count + index >= (MOST_ROWS if awaited else ROWS):
                        yield words[:index], vectors[:index]
                        return
                yield words, vectors
                count += len(words)
                step = say("Downloading GloVe, once: {count:,} words so far", count=count)
                progress(step, min(count / ROWS, 0.99))
    except (zlib.error, BrokenOffError, InputError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise UnavailableError(
            "{archive} cannot be downloaded: what arrived is cut short, or is not that file.",
            archive=ARCHIVE,
        ) from error


def _unzipped(archive: Iterable[bytes]) -> Iterator[bytes]:
    """Its first file. zipfile would need the end of the archive."""
    packed, inflater = ByteStream(archive), zlib.decompressobj(-zlib.MAX_WBITS)
    packed.take(sum(packed.unpack("<26x2H")))  # the header ends with its name's and extras' sizes
    for chunk in packed.rest():
        while piece := inflater.decompress(chunk, 1 << 16):
            chunk = inflater.unconsumed_tail
            yield piece
        if inflater.eof:
            return
    raise BrokenOffError(say("it ends early"))
