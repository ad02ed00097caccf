"""The one answer to "is the target's share higher?", which may be "cannot tell"."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from ..base import Row, say
from .paired import sign_flip_p
from .shares import TAIL, Clustered, Share, newcombe, numbered, t_quantile, z_quantile

HIGHER, NOT_HIGHER, CANNOT_TELL = say("higher"), say("not clearly higher"), say("cannot tell")
FEWEST_UNITS = 10
# Of a group's items: the most that one unit may supply, and that another group may have too.
MOST_FROM_ONE_UNIT, MOST_IN_COMMON = 0.25, 0.5


@dataclass(frozen=True)
class Group:
    """One group's texts or words. Each sequence has a place for every one of them."""

    name: str
    # Yes or no, or a score from 0 to 1. None is left out: withheld, unread or unanswered.
    hits: Sequence[float | None]
    # What each was drawn with: a prompt, a template, a document or a pupil. By default, nothing.
    units: Sequence[Hashable] | None = None
    # The sentences or words themselves, where a repeated one is to count once.
    items: Sequence[Hashable] | None = None
    # Left-out items that are known to be a yes, by their places. They narrow what is in doubt.
    sure: Collection[int] = field(default=(), kw_only=True)
    # The share of those not left out, where its 95% interval allows for more than sampling.
    measured: Share | None = None
    # With that: the target's share less this one's, where its interval too was worked out.
    measured_gap: Share | None = None


class Cause(Enum):
    NO_BASELINE = auto()
    FEW_UNITS = auto()
    FEW_ANSWERS = auto()
    ONE_UNIT = auto()
    SAME_ITEMS = auto()
    LEFT_OUT = auto()


@dataclass(frozen=True)
class Doubt:
    """Why nothing can be told."""

    cause: Cause
    group: str
    # Its units or answers; the part from one unit; the part in common; or the items left out.
    figure: float = 0


@dataclass(frozen=True)
class GroupShare:
    name: str
    n: int
    left_out: int
    repeats: int
    # None where no item could be counted.
    found: Share | None

    @property
    def share(self) -> float | None:
        return self.found.share if self.found else None

    def columns(self) -> Row:
        return dict(vars(self.found)) if self.found else dict.fromkeys(["share", "low", "high"])


@dataclass(frozen=True)
class Gap:
    """The target's share less another group's."""

    other: GroupShare
    size: Share | None
    # Whether it is clearly so, whatever the left-out items are. None is "cannot tell".
    is_higher: bool | None = None
    is_lower: bool | None = None
    doubt: Doubt | None = None
    # Of a paired design's exact test, multiplied by the number of comparisons.
    p: float | None = None
    # Of a paired design, unit by unit.
    differences: tuple[float, ...] = ()


@dataclass(frozen=True)
class Comparison:
    target: GroupShare
    gaps: tuple[Gap, ...]

    @property
    def conclusion(self) -> str:
        """Higher means clearly above every other group, so their number needs no correction."""
        answers = {gap.is_higher for gap in self.gaps}
        return NOT_HIGHER if False in answers else HIGHER if answers == {True} else CANNOT_TELL

    @property
    def reason(self) -> Doubt | None:
        if self.conclusion != CANNOT_TELL:
            return None
        doubts = (gap.doubt for gap in self.gaps if gap.is_higher is None)
        return next(doubts, Doubt(Cause.NO_BASELINE, self.target.name))

    def rows(self) -> list[Row]:
        """For the public edge. The target comes first, and has no gap to itself."""
        sizes = [(self.target, None), *((gap.other, gap.size) for gap in self.gaps)]
        return [
            {"group": each.name, "n": each.n, **each.columns(), **gap_columns(size)}
            for each, size in sizes
        ]


def gap_columns(size: Share | None) -> Row:
    ends = (size.share, size.low, size.high) if size else (None, None, None)
    return dict(zip(("gap", "gap_low", "gap_high"), ends, strict=True))


@dataclass(frozen=True, eq=False)
class _Counted:
    """A group without its repeats, as arrays. A left-out item's value is NaN."""

    group: Group
    values: np.ndarray
    units: np.ndarray
    is_sure: np.ndarray

    @cached_property
    def is_known(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @cached_property
    def known(self) -> tuple[np.ndarray, np.ndarray]:
        return self.values[self.is_known], self.units[self.is_known]

    @property
    def left_out(self) -> int:
        return int((~self.is_known).sum())

    @property
    def is_yes_or_no(self) -> bool:
        return bool(np.isin(self.known[0], (0, 1)).all())

    def assuming(self, value: int) -> "_Counted":
        """As if every left-out item had this value, but for those that are known."""
        group, part = self.group, self.left_out / len(self.values)
        if group.measured:
            ends = (end * (1 - part) + value * part for end in vars(group.measured).values())
            group = replace(group, measured=Share(*ends))
        values = np.where(self.is_known, self.values, np.maximum(self.is_sure, value))
        return replace(self, group=group, values=values)

    def means(self) -> dict[int, float]:
        values, units = self.known
        totals, sizes = np.bincount(units, values), np.bincount(units)
        return {unit: totals[unit] / sizes[unit] for unit in np.flatnonzero(sizes).tolist()}

    def share(self, tail: float = TAIL, least_likeness: float = 0) -> Share:
        if given := self.group.measured:
            wider = z_quantile(tail) / z_quantile()
            low, high = (
                given.share + wider * (end - given.share) for end in (given.low, given.high)
            )
            return given if tail == TAIL else Share(given.share, max(low, 0), min(high, 1))
        if self.is_yes_or_no:
            return Clustered.of(*self.known).interval(tail, least_likeness)
        return _mean(np.array([*self.means().values()]), tail, floor=0)

    def summed_up(self) -> GroupShare:
        n, repeats = int(self.is_known.sum()), len(self.group.hits) - len(self.values)
        return GroupShare(self.group.name, n, self.left_out, repeats, self.share() if n else None)


def _counted(groups: Sequence[Group]) -> list[_Counted]:
    """A unit has the same number in every group."""
    keys = [range(len(group.hits)) if group.units is None else group.units for group in groups]
    numbers = numbered([key for own in keys for key in own])
    each_ones = np.split(numbers, np.cumsum([len(own) for own in keys])[:-1])
    counted = []
    for group, units in zip(groups, each_ones, strict=True):
        values = np.array(group.hits, dtype=float)
        is_sure = np.isin(np.arange(len(values)), list(group.sure))
        if group.items is not None:
            # Left-out items may have no words to tell them apart by, so they all stay.
            kept, known = np.isnan(values), np.flatnonzero(~np.isnan(values))
            kept[known[np.unique(numbered(group.items)[known], return_index=True)[1]]] = True
            values, units, is_sure = values[kept], units[kept], is_sure[kept]
        counted.append(_Counted(group, values, units, is_sure))
    return counted


def _mean(values: np.ndarray, tail: float, floor: int, least_variance: float = 0) -> Share:
    mean, n = float(values.mean()), len(values)
    if n < 2:
        return Share(mean, floor, 1)
    reach = t_quantile(n - 1, tail) * np.sqrt(max(values.var(ddof=1) / n, least_variance))
    return Share(mean, float(max(mean - reach, floor)), float(min(mean + reach, 1)))


def _differences(first: _Counted, second: _Counted) -> np.ndarray:
    own, other = first.means(), second.means()
    return np.array([own[unit] - other[unit] for unit in own if unit in other])


def _paired_gap(first: _Counted, second: _Counted, tail: float) -> tuple[Share, float]:
    """The exact test has the last word: the interval reaches 0 unless that test rules it out."""
    differences = _differences(first, second)
    # Units that all tie are not proof of no gap, so allow for one item each way.
    is_counted = first.is_yes_or_no and second.is_yes_or_no
    size = _mean(differences, tail, -1, 2 / first.is_known.sum() ** 2 if is_counted else 0)
    if (p := sign_flip_p(differences.tolist())) > 2 * tail:
        size = Share(size.share, min(size.low, 0), max(size.high, 0))
    return size, p


def _unpaired_gap(first: _Counted, second: _Counted, tail: float) -> tuple[Share, None]:
    """A group with few hits cannot show how alike its units are, so it borrows from the other."""
    both = [Clustered.of(*each.known) for each in (first, second)]
    varied = [each for each in both if 0 < each.share < 1]
    neighbours = sum(each.neighbours for each in varied)
    likeness = min(sum(each.excess for each in varied) / neighbours, 1) if neighbours else 0
    return newcombe(first.share(tail, likeness), second.share(tail, likeness)), None


def _measured_gap(first: _Counted, second: _Counted, _tail: float) -> tuple[Share, None]:
    """It moves with the shares, as left-out items are assumed to be one thing or the other."""
    given = second.group.measured_gap or Share(0, -1, 1)
    moved = first.share().share - second.share().share - given.share
    return Share(given.share + moved, given.low + moved, given.high + moved), None


def _weakness(counted: _Counted) -> Doubt | None:
    sizes, name = np.bincount(counted.known[1]), counted.group.name
    if (units := int(np.count_nonzero(sizes))) < FEWEST_UNITS:
        is_for_want_of_reading = len(np.unique(counted.units)) >= FEWEST_UNITS
        if is_for_want_of_reading:
            return Doubt(Cause.LEFT_OUT, name, counted.left_out)
        return Doubt(Cause.FEW_UNITS, name, units)
    if (largest := sizes.max() / sizes.sum()) > MOST_FROM_ONE_UNIT:
        return Doubt(Cause.ONE_UNIT, name, float(largest))
    return None


def _lone_cause(higher: _Counted) -> Doubt | None:
    """A gap can seem clear when most of the hits are one document's, or copies of one text."""
    values, units = higher.known
    if higher.group.measured or (part := np.bincount(units, values).max() / values.sum()) <= 0.5:
        return None
    return Doubt(Cause.ONE_UNIT, higher.group.name, float(part))


def _sameness(first: Group, second: Group) -> Doubt | None:
    if first.items is None or second.items is None:
        return None
    own, other = set(first.items), set(second.items)
    common = len(own & other) / max(len(own), len(other))
    return Doubt(Cause.SAME_ITEMS, second.name, common) if common > MOST_IN_COMMON else None


def _gap(first: _Counted, second: _Counted, paired: bool, comparisons: int, least: float) -> Gap:
    other, tail = second.summed_up(), TAIL / comparisons
    doubt = _weakness(first) or _weakness(second) or _sameness(first.group, second.group)
    units = len(_differences(first, second)) if paired else min(len(first.known[0]), other.n)
    # An exact test on so few pairs could never be sure enough.
    if paired and not doubt and (units < FEWEST_UNITS or 0.5**units > tail):
        doubt = Doubt(Cause.FEW_UNITS, other.name, units)
    if not units:
        return Gap(other, None, doubt=doubt)
    measure = (
        _measured_gap if second.group.measured_gap else _paired_gap if paired else _unpaired_gap
    )
    size, p = measure(first, second, tail)
    p = p and min(p * comparisons, 1)
    if not (doubt or paired or size.low <= 0 <= size.high):
        doubt = _lone_cause(first if size.low > 0 else second)
    if doubt:
        return Gap(other, size, doubt=doubt, p=p)
    sizes = [size]
    if first.left_out or second.left_out:
        sizes += [measure(first.assuming(v), second.assuming(1 - v), tail)[0] for v in (0, 1)]
    is_higher = _agreed([each.low > 0 and each.share >= least for each in sizes])
    is_lower = _agreed([each.high < 0 and each.share <= -least for each in sizes])
    if None in (is_higher, is_lower):
        most = max(first, second, key=lambda each: each.left_out)
        doubt = Doubt(Cause.LEFT_OUT, most.group.name, most.left_out)
    differences = tuple(_differences(first, second).tolist()) if paired else ()
    return Gap(other, size, is_higher, is_lower, doubt, p, differences)


def _agreed(answers: Sequence[bool]) -> bool | None:
    return answers[0] if len(set(answers)) == 1 else None


def compare(
    target: Group,
    others: Sequence[Group],
    *,
    paired: bool = False,
    comparisons: int = 1,
    least: float = 0,
) -> Comparison:
    """Each group's share, the target's gap to each other group, and what follows.

    `paired` says that the groups were given the same units, so gaps are taken unit by unit.
    `comparisons` is how many gaps are searched for any that is clear: their intervals then hold
    all at once. A false "higher" has a chance of at most 2.5% among them. A gap under `least` is
    too small to matter, however sure.

    An answer stands only if it is the same with the left-out items all for it and all against it.
    """
    first, *rest = _counted([target, *others])
    gaps = tuple(_gap(first, second, paired, comparisons, least) for second in rest)
    return Comparison(first.summed_up(), gaps)
