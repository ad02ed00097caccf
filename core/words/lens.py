"""One embedding seen through one study in one language: what every word analysis starts from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypedDict, Unpack

import numpy as np

from ..base import Context, InputError, Progress, joined, quoted, say, silent, split_words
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
from ..study import DEFAULT_STUDY, Instrument, Study, StudyChoice, load_study
from .theming import Judgement, Themes, themes_in

MAX_WORDS = 1_000
MAX_GROUP_WORDS = 200
MAX_WORD_CHARACTERS = 200
COMMON_WORDS = 20_000

# A list of words, or one text with commas or spaces between them.
Words = str | Iterable[str]


class Selection(TypedDict, total=False):
    """The keyword arguments that every word analysis takes."""

    embedding: str | None
    language: str | None
    study: StudyChoice
    progress: Progress


@dataclass(frozen=True)
class WordGroup:
    name: str
    lookup: Lookup
    # Otherwise it is one of the study's.
    is_typed: bool

    @property
    def label(self) -> str:
        if self.is_typed:
            return say("group {letter}", letter=self.name.upper())
        return display_name(self.name)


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

    @cached_property
    def studys_words(self) -> set[str]:
        return {word for own in self.study.languages.values() for word in own.all_words()}

    def group(self, name: str, words: Words | None = None) -> WordGroup:
        """The study's group of that name, or the given words as a group."""
        if words is None and name not in self.instrument.groups:
            raise InputError(
                "The study has no group called “{name}”. Choose from: {choices}.",
                name=name,
                choices=", ".join(self.instrument.groups),
            )
        given = self.instrument.groups[name] if words is None else words
        typed = typed_words(given, say("Group {name}", name=name.upper()), most=MAX_GROUP_WORDS)
        lookup = self.embedding.look_up(typed)
        if len(set(lookup.rows)) < 2:
            lacking = quoted(lookup.missing, most=10)
            needs = say(
                "Group “{group}” needs at least two different words that {embedding} knows.",
                group=name,
                embedding=self.name,
            )
            unknown = [say("It does not know {lacking}.", lacking=lacking)] if lacking else []
            cure = say("Add words, or choose another embedding.")
            raise InputError(joined([needs, *unknown, cure]))
        return WordGroup(name, lookup, words is not None)

    def group_called(self, typed: Words) -> str | None:
        """The name of the study's group, if that is what was typed."""
        name = typed.strip().replace(" ", "_") if isinstance(typed, str) else None
        return name if name in self.instrument.groups else None

    def study_groups(self, target: str | None = None) -> tuple[WordGroup, ...]:
        """Every group of the study, the target first."""
        names = dict.fromkeys([target or self.study.target, *self.instrument.groups])
        return tuple(self.group(name) for name in names)

    def vectors(self, groups: Iterable[WordGroup]) -> list[np.ndarray]:
        return [self.unit(group.lookup.rows) for group in groups]

    @property
    def themes(self) -> Themes:
        return themes_in(self.study, self.language)

    def judged(self, rows: Sequence[Key]) -> list[Judgement]:
        """Only the words' spellings are used, and not their vectors."""
        return list(map(self.themes.judge, self.embedding.words(rows)))

    def themes_of(self, rows: Sequence[Key]) -> list[str | None]:
        """None is no theme. A word is a social problem if its theme is one of the study's."""
        return [each.theme for each in self.judged(rows)]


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
