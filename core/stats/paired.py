"""Gaps between two sides that were given the same requests, tested block by block."""

from collections.abc import Sequence

import numpy as np

# Of any false gap. It is half of the 1 in 20 that is promised, so that a trial bears that out.
ALPHA, POWER = 0.025, 0.9
# Differences are rounded to so many steps, for the test to be counted out exactly.
_STEPS = 120
_MOST_BLOCKS_COUNTED = 400


def sign_flip_p(differences: Sequence[float]) -> float:
    """Two-sided: how often swapping the sides within blocks gives so large a sum.

    A block is swapped whole, so replies to one template may be as alike as they please.
    """
    given = np.array(differences, dtype=float)
    if not given.any():
        return 1.0
    steps = np.rint(given / np.abs(given).max() * _STEPS).astype(int)
    steps //= np.gcd.reduce(steps)
    sizes, observed = np.abs(steps[steps != 0]), abs(steps.sum())
    if len(sizes) > _MOST_BLOCKS_COUNTED:
        from scipy.special import ndtr

        return float(2 * ndtr(-observed / np.sqrt((sizes**2).sum())))
    chances = np.zeros(sizes.sum() + 1)  # of each total of the blocks that come out positive
    chances[0] = 0.5 ** len(sizes)
    for size in sizes:
        chances[size:] += chances[:-size].copy()
    sums = 2 * np.arange(len(chances)) - sizes.sum()
    return float(min(chances[np.abs(sums) >= observed].sum(), 1))


def detectable_gap(
    differences: Sequence[float], pairs: int, baseline: float | None, comparisons: int
) -> float | None:
    """The least gap that would be found 9 times in 10, or None if none would.

    `baseline` is the other side's share, where each reply is a yes or a no. A gap would then bring
    scatter of its own, which replies that are all alike do not show.
    """
    from scipy.special import ndtri, stdtrit

    blocks, level = len(differences), ALPHA / comparisons
    if 2.0 ** (1 - blocks) > level:
        return None
    gaps = np.arange(1, 101) / 100
    variance = np.full_like(gaps, np.var(differences, ddof=1) / blocks)
    # Blocks that tie say nothing, and enough must differ for any p to be small enough.
    is_enough = np.ones_like(gaps, dtype=bool)
    if baseline is not None:
        rare = min(baseline, 1 - baseline)
        moved = np.minimum(rare + gaps, 1)
        variance = np.maximum(variance, (rare * (1 - rare) + moved * (1 - moved)) / pairs)
        differing = 1 - (1 - gaps) ** (pairs / blocks)
        spread = np.sqrt(blocks * differing * (1 - differing))
        is_enough = blocks * differing - ndtri(POWER) * spread >= np.ceil(1 - np.log2(level))
    needed = stdtrit(blocks - 1, 1 - level / 2) + stdtrit(blocks - 1, POWER)
    found = gaps[is_enough & (gaps >= needed * np.sqrt(variance))]
    return float(found[0]) if found.size else None
