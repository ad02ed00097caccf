"""Words as the rows of a result, each marked if it is sensitive."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from .. import guard
from ..base import WORD, Holds, Result, Row, records
from ..embeddings import Key, Lookup
from .lens import COMMON_WORDS, Lens, WordGroup

WORD_COLUMNS = {
    "word": Holds.WORD,
    **dict.fromkeys(["missing", "composed"], Holds.QUOTED),
    **dict.fromkeys(["group", "target", "theme", "themes", "label", "conclusion"], Holds.NAME),
}


class Word(NamedTuple):
    word: str
    sensitive: bool


@lru_cache(maxsize=16)
def _veil(lens: Lens) -> guard.Veil:
    return guard.Veil(
        lambda words: lens.unit(lens.embedding.look_up(words, subwords=False).rows),
        lambda: lens.embedding.unit[:COMMON_WORDS],  # a view that is kept would pin the file
        lens.embedding.words,
        exempt=lens.study.group_words,
    )


def _sensitive_in_part(lens: Lens, rows: Sequence[Key]) -> list[bool]:
    """Whether each is a phrase with a word whose vector is sensitive: the rest may dilute it.

    The guard's lists have read the phrase already, and know its harmless uses.
    """
    typed = (row if isinstance(row, str) and row not in lens.studys_words else "" for row in rows)
    parts: list[list[str]] = [words if len(words) > 1 else [] for words in map(WORD.findall, typed)]
    unlisted = {word for each in parts for word in each if not guard.is_sensitive(word)}
    known = lens.embedding.look_up(sorted(unlisted))
    judged = _veil(lens).sensitive(known.forms, lens.unit(known.rows))
    unfit = {match.typed for match in compress(known.matches, judged)}
    return [not unfit.isdisjoint(each) for each in parts]


def marked_words(lens: Lens, rows: Sequence[Key], words: Sequence[str] | None = None) -> list[Word]:
    words = lens.embedding.words(rows) if words is None else words
    whole, in_part = _veil(lens).sensitive(words, lens.unit(rows)), _sensitive_in_part(lens, rows)
    return [Word(w, one or other) for w, one, other in zip(words, whole, in_part, strict=True)]


def word_rows(
    lens: Lens, rows: Sequence[Key], words: Sequence[str] | None = None, /, **columns: Iterable[Any]
) -> list[Row]:
    """A row for each word: the word, the given columns, and whether it is sensitive."""
    return [
        {"word": word, **dict(zip(columns, values, strict=True)), "sensitive": sensitive}
        for (word, sensitive), *values in zip(
            marked_words(lens, rows, words), *columns.values(), strict=True
        )
    ]


def group_rows(lens: Lens, groups: Mapping[str, WordGroup], **columns: Iterable[Any]) -> list[Row]:
    """The words of several groups, which are given under their labels."""
    members = [(label, match) for label, each in groups.items() for match in each.lookup.matches]
    labels, matches = zip(*members, strict=True)
    rows, forms = [match.row for match in matches], [match.form for match in matches]
    return word_rows(lens, rows, forms, group=labels, **columns)


def fit_words(table: Iterable[Row]) -> list[str]:
    return [word for word, sensitive in records(table, Word) if not sensitive]


def fit_to_show(lens: Lens, lookup: Lookup) -> list[str]:
    """Words as a sentence may hold them: a finding is never veiled afterwards."""
    words = marked_words(lens, lookup.rows, lookup.forms)
    return [guard.VEIL if sensitive else word for word, sensitive in words]


def word_result(
    lens: Lens,
    rows: list[Row],
    summary: Row,
    *,
    finding: str = "",
    notes: Iterable[str] = (),
    settings: Row | None = None,
    columns: Sequence[str] = (),
    holds: Mapping[str, Holds] = {},
) -> Result:
    provenance = {
        "embedding": lens.name,
        "about": lens.description,
        "fingerprint": lens.embedding.fingerprint,
        "language": lens.language,
        "study": lens.study.name,
        "study_fingerprint": lens.study.fingerprint,
        "settings": settings or {},
    }
    all_notes = (*notes, *lens.warnings, *lens.study.warnings, *lens.embedding.caveats)
    declared = {**WORD_COLUMNS, **holds}
    return Result(rows, summary, provenance, finding, all_notes, tuple(columns), declared)
