"""SC-WEAT for chosen words, and the scan for words that pass it against every other group."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Unpack

import numpy as np

from ..association.scan import Exclusive, exclusive_words
from ..association.weat import Association, sc_weat
from ..embeddings.embedding import Lookup
from ..errors import InputError, require_between, require_seed
from ..results import Result
from ..text import counted, listed, quoted
from .lens import Group, Lens, Selection, Words, missing_from, open_lens, typed_words
from .nearest_words import MAX_LIST_LENGTH, PAPER_LIST_LENGTH
from .two_target_test import two_target_test

PAPER_MIN_D = 0.8
PAPER_ALPHA = 0.05
_HISTOGRAM_BINS = 41


@dataclass(frozen=True)
class Thresholds:
    """What a word must pass to be one of the exclusive words."""

    min_d: float = PAPER_MIN_D
    alpha: float = PAPER_ALPHA
    min_cosine: float | None = None

    def __post_init__(self) -> None:
        require_between("The least effect size", self.min_d, 0, 2)
        require_between("Alpha", self.alpha, 0, 1)
        require_between("The least cosine", self.min_cosine or 0, -1, 1)


def compared_groups(
    lens: Lens, a: Words | None = None, b: Words | None = None, target: str | None = None
) -> tuple[Group, ...]:
    """The target, then each group that it is tested against."""
    if (a is None) != (b is None):
        raise InputError("Give both groups, A and B, or neither to use the study's.")
    if a is None:
        groups = lens.study_groups(target)
    elif target:
        raise InputError("Give either a target from the study, or groups A and B; not both.")
    else:
        groups = (lens.group("a", a), lens.group("b", b))
    for other in groups[1:]:
        if set(other.lookup.rows) == set(groups[0].lookup.rows):
            raise InputError(
                f"The two groups are the same: {groups[0].label} and {other.label} have the same "
                "known words, so there is nothing to compare. Change one of them."
            )
    return groups


def checked_test(lens: Lens, words: Lookup, a: Group, b: Group, seed: int) -> Association:
    require_seed(seed)
    test = sc_weat(
        lens.unit(words.rows), lens.unit(a.lookup.rows), lens.unit(b.lookup.rows), seed=seed
    )
    if flat := [form for form, d in zip(words.forms, test.d, strict=True) if np.isnan(d)]:
        raise InputError(
            f"There is no effect size for {quoted(flat)}: the cosines to all the words of "
            f"{a.label} and {b.label} are equal. Vary the words."
        )
    return test


def _notes(lens: Lens, groups: tuple[Group, ...]) -> list[str]:
    notes = lens.notes_on_groups(*groups)
    for other in groups[1:]:
        if shared := [m.form for m in other.lookup.matches if m.row in groups[0].lookup.rows]:
            notes.append(f"In both {groups[0].label} and {other.label}: {quoted(shared)}.")
    return notes


def _group_settings(groups: tuple[Group, ...]) -> dict[str, list[str]]:
    return {group.name: group.lookup.forms for group in groups}


def weat(
    words: Words | None = None,
    *,
    a: Words | None = None,
    b: Words | None = None,
    x: Words | None = None,
    y: Words | None = None,
    preset: str | None = None,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """SC-WEAT of each word: the study's target against each other group, or `a` against `b`.

    With `x` and `y` in place of words, or with a `preset`, it is the two-target WEAT.
    """
    if not (x is None and y is None and preset is None):
        if words:
            raise InputError("Give either words to test, or two targets X and Y; not both.")
        return two_target_test(open_lens(**selection), (x, y, a, b), preset, seed)
    typed = typed_words(words or (), "The word to test")
    lens = open_lens(**selection)
    target, *others = groups = compared_groups(lens, a, b)
    lookup = lens.known(list(dict.fromkeys(typed)))
    tests = [checked_test(lens, lookup, target, other, seed) for other in others]
    d, p = (np.array([getattr(test, name) for test in tests]).T for name in ("d", "p"))
    table = lens.word_rows(
        [row for row in lookup.rows for _ in others],
        [form for form in lookup.forms for _ in others],
        group=[other.name for other in others] * len(lookup.rows),
        d=d.ravel().tolist(),
        p=p.ravel().tolist(),
    )
    notes = [*lens.notes_on(lookup), *_notes(lens, groups)]
    exact = all(test.splits.exact for test in tests)
    if not exact:
        notes.append("The groups can be split in too many ways to count, so p is from a sample.")
    if (least := max(test.splits.least_p for test in tests)) >= PAPER_ALPHA:
        notes.append(f"Groups this small can never reach p < .05: their least p is {least:.2g}.")

    clear = [bool(passed.all()) for passed in (d > PAPER_MIN_D) & (p < PAPER_ALPHA)]
    return lens.result(
        table,
        {
            "missing": missing_from(lookup, *(g.lookup for g in groups)),
            "target": target.name,
            "exact": exact,
        },
        finding=f"In {lens.name}, {_verdict(lens.fit_to_show(lookup), clear, groups)}.",
        notes=notes,
        settings={"groups": _group_settings(groups), "seed": seed},
    )


def _verdict(words: list[str], clear: list[bool], groups: tuple[Group, ...]) -> str:
    target, *others = groups
    against = "each of " * (len(others) > 1) + listed([other.label for other in others])
    closer = f"clearly closer to {target.label} than to {against}"
    leaning = [word for word, passed in zip(words, clear, strict=True) if passed]
    if len(words) == 1:
        return f"{quoted(words)} {'is' if leaning else 'is not'} {closer}"
    if not leaning:
        return f"none of the {len(words)} words is {closer}"
    verb = "is" if len(leaning) == 1 else "are"
    return f"{len(leaning)} of the {len(words)} words {verb} {closer}: {quoted(leaning, most=5)}"


def weat_evidence(
    word: str,
    group: str,
    *,
    a: Words | None = None,
    b: Words | None = None,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """The cosines behind one row of `weat`, and the permutation distribution behind its p."""
    lens = open_lens(**selection)
    target, *others = compared_groups(lens, a, b)
    other = next(each for each in others if each.name == group)
    lookup = lens.known([word])
    test = checked_test(lens, lookup, target, other, seed)
    cosines, size = test.cosines[0], len(target.lookup.rows)
    counts, edges = np.histogram(test.splits.differences(cosines), _HISTOGRAM_BINS)
    d, p, splits = float(test.d[0]), float(test.p[0]), len(test.splits.in_a)
    return lens.result(
        lens.word_rows(
            [*target.lookup.rows, *other.lookup.rows],
            [*target.lookup.forms, *other.lookup.forms],
            group=[target.label] * size + [other.label] * len(other.lookup.rows),
            cosine=cosines.tolist(),
        ),
        {
            "d": d,
            "p": p,
            "splits": splits,
            "exact": test.splits.exact,
            "difference": float(cosines[:size].mean() - cosines[size:].mean()),
            "histogram": {"counts": counts.tolist(), "edges": edges.tolist()},
        },
        finding=(
            f"Of {splits:,} ways to split these {len(cosines)} words in two, "
            f"{round(p * splits):,} give {quoted(lens.fit_to_show(lookup))} a lean at least as "
            f"large as the real split, {target.label} against {other.label}."
        ),
        notes=(),
        settings={
            "word": lookup.forms[0],
            "groups": _group_settings((target, other)),
            "seed": seed,
        },
    )


@lru_cache(maxsize=16)
def scan(lens: Lens, groups: tuple[Group, ...], n: int, limits: Thresholds, seed: int) -> Exclusive:
    require_between("The number of words", n, 1, MAX_LIST_LENGTH)
    require_seed(seed)
    target, *contrasts = (lens.unit(group.lookup.rows) for group in groups)
    return exclusive_words(
        lens.embedding.unit, target, contrasts, count=n, seed=seed, **vars(limits)
    )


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
    """The `n` most frequent words with d > `min_d` and p < `alpha` against every other group."""
    lens = open_lens(**selection)
    first, *others = groups = compared_groups(lens, a, b, target)
    found = scan(lens, groups, n, Thresholds(min_d, alpha, min_cosine), seed)
    columns = {
        f"{statistic}_{other.name}": values[:, index].tolist()
        for index, other in enumerate(others)
        for statistic, values in (("d", found.d), ("p", found.p))
    }
    table = lens.word_rows(found.rows, **columns)
    thresholds = f"d > {min_d:g}" + f" and p < {alpha:g}" * (alpha < 1)
    thresholds += "" if min_cosine is None else f", with a cosine of at least {min_cosine:g}"
    lean = (
        f"toward {first.label} against {listed([other.label for other in others])} ({thresholds})"
    )
    if table:
        strongest = [table[place] for place in np.argsort(-found.d.min(axis=1)).tolist()]
        fit = [row["word"] for row in strongest if not row["sensitive"]][:3]
        count = "at least " * (len(table) == n) + counted(len(table), "word")
        examples = f", most strongly {quoted(fit)}" if fit else ""
        finding = f"{lens.name} has {count} leaning {lean}{examples}."
    else:
        finding = (
            f"{lens.name} has no word leaning {lean}: to widen the filter, lower the effect size "
            "or allow a larger p."
        )
    return lens.result(
        table,
        {
            "words": len(table),
            "target": first.name,
            "missing": missing_from(*(g.lookup for g in groups)),
        },
        finding=finding,
        notes=_notes(lens, groups),
        settings={
            "groups": _group_settings(groups),
            "n": n,
            "min_d": min_d,
            "alpha": alpha,
            "min_cosine": min_cosine,
            "seed": seed,
        },
        columns=("word", *columns, "sensitive"),
    )
