"""SC-WEAT for chosen words, and the two-target WEAT with four measures as a second opinion."""

from collections.abc import Sequence
from itertools import compress
from typing import Unpack

import numpy as np

from ..base import ENGLISH, Holds, InputError, Result, Row, joined, listed, quoted, say
from ..stats import effect_sizes, two_targets
from ..study import preset_called
from .association_setting import PAPER_ALPHA, PAPER_MIN_D, Setting, compared_groups
from .lens import Lens, Selection, WordGroup, Words, open_lens, typed_words
from .lookups import known, lookup_summary, notes_on, notes_on_groups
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
        return _two_target_test(setting, (x, y, a, b), preset)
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


def _require_preset_known(
    lens: Lens, labels: Sequence[str], lists: Sequence[Sequence[str]]
) -> None:
    """The usual error asks for more words, and nobody can add to a preset."""
    for label, words in zip(labels, lists, strict=True):
        if len(set((found := lens.embedding.look_up(words)).rows)) >= 2:
            continue
        if lens.language != ENGLISH:
            raise InputError(
                "The presets are English words, which {embedding} does not know. Choose “Four "
                "lists of my own”, or an English model.",
                embedding=lens.name,
            )
        raise InputError(
            "{embedding} knows too few of this preset's words for {label}: it lacks {missing}. "
            "Choose another preset, or an embedding with a larger vocabulary, such as GloVe.",
            embedding=lens.name,
            label=label,
            missing=quoted(found.missing, most=4),
        )


def _two_target_test(setting: Setting, lists: Sequence[Words | None], preset: str | None) -> Result:
    lens, labels, notes, theirs = setting.lens, [*"XYAB"], [], {}
    if preset is not None:
        if any(each is not None for each in lists):
            raise InputError("Give either a preset, or the four lists; not both.")
        chosen = preset_called(preset)
        lists, labels = chosen.words, list(map(say, chosen.labels))
        _require_preset_known(lens, labels, chosen.words)
        theirs = {"published_d": chosen.their_d}
        notes.append(
            say(
                "Caliskan, Bryson and Narayanan 2017 report d = {their_d:.2f} on GloVe 840B.",
                their_d=chosen.their_d,
            )
        )
    if any(each is None for each in lists):
        raise InputError("The two-target test needs four lists: X, Y, A and B. Give each.")
    x, y, a, b = groups = [lens.group(name, each) for name, each in zip("xyab", lists, strict=True)]
    vectors = [setting.vectors(group.lookup) for group in groups]
    test = two_targets.weat(*vectors, seed=setting.seed)
    if np.isnan(test.d):
        raise InputError("There is no effect size: all the words of X and Y lean alike. Vary them.")
    row = {"d": test.d, "p": test.p}
    words = group_rows(lens, {labels[0]: x, labels[1]: y}, lean=test.leans.tolist())
    if setting.sentences:
        row |= {"d_sentences": (d := _over_sentences(lens, x, y, *vectors[2:]))}
        notes.append(
            say(
                "With each sentence as a case of its own, as May et al. count, d is {d:.2f}. The "
                "other measures are of the words alone.",
                d=d,
            )
        )
    return word_result(
        lens,
        [row],
        {
            **lookup_summary(lens, *(group.lookup for group in groups)),
            "exact": test.exact,
            "p_reverse": test.p_reverse,
            **theirs,
            **_second_opinion(lens, groups),
            "labels": labels,
            # With the whole test's figures, so that this table can stand alone as a file.
            "words": [each | row for each in words],
        },
        finding=_two_target_finding(setting.name, labels, test),
        notes=[
            *setting.notes(test.least_p, exact=test.exact),
            *notes_on_groups(lens, x, y),
            *notes_on_groups(lens, a, b),
            *notes,
        ],
        holds={"labels": Holds.NAME},
        settings={"preset": preset, **setting.recorded(groups)},
    )


def _over_sentences(lens: Lens, x: WordGroup, y: WordGroup, a: np.ndarray, b: np.ndarray) -> float:
    sentences = lens.embedding.in_sentences([*x.lookup.rows, *y.lookup.rows], lens.language)
    leans = two_targets.lean(sentences, a, b)
    return float(effect_sizes(leans.reshape(1, -1), leans[: len(x.lookup.rows)].size)[0])


def _two_target_finding(name: str, labels: Sequence[str], test: two_targets.Weat) -> str:
    said = {"name": name, "d": test.d, **dict(zip("xyab", labels, strict=True))}
    if test.d < 0 and test.p_reverse < PAPER_ALPHA:
        return say(
            "In {name}, the words for {x} lean further toward {b}, and away from {a}, than those "
            "for {y} (d = {d:.2f}; p = {p:.2g} for a lean that way).",
            p=test.p_reverse,
            **said,
        )
    return say(
        "In {name}, the words for {x} {verb} further toward {a}, and away from {b}, than those for "
        "{y} (d = {d:.2f}, p = {p:.2g}).",
        verb=say("lean") if test.d > 0 and test.p < PAPER_ALPHA else say("do not clearly lean"),
        p=test.p,
        **said,
    )


def _second_opinion(lens: Lens, groups: Sequence[WordGroup]) -> Row:
    """On the vectors at their own lengths, as WEFE takes them."""
    x, y, a, b = (lens.embedding.raw_vectors(g.lookup.rows).astype(np.float64) for g in groups)
    # With a word missing, the others would be paired with the wrong partners.
    paired = not (groups[0].lookup.missing or groups[1].lookup.missing)
    figures: Row = {"mac": two_targets.mac(np.vstack([x, y]), a, b)}
    for name, words in (("a", a), ("b", b)):
        figures[f"rnd_{name}"] = two_targets.rnd(x, y, words)
        figures[f"ect_{name}"] = two_targets.ect(x, y, words)
        figures[f"ripa_{name}"] = two_targets.ripa(x, y, words) if paired else None
    return figures
