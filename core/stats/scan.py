"""The words that lean toward a target group against every other group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..base import InputError
from .weat import effect_sizes, sc_weat, splits

_BLOCK_ROWS = 8_192
# The quick float32 pass must let through whatever the exact pass would keep.
_ROUNDING_ALLOWANCE = 1e-3


@dataclass(frozen=True)
class Exclusive:
    """`d` and `p` have a row per word and a column per contrast."""

    rows: list[int]
    d: np.ndarray
    p: np.ndarray


def exclusive_words(
    unit: np.ndarray,
    target: np.ndarray,
    contrasts: Sequence[np.ndarray],
    *,
    count: int,
    min_d: float,
    alpha: float,
    min_cosine: float | None = None,
    seed: int = 0,
) -> Exclusive:
    """The first `count` rows with d > min_d and p < alpha against each contrast.

    An alpha of 1 leaves the choice to the effect size alone. `min_cosine` is a floor on the mean
    cosine to the target.
    """
    for other in contrasts:
        if (least := splits(len(target), len(other), seed=seed).least_p) >= alpha:
            raise InputError(
                "Groups of {size} + {other_size} words can never reach p < {alpha:g}: the least p "
                "that they allow is {least:.2g}. Add words to the groups, or raise alpha.",
                size=len(target),
                other_size=len(other),
                alpha=alpha,
                least=least,
            )
    groups = np.concatenate([target, *contrasts])
    ends = np.cumsum([len(target), *map(len, contrasts)])
    columns = [np.r_[: ends[0], ends[i] : ends[i + 1]] for i in range(len(contrasts))]
    found: list[np.ndarray] = []  # per word: its row, then d and p against each contrast
    for start in range(0, len(unit), _BLOCK_ROWS):
        # A row for each group word: numpy sums long rows far more quickly than short ones.
        cosines = groups @ unit[start : start + _BLOCK_ROWS].T
        likely = np.arange(cosines.shape[1])
        if min_cosine is not None:
            passed = cosines[: len(target)].mean(axis=0) >= min_cosine
            likely, cosines = likely[passed], cosines.compress(passed, axis=1)
        for pair in columns:
            passed = effect_sizes(cosines[pair].T, len(target)) > min_d - _ROUNDING_ALLOWANCE
            likely, cosines = likely[passed], cosines.compress(passed, axis=1)
        hits = (start + likely)[:, None].astype(np.float64)
        for other in contrasts:
            test = sc_weat(unit[hits[:, 0].astype(int)], target, other, seed=seed)
            passed = (test.d > min_d) & ((test.p < alpha) | (alpha == 1))
            hits = np.column_stack([hits, test.d, test.p])[passed]
        found.append(hits)
        if sum(map(len, found)) >= count:
            break
    table = np.concatenate(found)[:count]
    return Exclusive(table[:, 0].astype(int).tolist(), table[:, 1::2], table[:, 2::2])
