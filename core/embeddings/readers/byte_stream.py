"""Fields of a binary file, taken from a stream of chunks."""

import struct
from collections.abc import Iterable, Iterator

from ...base import InputError, say
from ...files import BrokenOffError

MAX_WORD_BYTES = 100_000


def cut_short(name: str, place: str, error: BrokenOffError | str) -> InputError:
    return InputError(
        "{name}, {place}: the file is cut short or damaged ({error}). Download it again.",
        name=name,
        place=place,
        error=error,
    )


class ByteStream:
    """Raises BrokenOffError where the bytes run out."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._waiting = bytearray()

    def _read_more(self) -> bool:
        chunk = next(self._chunks, b"")
        self._waiting += chunk
        return bool(chunk)

    def take(self, count: int) -> bytearray:
        while len(self._waiting) < count:
            if not self._read_more():
                raise BrokenOffError(say("it ends early"))
        taken = self._waiting[:count]
        del self._waiting[:count]
        return taken

    def unpack(self, layout: str) -> tuple:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def until(self, end: bytes) -> bytes:
        """The bytes before `end`, which is dropped."""
        while (place := self._waiting.find(end)) < 0:
            if len(self._waiting) > MAX_WORD_BYTES:
                raise BrokenOffError(say("a word has no end"))
            if not self._read_more():
                raise BrokenOffError(say("it ends early"))
        return bytes(self.take(place + 1)[:-1])

    def has_more(self) -> bool:
        """Whether anything but white space is left."""
        while not self._waiting.strip():
            self._waiting.clear()
            if not self._read_more():
                return False
        return True

    def rest(self) -> Iterator[bytes]:
        yield bytes(self.take(len(self._waiting)))
        yield from self._chunks
