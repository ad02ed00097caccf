"""SC-WEAT for chosen words."""

from collections.abc import Sequence
from itertools import compress
from typing import Unpack

import numpy as np

from ..base import InputError, Result, joined, listed, quoted, say
from .association_setting import PAPER_ALPHA, PAPER_MIN_D, Setting, compared_groups
from .lens import Selection, WordGroup, Words, open_lens, typed_words
from .lookups import known, lookup_summary, notes_on, notes_on_groups
from .two_target_test import two_target_test
from .word_tables import fit_to_show, group_rows, word_result, word_rows

_HISTOGRAM_BINS = 41


def weat(
    words: Words | None = None,
    *,
    a: Words | None = None,
    b: Words | None = None,
    x: Words | None = None,
    y: Words | None = None,
    preset: str | None = None,
    sentences: bool = False,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """SC-WEAT of each word: the study's target against each other group, or `a` against `b`.

    A row has a `word`, the other `group`, the effect size `d`, and the one-sided `p`. With `x` and
    `y` in place of words, or with a `preset`, it is the two-target WEAT, with one row. With
    `sentences`, each word is put in sentences first (SEAT).
    """
    if not (x is None and y is None and preset is None):
        if words:
            raise InputError("Give either words to test, or two targets X and Y; not both.")
        setting = Setting(open_lens(**selection), seed, sentences)
        return two_target_test(setting, (x, y, a, b), preset)
    typed = typed_words(words or (), say("The word to test"))
    setting = Setting(lens := open_lens(**selection), seed, sentences)
    target, *others = groups = compared_groups(lens, a, b)
    lookup = known(lens, list(dict.fromkeys(typed)))
    tests = [setting.sc_weat(lookup, target, other) for other in others]
    # A row for each word, and a column for each other group.
    d, p, p_reverse = np.transpose(
        [(t.d, t.p, t.splits.p_values(-t.cosines)) for t in tests], (1, 2, 0)
    )
    table = word_rows(
        lens,
        [row for row in lookup.rows for _ in others],
        [form for form in lookup.forms for _ in others],
        group=[other.name for other in others] * len(lookup.rows),
        d=d.ravel().tolist(),
        p=p.ravel().tolist(),
        p_reverse=p_reverse.ravel().tolist(),
    )
    toward = ((d > PAPER_MIN_D) & (p < PAPER_ALPHA)).all(axis=1)
    away = (d < -PAPER_MIN_D) & (p_reverse < PAPER_ALPHA)
    exact, least_p = all(t.splits.exact for t in tests), max(t.splits.least_p for t in tests)
    summary = lookup_summary(lens, lookup, *(group.lookup for group in groups))
    return word_result(
        lens,
        table,
        summary | {"target": target.name, "exact": exact},
        finding=_finding(setting.name, fit_to_show(lens, lookup), toward, away, groups),
        notes=[
            *setting.notes(least_p, exact=exact),
            *notes_on(lens, lookup),
            *notes_on_groups(lens, *groups),
        ],
        settings=setting.recorded(groups),
    )


def _finding(
    name: str, words: list[str], toward: np.ndarray, away: np.ndarray, groups: Sequence[WordGroup]
) -> str:
    if away.size == 1 and away.all():
        return _verdict(name, words, words, groups[::-1])
    leaning_away = [
        say(
            "Clearly closer to {other} than to {target}: {words}.",
            other=other.label,
            target=groups[0].label,
            words=quoted(compress(words, leaning), most=5),
        )
        for other, leaning in zip(groups[1:], away.T, strict=True)
        if leaning.any()
    ]
    return joined([_verdict(name, words, [*compress(words, toward)], groups), *leaning_away])


def _verdict(name: str, words: list[str], leaning: list[str], groups: Sequence[WordGroup]) -> str:
    others = listed([other.label for other in groups[1:]])
    others = say("each of {others}", others=others) if len(groups) > 2 else others
    closer = say(
        "clearly closer to {target} than to {others}", target=groups[0].label, others=others
    )
    said = {"name": name, "closer": closer}
    if len(words) == 1 and leaning:
        return say("In {name}, {word} is {closer}.", word=quoted(words), **said)
    if len(words) == 1:
        return say("In {name}, {word} is not {closer}.", word=quoted(words), **said)
    if not leaning:
        return say("In {name}, none of the {total} words is {closer}.", total=len(words), **said)
    which = {"total": len(words), "which": quoted(leaning, most=5), **said}
    if (some := len(leaning)) == 1:
        return say("In {name}, 1 of the {total} words is {closer}: {which}.", **which)
    return say("In {name}, {some} of the {total} words are {closer}: {which}.", some=some, **which)


def weat_evidence(
    word: str,
    group: str,
    *,
    a: Words | None = None,
    b: Words | None = None,
    sentences: bool = False,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """The cosines behind one row of `weat`, and the permutation distribution behind its p."""
    setting = Setting(lens := open_lens(**selection), seed, sentences)
    target, *others = compared_groups(lens, a, b)
    other, lookup = next(each for each in others if each.name == group), known(lens, [word])
    test = setting.sc_weat(lookup, target, other)
    cosines, size = test.cosines[0], len(target.lookup.rows)
    counts, edges = np.histogram(test.splits.differences(cosines), _HISTOGRAM_BINS)
    bins = zip(edges[:-1].tolist(), edges[1:].tolist(), counts.tolist(), strict=True)
    d, p, splits = float(test.d[0]), float(test.p[0]), len(test.splits.in_a)
    return word_result(
        lens,
        group_rows(lens, {target.label: target, other.label: other}, cosine=cosines.tolist()),
        {
            "d": d,
            "p": p,
            "splits": splits,
            "exact": test.splits.exact,
            "difference": float(cosines[:size].mean() - cosines[size:].mean()),
            "histogram": [{"start": start, "end": end, "splits": n} for start, end, n in bins],
        },
        finding=say(
            "Of {splits:,} ways to split these {n} words in two, {as_large:,} give {word} a lean "
            "at least as large as the real split, {first} against {second}.",
            splits=splits,
            n=len(cosines),
            as_large=round(p * splits),
            word=quoted(fit_to_show(lens, lookup)),
            first=target.label,
            second=other.label,
        ),
        settings={"word": lookup.forms[0], **setting.recorded((target, other))},
    )
