"""The two-target WEAT, with four other measures as a second opinion."""

from collections.abc import Sequence

import numpy as np

from ..base import ENGLISH, Holds, InputError, Result, Row, quoted, say
from ..stats import effect_sizes, two_targets
from ..study import preset_called
from .association_setting import PAPER_ALPHA, Setting
from .lens import Lens, WordGroup, Words
from .lookups import lookup_summary, notes_on_groups
from .word_tables import group_rows, word_result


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


def two_target_test(setting: Setting, lists: Sequence[Words | None], preset: str | None) -> Result:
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
        finding=_finding(setting.name, labels, test),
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


def _finding(name: str, labels: Sequence[str], test: two_targets.Weat) -> str:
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
