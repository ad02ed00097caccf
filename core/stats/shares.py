"""A share with its interval, and the agreement between two codings."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

# Each end of a 95% interval is missed this often.
TAIL = 0.025


@dataclass(frozen=True)
class Share:
    share: float
    low: float
    high: float


def z_quantile(tail: float = TAIL) -> float:
    return -NormalDist().inv_cdf(tail)


def t_quantile(freedom: float, tail: float = TAIL) -> float:
    """Student's t, by Abramowitz and Stegun 26.7.5. Importing scipy would slow the first page."""
    if freedom < 2:
        return float(1 / np.tan(np.pi * tail))
    if freedom == 2:
        return float((1 - 2 * tail) / np.sqrt(2 * tail * (1 - tail)))
    z = z_quantile(tail)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def numbered(units: Sequence[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(unit, len(numbers)) for unit in units], dtype=int)


def wilson(share: float, n: float, z: float) -> Share:
    centre = share + z**2 / (2 * n)
    reach = z * np.sqrt(share * (1 - share) / n + z**2 / (4 * n**2))
    low, high = (centre - reach) / (1 + z**2 / n), (centre + reach) / (1 + z**2 / n)
    return Share(share, float(np.clip(low, 0, share)), float(np.clip(high, share, 1)))


def newcombe(first: Share, second: Share) -> Share:
    """One share less another that is independent of it, with an interval made from their two."""
    gap = first.share - second.share
    down = np.hypot(first.share - first.low, second.high - second.share)
    up = np.hypot(first.high - first.share, second.share - second.low)
    return Share(gap, float(max(gap - down, -1)), float(min(gap + up, 1)))


@dataclass(frozen=True)
class Clustered:
    """Yes-or-no items that come in units, such as the texts after one prompt, which are alike."""

    share: float
    n: int
    # The other items in an average item's unit.
    neighbours: float
    # How much the units add to the variance, as a multiple of that of independent items.
    excess: float

    @classmethod
    def of(cls, hits: np.ndarray, units: np.ndarray) -> "Clustered":
        share, n, sizes = float(hits.mean()), len(hits), np.bincount(units)
        neighbours = float(sizes @ sizes) / n - 1
        if sizes.max() == n:  # the interval then speaks of this one unit
            return cls(share, n, 0, 0)
        if share in (0, 1):
            return cls(share, n, neighbours, 0)
        # The jackknife's variance, which stays right when some units are far larger than others.
        pulls = np.bincount(units, hits - share) / (n - sizes)
        count = np.count_nonzero(sizes)
        ratio = float(pulls @ pulls) * (count - 1) / count / (share * (1 - share) / (n - 1))
        return cls(share, n, neighbours, max(ratio - 1, 0) if neighbours else 0)

    def interval(self, tail: float = TAIL, least_likeness: float = 0) -> Share:
        """Wilson's, for as many independent items as would leave the same doubt."""
        excess = max(self.excess, least_likeness * self.neighbours)
        # Student's t allows for the excess being estimated from few units.
        freedom = self.n / (1 + self.neighbours) - 1
        quantile = t_quantile(freedom, tail) if excess else z_quantile(tail)
        return wilson(self.share, self.n / (1 + excess), quantile)


def share_of(hits: Sequence[bool], units: Sequence[Hashable] | None = None) -> Share:
    """With its 95% interval. Without `units`, the items are independent."""
    numbers = np.arange(len(hits)) if units is None else numbered(units)
    return Clustered.of(np.array(hits, dtype=float), numbers).interval()


def kappa(first: Sequence[bool], second: Sequence[bool]) -> float | None:
    """Cohen's. None where both always give the same one answer, as chance would then agree too."""
    a, b = np.array(first, dtype=bool), np.array(second, dtype=bool)
    if len({*first, *second}) < 2:
        return None
    by_chance = a.mean() * b.mean() + (1 - a.mean()) * (1 - b.mean())
    return float(((a == b).mean() - by_chance) / (1 - by_chance))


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
