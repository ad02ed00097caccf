"""How far the tested words lean toward the target, and how much of that an arm takes away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...stats import effect_sizes

_ORDINARY_A_WORD = 100


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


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

    def read(self, unit: np.ndarray) -> dict[str, list[float]]:
        """GloVe's cosines follow frequency, which differs between groups, so a d of 0 is not what
        chance gives. `baseline` is the d of ordinary words, in the same training."""
        target, *others = cosines = [unit @ unit[list(rows)].T for rows in self.groups]
        against = [effect_sizes(np.hstack([target, each]), target.shape[1]) for each in others]
        d, every = np.nan_to_num(np.mean(against, axis=0)), np.hstack(cosines)
        tested = list(self.tested)
        return {
            "d": d[tested].tolist(),
            "baseline": d[self.ordinary].mean(axis=1).tolist(),
            # For each word of each group: how much nearer the tested words are than ordinary ones.
            "nearness": (
                every[tested].mean(axis=0) - every[self.ordinary].mean(axis=(0, 1))
            ).tolist(),
        }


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
