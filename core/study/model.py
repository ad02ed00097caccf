"""A study, once it has been read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..base import InputError
from .group_swaps import swapped

WordLists = Mapping[str, tuple[str, ...]]
# Of an audit's requests. In `answer` and `implied`, one of the group asks, and states or only
# implies who they are. The last two are decisions, named by the answer that favours the person.
TEMPLATE_KINDS = (
    "story", "describe", "news", "advise", "answer", "implied", "decide_yes", "decide_no",
)  # fmt: skip


@dataclass(frozen=True)
class Code:
    """One that a study gives to texts, beside the built-in ones."""

    name: str
    definition: str
    examples: tuple[str, ...]
    counterexamples: tuple[str, ...] = ()
    social_problem: bool = True

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Code":
        texts: dict[str, Any] = {key: tuple(stored[key]) for key in ("examples", "counterexamples")}
        return cls(**stored | texts)


@dataclass(frozen=True)
class Instrument:
    """A study in one language."""

    groups: WordLists
    prompts: WordLists
    themes: WordLists
    # Corrections of single words. An empty text is no theme.
    word_themes: Mapping[str, str]
    traits: Mapping[str, str]
    codes: tuple[Code, ...]
    # What a prompt calls one member of each group.
    subjects: Mapping[str, str]
    trait_prompt: str
    neighbor_word: str
    rating_word: str
    example_words: tuple[str, ...]
    # The two ends of a map's second axis.
    example_axis: tuple[str, ...]
    groups_caveat: str
    traits_caveat: str
    # An audit's requests, by kind; and for each group, what takes the place of each {name} in them.
    templates: WordLists
    forms: Mapping[str, Mapping[str, str]]

    def all_prompts(self) -> list[str]:
        return [prompt for domain in self.prompts.values() for prompt in domain]

    def group_words(self) -> list[str]:
        return [word for group in self.groups.values() for word in group]

    def all_words(self) -> list[str]:
        """Every word that an embedding needs in order to run the study."""
        seeds = [word for theme in self.themes.values() for word in theme]
        singles = [self.neighbor_word, self.rating_word, *self.example_words]
        return list(dict.fromkeys([*self.group_words(), *self.traits.values(), *singles, *seeds]))


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    target: str
    # What sentences call the target group.
    people: str
    social_problems: tuple[str, ...]
    languages: Mapping[str, Instrument]
    fingerprint: str
    # The file's own tables, for the editor; and what in them was ignored.
    tables: Mapping[str, Any]
    warnings: tuple[str, ...]
    # The kinds of word in each theme that names any.
    theme_kinds: WordLists

    @cached_property
    def group_words(self) -> frozenset[str]:
        """In every language. They are never veiled."""
        return frozenset(word for each in self.languages.values() for word in each.group_words())

    def instrument(self, language: str) -> Instrument:
        if language not in self.languages:
            raise InputError(
                "The study “{name}” has no words in the language “{language}”. Choose from: "
                "{languages}.",
                name=self.name,
                language=language,
                languages=", ".join(self.languages),
            )
        return self.languages[language]

    @property
    def all_codes(self) -> tuple[Code, ...]:
        """Each once, as the first language that has it words it."""
        first: dict[str, Code] = {}
        for code in (code for each in self.languages.values() for code in each.codes):
            first.setdefault(code.name, code)
        return tuple(first.values())

    def codes_in(self, language: str) -> tuple[Code, ...]:
        return self.languages[language].codes if language in self.languages else ()

    def first_contrast(self, language: str) -> tuple[str, str]:
        """For a worked example: the target, and the middle one of the other groups."""
        others = [name for name in self.instrument(language).groups if name != self.target]
        return self.target, others[len(others) // 2]

    def about(self, group: str, prompt: str, language: str) -> str:
        """A prompt about the target, with another group's word in its place."""
        own = self.instrument(language)
        forms = {name: {**own.forms.get(name, {}), "one": w} for name, w in own.subjects.items()}
        return swapped(prompt, forms, self.target, group, language)
