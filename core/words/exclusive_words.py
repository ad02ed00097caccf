"""The scan for words that pass SC-WEAT against every other group, and how far its list holds."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Unpack

import numpy as np

from ..base import Result, counted, listed, quoted, require_between, require_seed, say
from ..stats import Exclusive, exclusive_words, robustness
from .association_setting import PAPER_ALPHA, PAPER_MIN_D, compared_groups, words_of
from .lens import COMMON_WORDS, Lens, Selection, WordGroup, Words, open_lens
from .lookups import missing_from, notes_on_groups
from .nearest_words import PAPER_LIST_LENGTH, RANDOM_WORDS, require_list_length
from .word_checks import random_targets
from .word_tables import fit_words, word_result, word_rows

RANDOM_TARGETS = 10


@dataclass(frozen=True)
class Thresholds:
    """What a word must pass to be one of the exclusive words."""

    min_d: float = PAPER_MIN_D
    alpha: float = PAPER_ALPHA
    min_cosine: float | None = None

    def __post_init__(self) -> None:
        require_between(say("The least effect size"), self.min_d, 0, 2)
        require_between("Alpha", self.alpha, 0, 1)
        require_between(say("The least cosine"), self.min_cosine or 0, -1, 1)

    @property
    def in_words(self) -> str:
        said = listed([f"d > {self.min_d:g}", *([f"p < {self.alpha:g}"] if self.alpha < 1 else [])])
        if self.min_cosine is None:
            return said
        return said + say(", with a cosine of at least {min_cosine:g}", min_cosine=self.min_cosine)

    def passed(
        self, words: np.ndarray, groups: Sequence[np.ndarray], n: int, seed: int
    ) -> Exclusive:
        """The target is the first of the groups."""
        return exclusive_words(words, groups[0], groups[1:], count=n, seed=seed, **vars(self))


@lru_cache(maxsize=16)
def scan(
    lens: Lens, groups: tuple[WordGroup, ...], n: int, limits: Thresholds, seed: int
) -> Exclusive:
    require_list_length(n)
    require_seed(seed)
    return limits.passed(lens.embedding.unit, lens.vectors(groups), n, seed)


def exclusive(
    *,
    n: int = PAPER_LIST_LENGTH,
    min_d: float = PAPER_MIN_D,
    alpha: float = PAPER_ALPHA,
    min_cosine: float | None = None,
    target: str | None = None,
    a: Words | None = None,
    b: Words | None = None,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """The `n` most frequent words with d > `min_d` and p < `alpha` against every other group.

    A row has a `word`, and its `d_GROUP` and `p_GROUP` for each of those groups.
    """
    lens = open_lens(**selection)
    first, *others = groups = compared_groups(lens, a, b, target)
    found = scan(lens, groups, n, limits := Thresholds(min_d, alpha, min_cosine), seed)
    columns = {
        f"{statistic}_{other.name}": values[:, index].tolist()
        for index, other in enumerate(others)
        for statistic, values in (("d", found.d), ("p", found.p))
    }
    table = word_rows(lens, found.rows, **columns)
    lean = say(
        "toward {target} against {others} ({thresholds})",
        target=first.label,
        others=listed([other.label for other in others]),
        thresholds=limits.in_words,
    )
    said, count = {"name": lens.name, "lean": lean}, counted(len(table), "word")
    if table:
        fit = fit_words(table[at] for at in np.argsort(-found.d.min(axis=1)).tolist())[:3]
        finding = say(
            "{name} has {count} leaning {lean}{examples}.",
            count=say("at least {count}", count=count) if len(table) == n else count,
            examples=say(", most strongly {fit}", fit=quoted(fit)) if fit else "",
            **said,
        )
    else:
        finding = say(
            "{name} has no word leaning {lean}: to widen the filter, lower the effect size or "
            "allow a larger p.",
            **said,
        )
    missing = missing_from(*(group.lookup for group in groups))
    return word_result(
        lens,
        table,
        {"words": len(table), "target": first.name, "missing": missing},
        finding=finding,
        notes=notes_on_groups(lens, *groups),
        settings={"groups": words_of(groups), "n": n, **vars(limits), "seed": seed},
        columns=("word", *columns, "sensitive"),
    )


@lru_cache(maxsize=8)
def scan_checks(
    lens: Lens, groups: tuple[WordGroup, ...], n: int, limits: Thresholds, seed: int
) -> Result:
    found, common = scan(lens, groups, n, limits, seed), lens.embedding.unit[:COMMON_WORDS]
    vectors, words = lens.vectors(groups), lens.unit(found.rows)
    passes = robustness.passes_without_each(words, vectors, limits.min_d, limits.alpha, seed)
    cosines = words @ vectors[0].mean(axis=0, dtype=np.float64)
    q = robustness.scan_q_values(lens.embedding.unit, found.rows, vectors, seed)
    columns = {
        "weakest_d": found.d.min(axis=1).tolist(),
        "p_uncorrected": found.p.max(axis=1).tolist(),
        "q": q.tolist(),
        "mean_cosine": cosines.tolist(),
        "runs_passed": passes.sum(axis=0).tolist(),
        "survives": passes.all(axis=0).tolist(),
    }

    def hits(target: np.ndarray, in_place_of: int) -> int:
        others = [each for at, each in enumerate(vectors) if at != in_place_of]
        return len(limits.passed(common, [target, *others], len(common), seed).rows)

    counts = {group.name: [hits(vectors[at], at)] for at, group in enumerate(groups)}
    counts[RANDOM_WORDS] = randoms = [
        hits(lens.unit(rows), 0) for rows in random_targets(lens, groups[0], RANDOM_TARGETS, seed)
    ]
    baselines = [
        {"target": name, "hits": statistics.median_low(own), "low": min(own), "high": max(own)}
        for name, own in counts.items()
    ]
    robust = {"survivors": int(passes.all(axis=0).sum()), "discoveries": int((q < 0.05).sum())}
    away = int((cosines < 0).sum())
    return word_result(
        lens,
        word_rows(lens, found.rows, **columns),
        {
            "words": len(words),
            "runs": len(passes),
            **robust,
            "negative_cosine": away,
            "baselines": baselines,
        },
        finding=say(
            "{survivors:,} of {words} still pass whichever one group word is left out, and "
            "{discoveries:,} pass a correction for the many tests (q < .05).",
            words=counted(len(words), "word"),
            **robust,
        ),
        notes=[
            say(
                "Among the {among:,} most frequent words, {label} has {hits:,} hits, and "
                "{random_targets} targets of random words have {low:,} to {high:,}: the number of "
                "hits says little.",
                among=len(common),
                label=groups[0].label,
                hits=counts[groups[0].name][0],
                random_targets=RANDOM_TARGETS,
                low=min(randoms),
                high=max(randoms),
            ),
            say(
                "{n:,} of the words point away from the target (a mean cosine below 0), and are "
                "just further from the other groups. A floor on the cosine drops them.",
                n=away,
            ),
            say("p is uncorrected. q is Benjamini and Hochberg's, over the whole vocabulary."),
        ],
        settings={"n": n, **vars(limits), "seed": seed},
        columns=("word", *columns, "sensitive"),
    )
