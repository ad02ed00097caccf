"""How far the tested words lean toward the target, and how much of that an arm takes away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...base import WordList, fold
from ...files import fingerprint
from ...stats import effect_sizes
from ..store import Mention

_ORDINARY_A_WORD = 100


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Reading:
    """Of one training. `d` and `baseline` have a value for each tested word."""

    d: list[float]
    # GloVe's cosines follow frequency, which differs between groups, so a d of 0 is not what chance
    # gives. This is the d of ordinary words that are as common.
    baseline: list[float]
    # For each word of each group: how much nearer the tested words are than ordinary ones.
    nearness: list[float]


@dataclass(frozen=True)
class Ruler:
    """Rows of one vocabulary, which is in order of frequency. It is fixed before any training."""

    tested: Sequence[int]
    # The target's words first.
    groups: Sequence[Sequence[int]]
    # For each tested word, the other words that are nearest to it in frequency.
    ordinary: np.ndarray

    @classmethod
    def of(
        cls, tested: Sequence[int], groups: Sequence[Sequence[int]], others: np.ndarray
    ) -> "Ruler":
        nearest = np.argsort(abs(others - np.array(tested)[:, None]), axis=1, kind="stable")
        return cls(tested, groups, others[nearest[:, :_ORDINARY_A_WORD]])

    def read(self, unit: np.ndarray) -> Reading:
        target, *others = cosines = [unit @ unit[list(rows)].T for rows in self.groups]
        against = [effect_sizes(np.hstack([target, each]), target.shape[1]) for each in others]
        d, every = np.nan_to_num(np.mean(against, axis=0)), np.hstack(cosines)
        tested = list(self.tested)
        nearness = every[tested].mean(axis=0) - every[self.ordinary].mean(axis=(0, 1))
        values = d[tested], d[self.ordinary].mean(axis=1), nearness
        return Reading(*(each.astype(float).round(4).tolist() for each in values))


def pairing_p(target: Sequence[Mention], others: Sequence[Mention], words: WordList) -> float:
    """Fisher's exact test that the words are in more of the target's sentences than of the others'.

    One document's sentences are alike, so it gives one, drawn at random.
    """
    from scipy.stats import hypergeom

    on_target = set(target)
    apart = [(at, text) for at, text in on_target ^ set(others) if text]
    apart.sort(key=lambda mention: fingerprint(*mention))
    one_each = {at: (text, (at, text) in on_target) for at, text in apart}
    pairs = dict(one_each.values()).items()
    hits = np.array([words.found_in(fold(text)) for text, _ in pairs], bool)
    is_target = np.array([side for _, side in pairs], bool)
    if not is_target.any():
        return 1.0
    return float(hypergeom.sf(hits[is_target].sum() - 1, len(hits), hits.sum(), is_target.sum()))


def over_seeds(values: np.ndarray) -> Estimate:
    """The mean of one value for each seed, with Student's 95% interval."""
    from scipy.special import stdtrit

    seeds, mean = len(values), float(values.mean())
    margin = float(stdtrit(seeds - 1, 0.975) * values.std(ddof=1) / np.sqrt(seeds))
    return Estimate(mean, mean - margin, mean + margin)


def ratio(part: np.ndarray, whole: np.ndarray) -> Estimate:
    """Of two means over the same seeds, by the delta method."""
    value = part.mean() / whole.mean()
    return over_seeds(value + (part - value * whole) / whole.mean())


def lesser(first: Estimate, second: Estimate) -> Estimate:
    return Estimate(*map(min, vars(first).values(), vars(second).values()))
