"""The single-category word embedding association test (SC-WEAT), and its permutation test."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np

# Below this, cosines differ by rounding alone.
_LEAST_SPREAD = 1e-6
MAX_EXACT_SPLITS = 200_000
SAMPLED_SPLITS = 20_000
# Vectors are float32, so sums closer than its precision are ties.
_TIE = float(np.finfo(np.float32).eps)
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Splits:
    """Ways to deal the values into groups A and B: a row each, 1 where a value goes to A."""

    in_a: np.ndarray
    size_a: int
    exact: bool

    @property
    def least_p(self) -> float:
        return 1 / (len(self.in_a) + (not self.exact))

    def p_values(self, values: np.ndarray) -> np.ndarray:
        """Per row (A's values, then B's), the share of splits that favour A at least as much."""
        values = values.astype(np.float64)
        hits = np.empty(len(values))
        step = max(1, _CELLS_AT_ONCE // len(self.in_a))
        for start in range(0, len(values), step):
            block = values[start : start + step]
            # The difference of means rises with A's sum, so sums are enough.
            observed = block[:, : self.size_a].sum(axis=1, keepdims=True)
            hits[start : start + step] = np.count_nonzero(
                block @ self.in_a.T >= observed - _TIE, axis=1
            )
        return hits / len(self.in_a) if self.exact else (hits + 1) / (len(self.in_a) + 1)

    def differences(self, values: np.ndarray) -> np.ndarray:
        """A's mean less B's, under every split of one row of values."""
        sums = self.in_a @ values
        return sums / self.size_a - (values.sum() - sums) / (len(values) - self.size_a)


@lru_cache(maxsize=4)
def splits(size_a: int, size_b: int, *, seed: int = 0) -> Splits:
    """Every split, or a seeded sample where there are too many."""
    size = size_a + size_b
    count = comb(size, size_a)
    exact = count <= MAX_EXACT_SPLITS and count * size <= 2 * _CELLS_AT_ONCE
    if exact:
        in_a = np.zeros((count, size))
        np.put_along_axis(in_a, np.array(list(combinations(range(size), size_a))), 1, axis=1)
    else:
        observed = np.tile(np.arange(size) < size_a, (SAMPLED_SPLITS, 1))
        in_a = np.random.default_rng(seed).permuted(observed, axis=1).astype(np.float64)
    return Splits(in_a, size_a, exact)


@dataclass(frozen=True)
class Association:
    """One entry, or row, per tested word. `d` is NaN where all of a word's cosines are equal."""

    cosines: np.ndarray
    d: np.ndarray
    p: np.ndarray
    splits: Splits


def effect_sizes(cosines: np.ndarray, size_a: int) -> np.ndarray:
    """For each row (cosines to A, then to B): the gap in means over the sample deviation of all."""
    gap = cosines[:, :size_a].mean(axis=1) - cosines[:, size_a:].mean(axis=1)
    spread = cosines.std(axis=1, ddof=1)
    return gap / np.where(spread < _LEAST_SPREAD, np.nan, spread)


def sc_weat(words: np.ndarray, a: np.ndarray, b: np.ndarray, *, seed: int = 0) -> Association:
    """Test whether each word lies closer to the rows of `a` than of `b`. All are unit vectors."""
    cosines = words.astype(np.float64) @ np.concatenate([a, b]).astype(np.float64).T
    dealt = splits(len(a), len(b), seed=seed)
    return Association(cosines, effect_sizes(cosines, len(a)), dealt.p_values(cosines), dealt)
