"""GloVe's co-occurrence counts, in files small enough to hold one at a time.

Words are dealt into blocks by row. A tile holds the pairs between two blocks, each pair once.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ...base import Progress, say
from ...files import require_space
from .corpus import LINE_END, Corpus
from .settings import MAX_WINDOW, Settings

# These two bound the memory that counting takes, whatever the size of the corpus.
PAIRS_AT_ONCE = 4_000_000
PAIRS_A_TILE = 4_000_000
# Enough for 16 threads, and small enough for the processor's cache to help.
_LEAST_BLOCKS = 32
_DISTANCE_BITS = 6
# Of pairs that chance brings together this often, it keeps 5% apart.
_MEETINGS_BY_CHANCE = 3
_SPILLED = np.dtype([("key", "<i8"), ("count", "<f4")])
PAIR = np.dtype([("first", "<i4"), ("second", "<i4"), ("count", "<f4")])


@dataclass(frozen=True)
class Tiling:
    words: int
    blocks: int

    @classmethod
    def of(cls, corpus: Corpus, settings: Settings, least_blocks: int = _LEAST_BLOCKS) -> "Tiling":
        needed = math.sqrt(2 * corpus.tokens * settings.window / PAIRS_A_TILE)
        wanted = max(least_blocks, math.ceil(needed))
        return cls(len(corpus.words), min(wanted, len(corpus.words)))

    @property
    def side(self) -> int:
        return -(-self.words // self.blocks)

    def rounds(self) -> list[list[int]]:
        """Every tile once. The tiles of one round share no word, so threads need no lock."""
        pairs = [
            [(a, (r - a) % self.blocks) for a in range(self.blocks)] for r in range(self.blocks)
        ]
        return [[a * self.blocks + b for a, b in each if a <= b] for each in pairs]

    def halves(self) -> tuple[np.ndarray, np.ndarray]:
        """What each word adds to a pair's key as its first and its second word.

        Keys sort by tile, and a pair's key is the lower of its two orders.
        """
        place, block = np.divmod(np.arange(self.words, dtype=np.int64), self.blocks)
        area = self.side**2
        return block * self.blocks * area + place * self.side, block * area + place

    def cells(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each of one tile's pairs is within it."""
        return pairs["first"] // self.blocks, pairs["second"] // self.blocks

    def pairs(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        tiles, within = np.divmod(keys, self.side**2)
        first, second = np.divmod(within, self.side)
        return (
            first * self.blocks + tiles // self.blocks,
            second * self.blocks + tiles % self.blocks,
        )


def count_pairs(
    corpus: Corpus, tiling: Tiling, settings: Settings, folder: Path, progress: Progress
) -> None:
    """Fill `folder` with a file for each tile. Two words d apart in one line count 1/d."""
    halves = tiling.halves()
    for rows, new_from, share in _overlapping(corpus, settings.window):
        keys, counts = _counted(rows, new_from, halves, settings.window)
        require_space(folder, 2 * len(keys) * _SPILLED.itemsize, say("Counting word pairs"))
        _spill(keys, counts, tiling, folder)
        progress(say("Counting word pairs"), share)
    spilled = sorted(folder.glob("*.spilled"))
    with ThreadPoolExecutor(min(settings.threads, 4)) as pool:
        merged = pool.map(partial(_merge, tiling=tiling, seed=settings.seed), spilled)
        for done, _ in enumerate(merged, 1):
            progress(say("Merging the counts"), done / len(spilled))


def read_tile(folder: Path, tile: int) -> np.ndarray:
    path = folder / f"{tile}.pairs"
    return np.frombuffer(path.read_bytes() if path.exists() else b"", PAIR)


def subtract_pairs(whole: Path, part: Path, tiling: Tiling, folder: Path) -> None:
    """Fill `folder` with the counts of a corpus, less those of a part of it."""
    require_space(folder, pairs_in(whole) * PAIR.itemsize, say("Counting word pairs"))
    for path in whole.glob("*.pairs"):
        pairs, fewer = read_tile(whole, int(path.stem)).copy(), read_tile(part, int(path.stem))
        less = np.zeros((tiling.side, tiling.side), np.float32)
        less[tiling.cells(fewer)] = fewer["count"]
        pairs["count"] -= less[tiling.cells(pairs)]
        # No true count is this small: what is left below it is rounding.
        (folder / path.name).write_bytes(pairs[pairs["count"] > 0.5 / MAX_WINDOW].data)


def add_absent_pairs(folder: Path, frequencies: np.ndarray, tiling: Tiling, window: int) -> None:
    """Give the least count to each pair that never meets, though chance would have had it meet.

    GloVe fits only the pairs that it sees, so it would take "never" for "unknown", and two words
    could draw closer by losing their last meeting.
    """
    least = _MEETINGS_BY_CHANCE * frequencies.sum() / (2 * window)
    for tile in (tile for tiles in tiling.rounds() for tile in tiles):
        a, b = divmod(tile, tiling.blocks)
        is_absent = (
            np.outer(frequencies[a :: tiling.blocks], frequencies[b :: tiling.blocks]) >= least
        )
        seen = read_tile(folder, tile)
        is_absent[tiling.cells(seen)] = False
        first, second = np.nonzero(np.triu(is_absent) if a == b else is_absent)
        words = first * tiling.blocks + a, second * tiling.blocks + b
        absent = np.rec.fromarrays([*words, np.full(len(first), 1 / window)], PAIR)
        with (folder / f"{tile}.pairs").open("ab") as file:
            file.write(absent.data)


def pairs_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.pairs")) // PAIR.itemsize


def _overlapping(corpus: Corpus, window: int) -> Iterator[tuple[np.ndarray, int, float]]:
    """Each piece after the end of the last one, so that no pair is lost between them."""
    before = np.empty(0, np.int32)
    for piece, share in corpus.pieces(max(1, PAIRS_AT_ONCE // window)):
        rows = np.concatenate([before, piece])
        yield rows, len(before), share
        before = rows[-window:]


def _counted(
    rows: np.ndarray, new_from: int, halves: tuple[np.ndarray, np.ndarray], window: int
) -> tuple[np.ndarray, np.ndarray]:
    """The sorted keys of the pairs whose later word is new, and their counts."""
    line, is_word = np.cumsum(rows == LINE_END), rows != LINE_END
    as_first, as_second = (half[rows] for half in halves)
    marked = [np.empty(0, np.int64)]
    for distance in range(1, min(window, len(rows) - 1) + 1):
        start = max(new_from, distance)
        later, earlier = slice(start, None), slice(start - distance, -distance)
        keys = np.minimum(
            as_first[earlier] + as_second[later], as_first[later] + as_second[earlier]
        )
        together = (line[earlier] == line[later]) & is_word[earlier]
        marked.append(keys[together] << _DISTANCE_BITS | distance)
    ordered = np.sort(np.concatenate(marked))
    return _summed(ordered >> _DISTANCE_BITS, 1 / (ordered & (1 << _DISTANCE_BITS) - 1))


def _summed(keys: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[starts], np.add.reduceat(counts, starts, dtype=np.float64)


def _spill(keys: np.ndarray, counts: np.ndarray, tiling: Tiling, folder: Path) -> None:
    records = np.empty(len(keys), _SPILLED)
    records["key"], records["count"] = keys, counts
    ends = np.searchsorted(keys, np.arange(1, tiling.blocks**2) * tiling.side**2)
    for tile, part in enumerate(np.split(records, ends)):
        if len(part):
            with (folder / f"{tile}.spilled").open("ab") as file:
                file.write(part.data)


def _merge(path: Path, tiling: Tiling, seed: int) -> None:
    """Add up a tile's repeated pairs, and shuffle it."""
    records = np.frombuffer(path.read_bytes(), _SPILLED)
    order = np.argsort(records["key"], kind="stable")
    keys, counts = _summed(records["key"][order], records["count"][order])
    first, second = tiling.pairs(keys)
    # A word beside itself is each other's context, in the one cell.
    pairs = np.rec.fromarrays([first, second, counts * np.where(first == second, 2, 1)], PAIR)
    path.with_suffix(".pairs").write_bytes(_shuffled(pairs, [seed, int(path.stem)]).data)
    path.unlink()


def _shuffled(pairs: np.ndarray, seed: list[int]) -> np.ndarray:
    """Those of one rarer word stay together: its vectors are read once, which halves the time."""
    random = np.random.default_rng(seed)
    pairs = pairs[random.permutation(len(pairs))]
    rarer, groups = np.unique(np.maximum(pairs["first"], pairs["second"]), return_inverse=True)
    return pairs[np.argsort(random.permutation(len(rarer))[groups], kind="stable")]
