"""A study's TOML file, with errors that name the key and the cure. See docs/studies.md."""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import tomli_w

from ..base import ASSETS, InputError, fold, listed, say
from ..files import fingerprint
from ..guard import must_withhold
from .kinds import WORD_KINDS
from .model import TEMPLATE_KINDS, Code, Instrument, Study, WordLists

FORMAT_VERSION = 1
STUDIES, DEFAULT_STUDY = ASSETS / "studies", "teenagers"
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 3, 200
_STUDY_KEYS = ("format_version", "name", "target", "people", "social_problems", "theme_kinds")
_LANGUAGE_KEYS = tuple(Instrument.__dataclass_fields__)


@lru_cache(maxsize=32)
def parse(text: str) -> Study:
    try:
        given = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            "the text cannot be read as TOML: {error}. Mend that line.", error=error
        ) from None
    file = _Table(_with_default_themes(given), "")
    if file.values.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(
            "`format_version` is not {format_version}. Upgrade teenlens to open it.",
            format_version=FORMAT_VERSION,
        )
    tables = [key for key, value in file.values.items() if isinstance(value, dict)]
    tables = [key for key in tables if key not in _STUDY_KEYS]
    if misplaced := [key for key in tables if key in _LANGUAGE_KEYS]:
        raise InputError(
            "`{misplaced}` needs its language: write [en.{misplaced}].", misplaced=misplaced[0]
        )
    file.check_keys([*_STUDY_KEYS, *tables])
    name, target = file.text("name"), file.text("target")
    problems = file.words("social_problems", optional=True)
    languages = {
        language: _instrument(file.table(language), target, problems) for language in tables
    }
    if not languages:
        raise InputError("there is no language. Add a table such as [en.groups].")
    people = file.text("people", default=say("the {name} group", name=target.replace("_", " ")))
    kinds = _theme_kinds(file.table("theme_kinds"), languages)
    ignored = [
        say("The study's key `{key}` means nothing, and was ignored.", key=key)
        for key in file.unknown
    ]
    return Study(
        name,
        target,
        people,
        problems,
        languages,
        fingerprint(text if file.values is given else written(file.values)),
        file.values,
        tuple(ignored),
        theme_kinds=kinds,
    )


def _with_default_themes(given: dict[str, Any]) -> dict[str, Any]:
    """A study with no themes takes the default study's, unless it has `social_problems = []`."""
    languages = [key for key, value in given.items() if isinstance(value, dict)]
    if "theme_kinds" in given or any(given[each].get("themes") for each in languages):
        return given
    default = tomllib.loads((STUDIES / f"{DEFAULT_STUDY}.toml").read_text(encoding="utf-8"))
    themed = {
        each: given[each] | {"themes": default[each]["themes"]}
        for each in languages
        if each in default
    }
    problems = given.get("social_problems", default["social_problems"])
    are_known = isinstance(problems, list) and all(p in [*default["theme_kinds"]] for p in problems)
    if not (themed and problems and are_known):
        return given
    return given | {"social_problems": problems, "theme_kinds": default["theme_kinds"]} | themed


def written(tables: Mapping[str, Any]) -> str:
    return tomli_w.dumps({"format_version": FORMAT_VERSION, **tables})


def _instrument(table: "_Table", target: str, problems: tuple[str, ...]) -> Instrument:
    table.check_keys(_LANGUAGE_KEYS)
    groups = table.table("groups").each(_Table.words)
    if target not in groups or len(groups) < 2:
        raise InputError(
            "`{prefix}groups` must hold the target, “{target}”, and another. It holds {groups}: "
            "add a group, or change `target`.",
            prefix=table.prefix,
            target=target,
            groups=listed(list(groups)) or "nothing",
        )
    themes = table.table("themes").each(_Table.words)
    if unknown := [name for name in problems if themes and name not in themes]:
        raise InputError(
            "`{prefix}themes` lacks {unknown}, of `social_problems`. Add it to the one, or take it "
            "out of the other.",
            prefix=table.prefix,
            unknown=listed(unknown),
        )
    word_themes = table.table("word_themes").each(_Table.text)
    for word, theme in word_themes.items():
        if theme:
            _require_among(f"{table.prefix}word_themes.{word}", theme, themes, "theme")
    subjects = table.table("subjects").each(_Table.text)
    for group in subjects:
        _require_among(f"{table.prefix}subjects.{group}", group, groups, "group")
    if len(axis := table.words("example_axis", optional=True)) not in (0, 2):
        raise InputError(
            '`{prefix}example_axis` must be two ends, as ["girl", "boy"].', prefix=table.prefix
        )
    templates = table.table("templates").each(_Table.words)
    for kind in templates:
        _require_among(f"{table.prefix}templates.{kind}", kind, TEMPLATE_KINDS, "kind")
    forms = table.table("forms").each(lambda each, group: each.table(group).each(_Table.text))
    table.unknown.extend(f"{table.prefix}forms.{group}" for group in forms if group not in groups)
    first_word = groups[target][0]
    return Instrument(
        groups=groups,
        prompts=table.table("prompts").each(_Table.words),
        themes=themes,
        word_themes=word_themes,
        traits=table.table("traits").each(_Table.text),
        codes=tuple(table.table("codes").each(_code).values()),
        subjects={name: subjects.get(name) or words[0] for name, words in groups.items()},
        trait_prompt=table.text("trait_prompt", default=""),
        neighbor_word=table.text("neighbor_word", default=first_word),
        rating_word=table.text("rating_word", default=first_word),
        example_words=table.words("example_words", optional=True),
        example_axis=axis,
        groups_caveat=table.text("groups_caveat", default=""),
        traits_caveat=table.text("traits_caveat", default=""),
        templates=templates,
        forms=forms,
    )


def _theme_kinds(table: "_Table", languages: Mapping[str, Instrument]) -> WordLists:
    themes = {name: None for own in languages.values() for name in own.themes}
    kinds = {theme: table.words(theme, optional=True) for theme in table.values}
    taken: dict[str, str] = {}
    for theme, own in kinds.items():
        _require_among(key := f"{table.prefix}{theme}", theme, themes, "theme")
        for kind in own:
            _require_among(key, kind, WORD_KINDS, "kind")
            if taken.setdefault(kind, theme) != theme:
                raise InputError(
                    "`{key}`: the kind “{kind}” is already in the theme “{theme}”. Keep it in one.",
                    key=key,
                    kind=kind,
                    theme=taken[kind],
                )
    return kinds


def _code(codes: "_Table", name: str) -> Code:
    table = codes.table(name)
    table.check_keys(("definition", "examples", "counterexamples", "social_problem"))
    key, examples = table.prefix.rstrip("."), table.words("examples")
    others = table.words("counterexamples", optional=True)
    if not re.fullmatch("[a-z][a-z0-9_]{1,39}", name):
        raise InputError(
            "`{key}`: name a code with 2 to 40 lower-case letters, digits and _.", key=key
        )
    if len(examples) < _FEWEST_EXAMPLES or len(examples + others) > _MOST_EXAMPLES:
        raise InputError(
            "`{key}` needs {fewest} to {most} examples.",
            key=key,
            fewest=_FEWEST_EXAMPLES,
            most=_MOST_EXAMPLES,
        )
    if not isinstance(is_problem := table.values.get("social_problem", True), bool):
        raise InputError("`{key}.social_problem` must be true or false.", key=key)
    code = Code(name, table.text("definition"), examples, others, is_problem)
    for text in (code.definition, *examples, *others):
        if not fold(text).strip():
            raise InputError("`{key}` has a definition or an example with no word in it.", key=key)
        if must_withhold(text, ""):
            raise InputError(
                "`{key}` holds wording that may be sexual and about a minor. Take it out.", key=key
            )
    return code


def _require_among(key: str, name: str, known: Collection[str], kind: str) -> None:
    if name not in known:
        raise InputError(
            "`{key}`: there is no {kind} “{name}”. Choose from: {known}.",
            key=key,
            kind=kind,
            name=name,
            known=", ".join(known),
        )


@dataclass(frozen=True)
class _Table:
    """A TOML table whose errors name the full key."""

    values: dict[str, Any]
    prefix: str
    # Shared by all the tables of a file.
    unknown: list[str] = field(default_factory=list)

    def check_keys(self, known: tuple[str, ...] | list[str]) -> None:
        """A slip of a key that is absent is an error. Any other stranger may be someone's note."""
        absent = [key for key in known if key not in self.values]
        for key in self.values:
            if key not in known:
                if meant := get_close_matches(key.lower(), absent, 1, cutoff=0.8):
                    raise InputError(
                        "`{prefix}{key}` is no key. Write `{meant}`.",
                        prefix=self.prefix,
                        key=key,
                        meant=meant[0],
                    )
                self.unknown.append(f"{self.prefix}{key}")

    def text(self, key: str, *, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise InputError(
                '`{prefix}{key}` must be a text in quotes: {key} = "…".',
                prefix=self.prefix,
                key=key,
            )
        return value

    def words(self, key: str, *, optional: bool = False) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not (
            (value or optional)
            and isinstance(value, list)
            and all(isinstance(w, str) and w.strip() for w in value)
        ):
            raise InputError(
                '`{prefix}{key}` must be a list such as ["one", "two"].',
                prefix=self.prefix,
                key=key,
            )
        return tuple(value)

    def table(self, key: str) -> "_Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise InputError(
                "`{prefix}{key}` must be a table: [{prefix}{key}].", prefix=self.prefix, key=key
            )
        return _Table(value, f"{self.prefix}{key}.", self.unknown)

    def each(self, read: Callable[["_Table", str], Any]) -> dict[str, Any]:
        return {key: read(self, key) for key in self.values}
