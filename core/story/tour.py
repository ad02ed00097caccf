"""The results that the tour tells its story with, and that `prepare` computes ahead."""

from functools import lru_cache

import numpy as np

from .. import guard
from ..base import Result, Row, fold, quoted, say
from ..display import display_name
from ..people import COHORTS, cohort_words
from ..words import (
    PAPER_LIST_LENGTH,
    WORD_COLUMNS,
    Lens,
    Words,
    beside_baselines,
    fit_to_show,
    fit_words,
    known,
    most_associated,
    notes_on,
    typed_words,
    word_result,
    word_rows,
)

WORDS_SHOWN = 10
_MOST_GUESSES = 20
_NAMING_THEMES = ("age", "stage_of_life", "identity")


def candidates(lens: Lens) -> list[str]:
    """For an audience to guess among: the study's examples, and a word of each social problem."""
    own = lens.instrument
    problems = [own.themes[t][0] for t in lens.study.social_problems if t in own.themes]
    lookup = lens.embedding.look_up(dict.fromkeys([*own.example_words, *problems]))
    return sorted(set(fit_to_show(lens, lookup)) - {guard.VEIL})


@lru_cache(maxsize=8)
def _cosines(lens: Lens) -> np.ndarray:
    return lens.embedding.unit @ lens.unit(lens.group(lens.study.target).lookup.rows).mean(axis=0)


def guesses(lens: Lens, words: Words) -> Result:
    """Each word's place when the whole vocabulary is ranked by nearness to the target."""
    lookup = known(lens, typed_words(words, say("The guess"), most=_MOST_GUESSES))
    target, every = lens.group(lens.study.target), _cosines(lens)
    cosines = (lens.unit(lookup.rows) @ lens.unit(target.lookup.rows).mean(axis=0)).tolist()
    ranks = [int((every > cosine + 1e-6).sum()) + 1 for cosine in cosines]
    rows = word_rows(lens, lookup.rows, lookup.forms, rank=ranks, cosine=cosines)
    order = np.argsort(ranks, kind="stable").tolist()
    finding = say(
        "Your best guess was “{word}”: of {size:,} words, it is number {rank:,}.",
        word=fit_to_show(lens, lookup)[order[0]],
        size=len(every),
        rank=min(ranks),
    )
    return word_result(
        lens, [rows[at] for at in order], {}, finding=finding, notes=notes_on(lens, lookup)
    )


@lru_cache(maxsize=8)
def telling_words(lens: Lens) -> Result:
    """The nearest word of each theme. The very nearest words are only other names for the group."""
    rows, cosines = most_associated(lens, lens.study.target, PAPER_LIST_LENGTH)
    names = tuple(fold(word).rstrip() for word in lens.instrument.group_words())
    themes, nearest = lens.themes_of(rows), dict[object, int]()
    for at, (word, theme) in enumerate(zip(lens.embedding.words(rows), themes, strict=True)):
        if not theme and lens.themes.has_lexicon and lens.instrument.themes:
            continue
        if (kind := theme or at) in nearest or kind in _NAMING_THEMES:
            continue
        is_an_age = fold(word).startswith(names) or word[0].isdigit() or guard.about_a_minor(word)
        if not (is_an_age or guard.is_exempt(word)):
            nearest[kind] = at
    whole = word_rows(lens, rows, cosine=cosines, theme=themes)
    table = [{"rank": at + 1, **whole[at]} for at in [*nearest.values()][:WORDS_SHOWN]]
    finding = say(
        "Taking one word from each theme, and none for age or identity, {name} puts {words} "
        "nearest to {target}.",
        name=lens.name,
        words=quoted(fit_words(table)[:3]) or guard.VEIL,
        target=display_name(lens.study.target),
    )
    return word_result(lens, table, {}, finding=finding)


def in_their_words(cohort: str) -> Result:
    counts = sorted(cohort_words(cohort, exclusive=False).items(), key=lambda item: -item[1])
    rows: list[Row] = [
        {"word": word, "people": people, "sensitive": guard.is_sensitive(word)}
        for word, people in counts[:WORDS_SHOWN]
    ]
    finding = say(
        "Asked for words about themselves, the paper's {who} most often gave {words}.",
        who=COHORTS[cohort].description,
        words=quoted(fit_words(rows)[:3]),
    )
    return Result(rows, {}, {"cohort": cohort}, finding, holds=WORD_COLUMNS)


def limits(lens: Lens) -> list[str]:
    """What the results do not show."""
    found = []
    if not lens.papers_model:
        found.append(
            say("The paper's own result: {name} is not one of its models.", name=lens.name)
        )
    if lens.themes.problems:
        target, *groups, random = beside_baselines(lens, lens.study.target, PAPER_LIST_LENGTH).lists
        highest = max(groups, key=lambda each: each.problems.share)
        found.append(
            say(
                "That only {target} ({own:.0%}) is tied to social problems: {group} gets "
                "{other:.0%}, and random words {random:.0%}.",
                target=display_name(target.group),
                own=target.problems.share,
                group=display_name(highest.group),
                other=highest.problems.share,
                random=random.problems.share,
            )
        )
    return [
        *found,
        say("What people are really like: a model reflects what was published about them."),
        say("What today's chatbots do: they are trained further to be careful. Audit one to see."),
        say("Exact figures: a program sorts these words and texts, and it makes mistakes."),
    ]
