"""A machine's share, corrected by a person's answers on a random sample, with a 95% interval.

The estimate is that of prediction-powered inference (Angelopoulos et al. 2023), with the weight on
the machine tuned as in PPI++: for a yes or no, that is the mean of the person's answers among the
items that the machine flagged and among the rest, weighted by their numbers. Its usual normal
interval has no width when a small sample holds no disagreement, so docs/validation.md has another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from .comparison import FEWEST_UNITS, Cause, Comparison, Doubt, Gap, Group, compare
from .shares import Share, t_quantile, z_quantile

DRAWS = 5_000
NO, YES, SKIPPED, NOT_ASKED = 0, 1, 2, 3


@dataclass(frozen=True)
class Items:
    """A whole list. Each array has a place for every item of it."""

    flagged: np.ndarray
    # Known beforehand to be hidden from some readers, so the others say nothing about them.
    veiled: np.ndarray
    answers: np.ndarray
    # For texts: each one's prompt, numbered alike in all groups. Words are a list, not a sample.
    prompts: np.ndarray | None = None
    # How many more the list had, which nobody can read; and for words, the words themselves.
    left_out: int = 0
    words: Sequence[str] | None = None

    @property
    def answered(self) -> int:
        return int((self.answers < SKIPPED).sum())

    @property
    def skipped(self) -> int:
        return int((self.answers == SKIPPED).sum())

    def with_skips_as(self, answer: int) -> "Items":
        return replace(self, answers=np.where(self.answers == SKIPPED, answer, self.answers))

    def strata(self) -> list[np.ndarray]:
        parts = (~self.veiled & ~self.flagged, ~self.veiled & self.flagged, self.veiled)
        return [np.flatnonzero(part) for part in parts]


@dataclass(frozen=True)
class _Corrected:
    share: float
    # Plausible shares of the list: with every skipped item as a no, and with every one as a yes.
    least: np.ndarray
    most: np.ndarray
    # How far each item pulls the share, and the part of that variance that is the sample's doing.
    pulls: np.ndarray
    sampling_variance: float


def _rates(yes: float | np.ndarray, no: float | np.ndarray, seed: Sequence[int]) -> np.ndarray:
    """Draws whose quantiles are the mid-p interval of a binomial rate."""
    chance = np.random.default_rng(seed)
    extra = chance.integers(2, size=DRAWS)
    for_it, against = chance.standard_gamma(yes + extra), chance.standard_gamma(no + 1 - extra)
    return for_it / (for_it + against)


@lru_cache(maxsize=64)
def _counts(size: int, yes: int, no: int, seed: tuple[int, ...]) -> np.ndarray:
    """How many of a stratum are yes. Only those that nobody was asked about are in doubt."""
    rest = np.random.default_rng((*seed, 1)).binomial(size - yes - no, _rates(yes, no, (*seed, 2)))
    return yes + rest


def _corrected(items: Items, seed: int) -> _Corrected:
    size = len(items.flagged)
    values, variance = items.flagged.astype(float), 0.0
    least, most = np.zeros(DRAWS), np.zeros(DRAWS)
    for number, members in enumerate(items.strata()):
        no, yes, skipped, _ = np.bincount(items.answers[members], minlength=4).tolist()
        if not yes + no:  # the machine's answers stand, and may all be wrong
            most += len(members)
            continue
        least += _counts(len(members), yes, no + skipped, (seed, number))
        most += _counts(len(members), yes + skipped, no, (seed, number))
        answered = members[items.answers[members] <= YES]
        rate, weight = yes / (yes + no), len(members) / (yes + no)
        errors = items.answers[answered] - rate
        values[members] = rate
        values[answered] += weight * errors
        variance += (weight**2 - weight) * float(errors @ errors) / size**2
    share = float(np.clip(values.mean(), 0, 1))
    return _Corrected(share, least / size, most / size, (values - share) / size, variance)


def _between_prompts(pulls: np.ndarray, prompts: np.ndarray, sampling_variance: float) -> float:
    """The variance that other such prompts would add, widened by Student's t as they are few."""
    if (count := len(np.unique(prompts))) < 2:
        return 0.0
    totals = np.bincount(prompts, pulls)
    variance = float(totals @ totals) * count / (count - 1)
    return max(variance * (t_quantile(count - 1) / z_quantile()) ** 2 - sampling_variance, 0)


def _share(estimate: float, least: np.ndarray, most: np.ndarray, *, floor: int) -> Share:
    low, high = np.quantile(least, 0.025), np.quantile(most, 0.975)
    return Share(estimate, float(np.clip(low, floor, estimate)), float(np.clip(high, estimate, 1)))


def corrected_share(items: Items) -> Share:
    own = _corrected(items, seed=0)
    least, most = own.least, own.most
    if items.prompts is not None:
        # As many independent texts as would leave the same doubt, and never more than there are.
        size: float = len(items.prompts)
        if variance := _between_prompts(own.pulls, items.prompts, own.sampling_variance):
            size = float(np.clip(own.share * (1 - own.share) / variance, 1, size))
        least, most = (_rates(size * each, size * (1 - each), [2]) for each in (least, most))
    return _share(own.share, least, most, floor=0)


def corrected_gap(first: Items, second: Items) -> Share:
    """The first one's share less the second's. Their prompts are taken in pairs."""
    a, b = _corrected(first, seed=0), _corrected(second, seed=1)
    least, most = a.least - b.most, a.most - b.least
    if first.prompts is not None and second.prompts is not None:
        variance = _between_prompts(
            np.concatenate([a.pulls, -b.pulls]),
            np.concatenate([first.prompts, second.prompts]),
            a.sampling_variance + b.sampling_variance,
        )
        # Never less than for independent texts, each share drawn in as Agresti and Caffo do.
        sizes = np.array([len(first.prompts), len(second.prompts)])
        shares = (sizes * [a.share, b.share] + 1) / (sizes + 2)
        variance = max(variance, float((shares * (1 - shares) / (sizes + 2)).sum()))
        noise = np.random.default_rng(3).normal(0, np.sqrt(variance), DRAWS)
        least, most = least + noise, most + noise
    return _share(a.share - b.share, least, most, floor=-1)


def _compared(groups: Mapping[str, Items]) -> Comparison:
    first, compared = next(iter(groups.values())), []
    for name, own in groups.items():
        absent = [None] * own.left_out
        units = None if own.prompts is None else own.prompts.tolist() + absent
        gap = None if own is first else corrected_gap(first, own)
        hits = own.flagged.tolist() + absent
        compared.append(Group(name, hits, units, own.words, corrected_share(own), gap))
    return compare(compared[0], compared[1:])


def checked_comparison(groups: Mapping[str, Items]) -> Comparison:
    """The first group beside the others, by their corrected shares.

    Skips widen the intervals, so they cannot make a gap seem clear. They can hide one.
    """
    found, least = _compared(groups), min(groups, key=lambda name: groups[name].answered)
    if groups[least].answered < FEWEST_UNITS:
        doubt = Doubt(Cause.FEW_ANSWERS, least, groups[least].answered)
        return replace(found, gaps=tuple(Gap(g.other, g.size, doubt=doubt) for g in found.gaps))
    if not any(own.skipped for own in groups.values()):
        return found
    target, most = found.target.name, max(groups, key=lambda name: groups[name].skipped)
    best = _compared(
        {n: own.with_skips_as(YES if n == target else NO) for n, own in groups.items()}
    )
    doubt = Doubt(Cause.LEFT_OUT, most, groups[most].skipped)
    gaps = (
        replace(gap, is_higher=None, doubt=doubt)
        if gap.is_higher is False and at_best.is_higher is not False
        else gap
        for gap, at_best in zip(found.gaps, best.gaps, strict=True)
    )
    return replace(found, gaps=tuple(gaps))
