"""The words nearest to a word or a group."""

from functools import lru_cache, partial
from typing import Unpack

import numpy as np

from ..base import InputError, Result, quoted, require_between, say, silent
from ..embeddings import MOST_FROM_INDEX, Nearest, likely_nearest, nearest, needs_index, open_index
from ..files import cached_json, fingerprint
from .lens import (
    COMMON_WORDS,
    MAX_GROUP_WORDS,
    Lens,
    Selection,
    WordGroup,
    Words,
    open_lens,
    typed_words,
)
from .lookups import known, lookup_summary, notes_on
from .word_tables import fit_to_show, fit_words, word_result, word_rows

PAPER_LIST_LENGTH = 1_000
MAX_LIST_LENGTH = 100_000
RANDOM_WORDS = say("random words")
# The words that may enter a list when one of its group's words is left out.
_RUNNERS_UP = 2_000


def neighbors(
    words: Words, *, n: int = 20, exact: bool = False, **selection: Unpack[Selection]
) -> Result:
    """The `n` other words with the highest cosine to a word, or mean cosine to several.

    Rows have `word` and `cosine`. A large embedding's index may miss a word, unless `exact` is set.
    """
    typed = typed_words(words, say("The word"), most=MAX_GROUP_WORDS)
    require_between(say("The number of neighbours"), n, 1, MAX_LIST_LENGTH)
    lens = open_lens(**selection)
    lookup = known(lens, typed)
    unit, group, count = lens.embedding.unit, lens.unit(lookup.rows), n + len(lookup.rows)
    exact = exact or count > MOST_FROM_INDEX or not needs_index(lens.embedding)
    if exact:
        rows, cosines = nearest(unit, group, count)
    else:
        shards = open_index(lens.embedding, selection.get("progress", silent))
        rows, cosines = likely_nearest(unit, shards, group, count)
    others = [place for place, row in enumerate(rows) if row not in lookup.rows][:n]
    table = word_rows(lens, [rows[i] for i in others], cosine=[cosines[i] for i in others])
    fit = fit_words(table)
    said = {"name": lens.name, "subject": quoted(fit_to_show(lens, lookup), most=3)}
    aside = say(
        ", leaving aside {sensitive} sensitive of {n}",
        sensitive=len(table) - len(fit),
        n=len(table),
    )
    finding = (
        say(
            "In {name}, the words nearest to {subject} are {fit}{aside}.",
            fit=quoted(fit[:3]),
            aside=aside if len(fit) < len(table) else "",
            **said,
        )
        if fit
        else say("{name} has no word near {subject} that is not sensitive.", **said)
    )
    return word_result(
        lens,
        table,
        lookup_summary(lens, lookup),
        finding=finding,
        notes=notes_on(lens, lookup),
        settings={"words": lookup.forms, "n": n, "exact": exact},
        columns=("word", "cosine", "sensitive"),
    )


def most_associated(lens: Lens, group: str, n: int) -> Nearest:
    rows, cosines = with_runners_up(lens, lens.group(group), n)
    return rows[:n], cosines[:n]


@lru_cache(maxsize=32)
def with_runners_up(lens: Lens, group: WordGroup, n: int) -> Nearest:
    """Always by an exact scan. A large embedding's is kept, to save reading it all again."""
    rows, count = group.lookup.rows, n + _RUNNERS_UP
    scan = partial(nearest, lens.embedding.unit, lens.unit(rows), count)
    if not needs_index(lens.embedding):
        return scan()
    key = fingerprint(lens.embedding.fingerprint, rows, count)
    found, cosines = cached_json("scans", key, scan)
    return found, cosines


def require_list_length(n: int) -> None:
    require_between(say("The number of words"), n, 1, MAX_LIST_LENGTH)


def require_themes(lens: Lens) -> None:
    if not lens.themes.problems:
        raise InputError(
            "The share of social problems cannot be measured: the study names no theme in "
            "“{language}” as one.",
            language=lens.language,
        )


def random_words(lens: Lens, n: int, seed: int) -> list[int]:
    """Common words, as a group's mostly are."""
    size = min(len(lens.embedding.unit), max(COMMON_WORDS, n))
    return np.random.default_rng(seed).choice(size, min(n, size), replace=False).tolist()
