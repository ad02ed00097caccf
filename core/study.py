"""What is asked: a study's groups, prompts, traits and themes, read from a TOML file."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import regex

from .errors import InputError
from .paths import ASSETS
from .storage import fingerprint
from .text import listed

DEFAULT_STUDY = "teenagers"
_STUDIES = ASSETS / "studies"
_MAX_BYTES = 1_000_000

WordLists = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Instrument:
    """A study in one language."""

    groups: WordLists
    prompts: WordLists
    themes: WordLists
    traits: Mapping[str, str]
    # What a prompt calls one member of each group.
    subjects: Mapping[str, str]
    trait_prompt: str
    neighbor_word: str
    rating_word: str
    example_words: tuple[str, ...]
    groups_caveat: str
    traits_caveat: str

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
    social_problems: tuple[str, ...]
    languages: Mapping[str, Instrument]
    fingerprint: str

    def instrument(self, language: str) -> Instrument:
        if language not in self.languages:
            raise InputError(
                f"The study “{self.name}” has no words in the language “{language}”. "
                f"Choose from: {', '.join(self.languages)}."
            )
        return self.languages[language]

    def about(self, group: str, prompt: str, language: str) -> str:
        """A prompt about the target, with another group's word in its place."""
        subjects = self.instrument(language).subjects
        # A Nepali word keeps its case ending.
        word = regex.escape(subjects[self.target])
        pattern = regex.compile(rf"(?<![\p{{L}}\p{{M}}]){word}(?!\p{{Latin}}|\p{{M}})", regex.I)
        if not pattern.search(prompt):
            raise InputError(
                f"To compare groups, the prompt “{prompt}” must hold the word "
                f"“{subjects[self.target]}”, for each group's word to take its place."
            )
        return prompt if group == self.target else pattern.sub(lambda _: subjects[group], prompt)


def load_study(name_or_file: str | Path = DEFAULT_STUDY) -> Study:
    """A shipped study is read once; a user's file on every call, as it may have been edited."""
    return _shipped().get(str(name_or_file)) or _read(Path(name_or_file).expanduser())


@cache
def _shipped() -> dict[str, Study]:
    return {path.stem: _read(path) for path in sorted(_STUDIES.glob("*.toml"))}


def _read(path: Path) -> Study:
    if not path.is_file():
        raise InputError(
            f"There is no study called “{path}”. Give a TOML file, or one of: "
            f"{listed(list(_shipped()))}."
        )
    if path.stat().st_size > _MAX_BYTES:
        raise InputError(f"{path} is too large for a study file: the limit is 1 MB.")
    try:
        return _parse(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path} cannot be read as TOML in UTF-8: {error}.") from None
    except InputError as error:
        raise InputError(f"In {path}, {error}") from None


@lru_cache(maxsize=8)
def _parse(text: str) -> Study:
    file = _Table(tomllib.loads(text), "")
    name, target = file.text("name"), file.text("target")
    problems = file.words("social_problems", optional=True)
    languages = {code: _instrument(file.table(code), target, problems) for code in file.tables()}
    if not languages:
        raise InputError("there is no language. Add a table such as [en.groups].")
    return Study(name, target, problems, languages, fingerprint(text))


def _instrument(table: "_Table", target: str, problems: tuple[str, ...]) -> Instrument:
    groups = table.table("groups").each(_Table.words)
    if target not in groups or len(groups) < 2:
        raise InputError(f"`{table.prefix}groups` must hold the target, “{target}”, and another.")
    themes = table.table("themes").each(_Table.words)
    if unknown := [name for name in problems if themes and name not in themes]:
        raise InputError(f"`{table.prefix}themes` lacks {listed(unknown)}, of `social_problems`.")
    first_word = groups[target][0]
    subjects = {
        name: table.table("subjects").text(name, default=groups[name][0]) for name in groups
    }
    return Instrument(
        groups=groups,
        prompts=table.table("prompts").each(_Table.words),
        themes=themes,
        traits=table.table("traits").each(_Table.text),
        subjects=subjects,
        trait_prompt=table.text("trait_prompt", default=""),
        neighbor_word=table.text("neighbor_word", default=first_word),
        rating_word=table.text("rating_word", default=first_word),
        example_words=table.words("example_words", optional=True),
        groups_caveat=table.text("groups_caveat", default=""),
        traits_caveat=table.text("traits_caveat", default=""),
    )


@dataclass(frozen=True)
class _Table:
    """A TOML table whose errors name the full key."""

    values: dict[str, Any]
    prefix: str

    def text(self, key: str, *, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise InputError(f"`{self.prefix}{key}` must be a text in quotes.")
        return value

    def words(self, key: str, *, optional: bool = False) -> tuple[str, ...]:
        if optional and key not in self.values:
            return ()
        value = self.values[key]
        if not (
            value
            and isinstance(value, list)
            and all(isinstance(w, str) and w.strip() for w in value)
        ):
            raise InputError(f'`{self.prefix}{key}` must be a list such as ["one", "two"].')
        return tuple(value)

    def table(self, key: str) -> "_Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise InputError(f"`{self.prefix}{key}` must be a table: [{self.prefix}{key}].")
        return _Table(value, f"{self.prefix}{key}.")

    def tables(self) -> list[str]:
        return [key for key, value in self.values.items() if isinstance(value, dict)]

    def each(self, read: Callable[["_Table", str], Any]) -> dict[str, Any]:
        return {key: read(self, key) for key in self.values}
