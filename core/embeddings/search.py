"""Nearest neighbours, by a scan or through an index. Every cosine that is returned is exact."""

import mmap
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from .index import Shard

# Longer lists are found by a scan, which is then about as quick.
MOST_FROM_INDEX = 250
# More than float32 rounding can move a cosine.
_ROUNDING = 1e-4
_SCANNED_AT_ONCE = 100_000
# The index is trusted once a row that it ranks lower would need an error of this many standard
# deviations to belong in the list.
_DEVIATIONS = 3.0

Nearest = tuple[list[int], list[float]]

_pool = ThreadPoolExecutor(os.cpu_count(), "search")


def nearest(unit: np.ndarray, group: np.ndarray, count: int) -> Nearest:
    """The rows with the highest mean cosine to the rows of `group`, and those means."""
    query = group.astype(np.float64).mean(axis=0)
    blocks = np.split(unit, range(_SCANNED_AT_ONCE, len(unit), _SCANNED_AT_ONCE))
    rough = np.concatenate(list(_pool.map(lambda block: _rough_cosines(block, query), blocks)))
    return _best(unit, np.arange(len(unit)), rough, query, count)


def likely_nearest(
    unit: np.ndarray, shards: Sequence[Shard], group: np.ndarray, count: int
) -> Nearest:
    """As `nearest`, but it may miss a row. Where the index is too coarse, it scans after all."""
    query = group.astype(np.float64).mean(axis=0)
    for each_shard in (20 * count + 200, 400 * count):
        rows, scores = _candidates(shards, query, each_shard)
        rough, checked = np.empty(0, np.float32), 4 * count + 40
        while checked < len(rows):
            more = _rough_cosines(_gathered(unit, rows[len(rough) : checked]), query)
            rough = np.concatenate([rough, more])
            if _reach(scores[: checked + 1], rough) < np.partition(rough, -count)[-count]:
                return _best(unit, rows[:checked], rough, query, count)
            checked += checked // 2
    return nearest(unit, group, count)


def _gathered(unit: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Rows that are still on disk are asked for at once: met one by one, each is a long wait."""
    mapping = getattr(unit.base, "base", None)
    if isinstance(mapping, mmap.mmap) and hasattr(mmap, "MADV_WILLNEED"):
        width = unit.strides[0]
        for start in (rows * width).tolist():
            into_page = start % mmap.PAGESIZE
            mapping.madvise(mmap.MADV_WILLNEED, start - into_page, into_page + width)
    return unit[rows]


def _reach(scores: np.ndarray, cosines: np.ndarray) -> float:
    """The highest cosine that is likely for the last score, the only one that is unchecked.

    A line is fitted, as within a tight clump a lower score does not mean a lower cosine. It is
    fitted to the lower half, which is most like the rows that are still to come.
    """
    half = len(cosines) // 2
    above, cosines = scores[half:] - scores[half:-1].mean(), cosines[half:]
    slope = np.clip(
        above[:-1] @ (cosines - cosines.mean()) / (above[:-1] @ above[:-1] + 1e-12), 0, 1
    )
    errors = cosines - slope * above[:-1]
    return slope * above[-1] + errors.mean() + _DEVIATIONS * errors.std()


def _candidates(
    shards: Sequence[Shard], query: np.ndarray, each_shard: int
) -> tuple[np.ndarray, np.ndarray]:
    """Rows and the index's scores, best first, for as far as no shard has left any out."""
    found = list(_pool.map(lambda shard: shard.search(query, each_shard), shards))
    floor = max((scores[-1] for _, scores in found if len(scores) == each_shard), default=-np.inf)
    rows, scores = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= floor)]
    return rows[order], scores[order]


def _rough_cosines(block: np.ndarray, query: np.ndarray) -> np.ndarray:
    # Not `@`, whose threads go on spinning on the cores that the next search needs.
    return np.vecdot(block, query.astype(np.float32))


def _best(
    unit: np.ndarray, rows: np.ndarray, rough: np.ndarray, query: np.ndarray, count: int
) -> Nearest:
    """Those that float32 puts near the top are ranked in float64; a tie goes to the first row."""
    last = len(rows) - min(count, len(rows))
    rows = rows[rough >= np.partition(rough, last)[last] - _ROUNDING]
    parts = np.split(rows, range(10_000, len(rows), 10_000))
    cosines = np.clip(np.concatenate([(unit[part] * query).sum(axis=1) for part in parts]), -1, 1)
    best = np.lexsort((rows, -cosines))[:count]
    return rows[best].tolist(), cosines[best].tolist()
