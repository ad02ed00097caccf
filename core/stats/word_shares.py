"""The share of a list of words, whose interval allows for the group words that chose the list."""

from collections.abc import Sequence

import numpy as np

from .shares import Share, share_of, t_quantile


def nearest_without_each(cosines: np.ndarray, n: int) -> np.ndarray:
    """With a row per word and a column per group word: the `n` nearest, as each is left out."""
    rest = cosines.sum(axis=1) - cosines.T
    return np.argpartition(-rest, n - 1, axis=1)[:, :n]


def list_share(hits: Sequence[bool], without_each: Sequence[float] = ()) -> Share:
    """Wilson's 95% interval, widened by the jackknife's over the shares `without_each` word."""
    plain = share_of(hits)
    if (size := len(without_each)) < 2:
        return plain
    reach = t_quantile(size - 1) * np.std(without_each) * np.sqrt(size - 1)
    low = plain.share - np.hypot(plain.share - plain.low, reach)
    high = plain.share + np.hypot(plain.high - plain.share, reach)
    return Share(plain.share, float(max(low, 0)), float(min(high, 1)))
