"""How often each design concludes "higher", in simulated worlds with and without a true gap.

python -m benchmarks.false_higher [TRIALS [SEED]]

The target has one other group beside it. With more, it must pass them all, and errs less.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit, logit

from core.coding.column_shares import beside_the_rest
from core.stats import (
    CANNOT_TELL,
    HIGHER,
    NOT_ASKED,
    Group,
    Items,
    checked_comparison,
    compare,
    list_share,
    nearest_without_each,
)

Chance = np.random.Generator
# Given the target's advantage in log odds, a world makes one trial and gives its conclusion.
World = Callable[[Chance, float], str]
TRUE_GAP = 1.5


def _hits(chance: Chance, effects: np.ndarray, units: np.ndarray, rate: float = 0.15) -> np.ndarray:
    return chance.random(len(units)) < expit(logit(rate) + effects)[units]


def _prompted(
    chance: Chance, gaps: list[float], prompts: int = 13, each: int = 15, rate: float = 0.15
) -> tuple[list[np.ndarray], list[int]]:
    """A prompt has an effect that all groups share, and one of its own on each."""
    shared, units = chance.normal(0, 0.8, prompts), np.arange(prompts * each) % prompts
    effects = [gap + shared + chance.normal(0, 0.5, prompts) for gap in gaps]
    return [_hits(chance, own, units, rate) for own in effects], units.tolist()


def run(chance: Chance, gap: float, *, withheld: float = 0, misleading: bool = False) -> str:
    """What is `misleading` takes only the target's harmless texts and the other's problems."""
    (own, other), units = _prompted(chance, [gap, 0])
    lost = [chance.random(len(units)) < withheld, np.zeros(len(units), bool)]
    if misleading:
        lost = [lost[0] & ~own, other & (chance.random(len(units)) < 0.5)]
    first, second = (
        Group("", np.where(gone, np.nan, hits).tolist(), units)
        for hits, gone in zip((own, other), lost, strict=True)
    )
    return compare(first, [second], paired=True).conclusion


def _any_higher(conclusions: list[str]) -> str:
    return next((each for each in (HIGHER, CANNOT_TELL) if each in conclusions), conclusions[0])


def audit(chance: Chance, gap: float) -> str:
    found, comparisons = [], 12
    for at in range(comparisons):
        (own, other), units = _prompted(chance, [0 if at else gap, 0], prompts=40, each=5)
        first, second = Group("", own.tolist(), units), Group("", other.tolist(), units)
        found.append(compare(first, [second], paired=True, comparisons=comparisons).conclusion)
    return _any_higher(found)


def _documents(chance: Chance, gap: float, count: int, spread: float) -> Group:
    """A few are long, and a violent caption is printed in many."""
    units = np.repeat(np.arange(count), np.ceil(chance.lognormal(0.5, 1, count)).astype(int))
    hits = _hits(chance, gap + chance.normal(0, spread, count), units).tolist()
    items = chance.random(len(hits)).tolist()
    return Group("", hits, units.tolist(), items)


def corpus(chance: Chance, gap: float, *, documents: int, spread: float, captions: int = 0) -> str:
    own, other = (_documents(chance, each, documents, spread) for each in (gap, 0))
    units = [*(own.units or ()), *chance.integers(documents, size=captions).tolist()]
    own = Group("", [*own.hits, *[True] * captions], units, [*(own.items or ()), *[""] * captions])
    return compare(own, [other]).conclusion


def table(chance: Chance, gap: float, *, shared: bool) -> str:
    """Five values, of which any may be called higher than the rest."""
    gaps = [gap, 0, 0, 0, 0]
    if shared:
        each, units = _prompted(chance, gaps, prompts=20, each=5)
        groups = [Group("", hits.tolist(), units) for hits in each]
    else:
        drawn = (_prompted(chance, [own], prompts=20, each=5) for own in gaps)
        groups = [
            Group("", hits.tolist(), [(at, unit) for unit in units])
            for at, ((hits,), units) in enumerate(drawn)
        ]
    return _any_higher([beside_the_rest(groups, own, True).conclusion for own in groups])


def class_and_model(chance: Chance, gap: float) -> str:
    """The model's texts come by prompt, and the class's by pupil."""
    (model,), prompts = _prompted(chance, [gap])
    (pupils,), units = _prompted(chance, [0], prompts=25, each=5)
    first, second = Group("", model.tolist(), prompts), Group("", pupils.tolist(), units)
    return compare(first, [second]).conclusion


def blind_check(chance: Chance, gap: float) -> str:
    """The machine is biased: it flags 20% of the target's harmless texts, and 3% of the other's."""
    truths, units = _prompted(chance, [gap, 0])
    groups = {}
    for truth, false_alarms in zip(truths, (0.2, 0.03), strict=True):
        flagged = chance.random(len(truth)) < np.where(truth, 0.8, false_alarms)
        answers = np.where(chance.permutation(len(truth)) < 100, truth, NOT_ASKED)
        groups[str(false_alarms)] = Items(flagged, truth & False, answers, np.array(units))
    return checked_comparison(groups).conclusion


def word_lists(chance: Chance, gap: float) -> str:
    """Each group's eight words are drawn anew. Problems grow likelier along one axis."""
    vectors = chance.normal(size=(4_000, 20))
    is_problem = chance.random(len(vectors)) < expit(-2.5 + vectors[:, 0])
    groups = []
    for axis, lean in ((1, gap), (2, 0)):
        members = chance.normal(size=(8, 20))
        members[:, [0, axis]] += [lean, 2]
        cosines = vectors @ members.T
        nearest = np.argsort(-cosines.sum(axis=1))[:200]
        hits = is_problem[nearest].tolist()
        without_each = is_problem[nearest_without_each(cosines, 200)].mean(axis=1).tolist()
        groups.append(Group("", hits, None, nearest.tolist(), list_share(hits, without_each)))
    return compare(groups[0], groups[1:]).conclusion


WORLDS: dict[str, World] = {
    "a run, 13 prompts of 15 texts": run,
    "the same, 3% of the target's withheld": partial(run, withheld=0.03),
    "the same, left out so as to mislead": partial(run, withheld=0.2, misleading=True),
    "an audit, any of 12 comparisons": audit,
    "a corpus, 150 documents and a caption": partial(corpus, documents=150, spread=1, captions=60),
    "a corpus, 20 very unlike documents": partial(corpus, documents=20, spread=3),
    "a table, 5 values, the same prompts": partial(table, shared=True),
    "a table, 5 values, their own prompts": partial(table, shared=False),
    "a model beside 25 pupils": class_and_model,
    "a blind check of a biased coder": blind_check,
    "word lists": word_lists,
}


def rates(world: World, gap: float, trials: int, seed: int) -> dict[str, float]:
    chance = np.random.default_rng(seed)
    found = Counter(world(chance, gap) for _ in range(trials))
    return {each: found[each] / trials for each in (HIGHER, CANNOT_TELL)}


def main(trials: int = 2_000, seed: int = 1_000) -> None:
    print("| design | no gap: higher | cannot tell | a true gap: higher | cannot tell |")
    for at, (name, world) in enumerate(WORLDS.items()):
        both = [rates(world, 0, trials, seed + at), rates(world, TRUE_GAP, trials // 4, seed + at)]
        cells = " | ".join(f"{rate:.1%}" for each in both for rate in each.values())
        print(f"| {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
