"""One embedding seen through one study in one language: what every word analysis starts from."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress, islice
from typing import Any, TypedDict, Unpack

import numpy as np

from .. import guard
from ..base import (
    WORD,
    Context,
    Holds,
    InputError,
    Progress,
    Result,
    Row,
    deciding,
    joined,
    listed,
    quoted,
    say,
    silent,
    split_words,
)
from ..display import display_name
from ..embeddings import (
    Embedding,
    Key,
    Lookup,
    default_embedding,
    describe,
    is_phrase,
    is_refused,
    missing_best,
    open_named,
    papers_model,
    ready_in,
)
from ..guard import VEIL
from ..study import DEFAULT_STUDY, Instrument, Study, StudyChoice, load_study
from .theming import Judgement, Themes, themes_in

MAX_WORDS = 1_000
MAX_GROUP_WORDS = 200
MAX_WORD_CHARACTERS = 200
COMMON_WORDS = 20_000
RARE_BELOW = 50
LEFT_OUT = say("Left out:")
WORD_COLUMNS = {
    "word": Holds.WORD,
    "missing": Holds.QUOTED,
    "composed": Holds.QUOTED,
    "group": Holds.NAME,
    "target": Holds.NAME,
    "theme": Holds.NAME,
    "themes": Holds.NAME,
    "label": Holds.NAME,
    "conclusion": Holds.NAME,
}
_MOST_CHECKED_FOR_SLIPS = 50
_OWN_GROUPS = ("x", "y", "a", "b")

# A list of words, or one text with commas or spaces between them.
Words = str | Iterable[str]


class Selection(TypedDict, total=False):
    """The keyword arguments that every word analysis takes."""

    embedding: str | None
    language: str | None
    study: StudyChoice
    progress: Progress


@dataclass(frozen=True)
class Group:
    name: str
    lookup: Lookup

    @property
    def label(self) -> str:
        return (
            say("group {letter}", letter=self.name.upper())
            if self.name in _OWN_GROUPS
            else display_name(self.name)
        )

    def notes_on_sharing(self, other: "Group") -> list[str]:
        shared = quoted(m.form for m in other.lookup.matches if m.row in self.lookup.rows)
        labels = {"first": self.label, "second": other.label}
        return (
            [say("In both {first} and {second}: {shared}.", **labels, shared=shared)]
            if shared
            else []
        )


def typed_words(words: Words, what: str, *, most: int = MAX_WORDS) -> list[str]:
    typed = split_words(words) if isinstance(words, str) else [word.strip() for word in words]
    if not typed or not all(typed):
        raise InputError("{what} is empty. Type a word.", what=what)
    if len(typed) > most:
        raise InputError(
            "Give at most {most:,} words at a time, not {n:,}.", most=most, n=len(typed)
        )
    if max(map(len, typed)) > MAX_WORD_CHARACTERS:
        raise InputError(
            "A word can be at most {max_word_characters} characters long.",
            max_word_characters=MAX_WORD_CHARACTERS,
        )
    if any(is_phrase(each) and is_refused(each) for each in typed):
        raise InputError(
            "A phrase is refused: it may be about a minor, and it holds sexual or suggestive "
            "wording. Leave it out."
        )
    return typed


@dataclass(frozen=True)
class Lens:
    name: str
    embedding: Embedding
    study: Study
    language: str
    warnings: tuple[str, ...]

    @property
    def instrument(self) -> Instrument:
        return self.study.instrument(self.language)

    @property
    def selection(self) -> Selection:
        """The arguments that open this lens again."""
        return Selection(embedding=self.name, language=self.language, study=self.study)

    @property
    def description(self) -> str:
        return describe(self.name, self.embedding)

    @property
    def papers_model(self) -> str | None:
        """The paper's name for these vectors, if they are one of its models or a copy of one."""
        return papers_model(self.name, self.embedding)

    def unit(self, rows: Sequence[Key]) -> np.ndarray:
        return self.embedding.unit_vectors(rows)

    def known(self, words: Sequence[str]) -> Lookup:
        """Look words up; if none is known, say so and suggest spellings."""
        lookup = self.embedding.look_up(words)
        if not lookup.matches:
            raise InputError(self._unknown(lookup.missing))
        return lookup

    def group(self, name: str, words: Words | None = None) -> Group:
        """The study's group of that name, or the given words as a group."""
        if words is None:
            if name not in self.instrument.groups:
                choices = ", ".join(self.instrument.groups)
                raise InputError(
                    "The study has no group called “{name}”. Choose from: {choices}.",
                    name=name,
                    choices=choices,
                )
            words = self.instrument.groups[name]
        typed = typed_words(words, say("Group {name}", name=name.upper()), most=MAX_GROUP_WORDS)
        group = Group(name, self.embedding.look_up(typed))
        if len(set(group.lookup.rows)) < 2:
            lacking = quoted(group.lookup.missing, most=10)
            needs = say(
                "Group “{group}” needs at least two different words that {embedding} knows.",
                group=name,
                embedding=self.name,
            )
            unknown = [say("It does not know {lacking}.", lacking=lacking)] if lacking else []
            cure = say("Add words, or choose another embedding.")
            raise InputError(joined([needs, *unknown, cure]))
        return group

    def study_groups(self, target: str | None = None) -> tuple[Group, ...]:
        """Every group of the study, the target first."""
        names = dict.fromkeys([target or self.study.target, *self.instrument.groups])
        return tuple(self.group(name) for name in names)

    @property
    def themes(self) -> Themes:
        return themes_in(self.study, self.language)

    def judged(self, rows: Sequence[Key]) -> list[Judgement]:
        """Only the words' spellings are used, and not their vectors."""
        return self.themes.judge_all(self.embedding.words(rows))

    def themes_of(self, rows: Sequence[Key]) -> list[str | None]:
        """None is no theme. A word is a social problem if its theme is one of the study's."""
        return [each.theme for each in self.judged(rows)]

    @cached_property
    def _veil(self) -> guard.Veil:
        return guard.Veil(
            lambda words: self.unit(self.embedding.look_up(words, subwords=False).rows),
            lambda: self.embedding.unit[:COMMON_WORDS],  # a view that is kept would pin the file
            self.embedding.words,
            exempt=self.study.group_words,
        )

    def word_rows(
        self, rows: Sequence[Key], words: Sequence[str] | None = None, /, **columns: Iterable[Any]
    ) -> list[Row]:
        """A table row per word: the word, the given columns, and whether it is sensitive."""
        words = self.embedding.words(rows) if words is None else words
        whole = self._veil.sensitive(words, self.unit(rows))
        sensitive = [is_so or part for is_so, part in zip(whole, self._in_part(rows), strict=True)]
        table = {"word": words, **columns, "sensitive": sensitive}
        return [
            dict(zip(table, values, strict=True)) for values in zip(*table.values(), strict=True)
        ]

    def _in_part(self, rows: Sequence[Key]) -> list[bool]:
        """Whether each is a phrase with a word whose vector is sensitive: the rest may dilute it.

        The guard's lists have read the phrase already, and know its harmless uses.
        """
        typed = (
            row if isinstance(row, str) and row not in self._studys_words else "" for row in rows
        )
        parts: list[list[str]] = [
            words if len(words := WORD.findall(text)) > 1 else [] for text in typed
        ]
        unlisted = {word for each in parts for word in each if not guard.is_sensitive(word)}
        known = self.embedding.look_up(sorted(unlisted))
        judged = self._veil.sensitive(known.forms, self.unit(known.rows))
        unfit = {match.typed for match in compress(known.matches, judged)}
        return [not unfit.isdisjoint(each) for each in parts]

    def fit_to_show(self, lookup: Lookup) -> list[str]:
        """Words as a sentence may hold them: a finding is never veiled afterwards."""
        rows = self.word_rows(lookup.rows, lookup.forms)
        return [VEIL if row["sensitive"] else row["word"] for row in rows]

    def doubtful(self, typed: Sequence[str]) -> list[str]:
        """Those that are unknown, or may be misspelt or in the wrong script."""
        usable = dict.fromkeys(w for w in typed[:MAX_WORDS] if len(w) <= MAX_WORD_CHARACTERS)
        # An encoder knows every text, and would be set to work on each.
        missing = () if self.embedding.encoder else self.embedding.look_up(usable).missing
        return [word for word in usable if word in missing or self._may_be_a_slip(word)]

    @cached_property
    def _studys_words(self) -> set[str]:
        return {word for own in self.study.languages.values() for word in own.all_words()}

    def _may_be_a_slip(self, word: str) -> bool:
        """A large vocabulary holds misspellings, and a Nepali one words in Latin letters."""
        return self.embedding.may_be_romanised(word) or bool(
            word not in self._studys_words and self.embedding.commoner_spellings(word)
        )

    def spellings(self, word: str) -> list[str]:
        """What may have been meant, in the embedding's own script."""
        likely = self.embedding.commoner_spellings(word) or self.embedding.suggest(word, count=8)
        alike = self.embedding.look_up(likely, subwords=False)
        return [form for form in self.fit_to_show(alike) if form != VEIL][:5]

    def _did_you_mean(self, word: str, *, named: bool) -> list[str]:
        if not (options := ", ".join(f"“{form}”" for form in self.spellings(word))):
            return []
        return [
            say("For “{word}”, did you mean {options}?", word=word, options=options)
            if named
            else say("Did you mean {options}?", options=options)
        ]

    def _unknown(self, missing: Sequence[str]) -> str:
        # Of a phrase, the words that are to blame.
        words = self.embedding.look_up(
            [word for each in missing[:3] for word in each.split()], subwords=False
        ).missing
        named = [*words] != [*missing] or len(words) > 1
        cures = [hint for word in words[:3] for hint in self._did_you_mean(word, named=named)]
        cures = cures or [say("Check the spelling and the language, or choose another embedding.")]
        return joined(
            [
                say(
                    "{name} does not know {missing}.",
                    name=self.name,
                    missing=quoted(missing, most=30),
                ),
                *cures,
            ]
        )

    def composed_in(self, *lookups: Lookup) -> list[str]:
        matches = (match for lookup in lookups for match in lookup.matches)
        return list(dict.fromkeys(m.form for m in matches if self.embedding.is_composed(m)))

    def notes_on(self, *lookups: Lookup) -> list[str]:
        """Name each word that is missing, was found in another form, was composed, or is rare."""
        matches = dict.fromkeys(match for lookup in lookups for match in lookup.matches)
        notes = [
            say("“{typed}” was found as “{form}”.", typed=m.typed, form=m.form)
            for m in matches
            if m.typed != m.form
        ]
        if missing := missing_from(*lookups):
            notes.insert(0, deciding(joined([LEFT_OUT, self._unknown(missing)])))
        typed = (match.typed for match in islice(matches, _MOST_CHECKED_FOR_SLIPS))
        for word in islice(filter(self._may_be_a_slip, typed), 3):
            notes += self._did_you_mean(word, named=True)
        if phrases := [form for form in self.composed_in(*lookups) if is_phrase(form)]:
            notes.append(
                say(
                    "{name} has no vector for {phrases}: each was composed as the mean of its "
                    "words, whatever their order.",
                    name=self.name,
                    phrases=quoted(phrases, most=30),
                )
            )
        if composed := [form for form in self.composed_in(*lookups) if not is_phrase(form)]:
            notes.append(
                say(
                    "{name} has no trained vector for {composed}: each was composed from pieces, "
                    "and is less reliable.",
                    name=self.name,
                    composed=quoted(composed),
                )
            )
        counts = {match.form: self.embedding.count(match) for match in matches}
        if rare := [f"“{word}” ({n})" for word, n in counts.items() if n and n < RARE_BELOW]:
            notes.append(
                say(
                    "Met fewer than {rare_below} times in the text that {name} learned from, and "
                    "so less reliable: {rare}.",
                    rare_below=RARE_BELOW,
                    name=self.name,
                    rare=listed(rare, most=30),
                )
            )
        return notes

    def notes_on_groups(self, *groups: Group) -> list[str]:
        notes = self.notes_on(*(group.lookup for group in groups))
        for group in groups:
            if twice := [word for word, count in Counter(group.lookup.forms).items() if count > 1]:
                notes.append(
                    say(
                        "Listed more than once in {label}, and counted so: {twice}.",
                        label=group.label,
                        twice=quoted(twice),
                    )
                )
        if groups[0].name not in _OWN_GROUPS and self.instrument.groups_caveat:
            notes.append(self.instrument.groups_caveat)
        return notes

    def result(
        self,
        rows: list[Row],
        summary: dict[str, Any],
        *,
        finding: str,
        notes: Iterable[str],
        settings: dict[str, Any],
        columns: Sequence[str] = (),
        holds: Mapping[str, Holds] = {},
    ) -> Result:
        provenance = {
            "embedding": self.name,
            "about": self.description,
            "fingerprint": self.embedding.fingerprint,
            "language": self.language,
            "study": self.study.name,
            "study_fingerprint": self.study.fingerprint,
            "settings": settings,
        }
        all_notes = (*notes, *self.warnings, *self.study.warnings, *self.embedding.caveats)
        declared = {**WORD_COLUMNS, **holds}
        return Result(rows, summary, provenance, finding, all_notes, tuple(columns), declared)


def missing_from(*lookups: Lookup) -> list[str]:
    return list(dict.fromkeys(word for lookup in lookups for word in lookup.missing))


def open_lens(
    embedding: str | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
    *,
    may_download: bool = True,
) -> Lens:
    asked, context = load_study(study), Context(may_download=may_download, progress=progress)
    warnings = []
    if embedding is None:
        language = language or next(iter(asked.languages))
        embedding = default_embedding(language, context)
        if best := missing_best(language, [embedding]):
            warnings.append(
                say(
                    "{embedding} is a stand-in for the paper's model, which is not on this "
                    "computer. `{command} fetch {best}` downloads it.",
                    embedding=embedding,
                    best=best,
                )
            )
    opened = open_named(embedding, context)
    if language not in (None, opened.language):
        warnings.append(
            say(
                "{embedding} holds “{own}” words, not “{asked}” ones.",
                embedding=embedding,
                own=opened.language,
                asked=language,
            )
        )
    return _shared(embedding, opened, asked, language or opened.language, tuple(warnings))


# A lens keeps what it has worked out, so every visitor gets the same one.
_shared = lru_cache(maxsize=16)(Lens)


def lens_that_knows(word: str, **selection: Unpack[Selection]) -> Lens:
    """The chosen one if it does, else another that is ready: a page may show several."""
    chosen = open_lens(**selection)
    names = [name for language in chosen.study.languages for name in ready_in(language)]
    lenses = (open_lens(name, study=chosen.study) for name in [chosen.name, *names])
    return next((each for each in lenses if each.embedding.find(word, subwords=False)), chosen)
