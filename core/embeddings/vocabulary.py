"""A list of words that is memory-mapped, so that millions of them open at once."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

TEXT_FILE = "words.utf8"
# Three rows, a column per entry: where its text ends, its vector's row, and the alphabetical order.
TABLE_FILE = "words.npy"


def write_vocabulary(folder: Path, words: Sequence[str], aliases: Mapping[str, int]) -> None:
    """Entry i is the word of row i; aliases follow the words."""
    entries = [entry.encode() for entry in (*words, *aliases)]
    ends = np.cumsum([len(entry) for entry in entries])
    rows = [*range(len(words)), *aliases.values()]
    order = sorted(range(len(entries)), key=entries.__getitem__)
    (folder / TEXT_FILE).write_bytes(b"".join(entries))
    np.save(folder / TABLE_FILE, np.array([ends, rows, order], dtype="<i8"))


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._text = np.memmap(folder / TEXT_FILE, mode="r").data
        self._ends, self._rows, self._order = np.asarray(
            np.load(folder / TABLE_FILE, mmap_mode="r")
        )

    def _entry(self, index: int) -> bytes:
        return bytes(self._text[self._ends[index - 1] if index else 0 : self._ends[index]])

    def word(self, row: int) -> str:
        return self._entry(row).decode()

    def first(self, count: int) -> list[str]:
        ends = self._ends[:count].tolist()
        text = bytes(self._text[: ends[-1]])
        return [text[start:end].decode() for start, end in zip([0, *ends], ends, strict=False)]

    def row(self, word: str) -> int | None:
        wanted = word.encode(errors="surrogatepass")
        place = bisect_left(self._order, wanted, key=self._entry)
        if place < len(self._order) and self._entry(self._order[place]) == wanted:
            return int(self._rows[self._order[place]])
        return None
