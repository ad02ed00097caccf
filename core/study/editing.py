"""Changed copies of a study. Each goes through the file format, and so through its checks."""

import re
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from ..base import ASSETS, ENGLISH, InputError, fold
from ..guard import is_romantic
from .file_format import parse, written
from .model import Study
from .shelf import study_names

_ABOUT_THE_TARGET = ("neighbor_word", "rating_word")


def _checked(tables: Mapping[str, Any], languages: Iterable[str]) -> Study:
    left = {name for each in languages for name in tables[each].get("themes", {})}
    kinds = {k: v for k, v in tables.get("theme_kinds", {}).items() if k in left}
    rest = {key: value for key, value in tables.items() if key != "theme_kinds"}
    try:
        return parse(written(rest | ({"theme_kinds": kinds} if kinds else {})))
    except InputError as error:
        raise InputError("In this study, {error}", error=error) from None


def edited(study: Study, language: str, *, top: Mapping[str, Any] = {}, **tables: Any) -> Study:
    """With other top-level keys, and other keys under one language."""
    own = {**study.tables.get(language, {}), **tables}
    groups, themes = own.get("groups", {}), own.get("themes", {})
    # What names a group or a theme that is gone goes with it.
    for key in ("subjects", "forms"):
        own[key] = {k: v for k, v in own.get(key, {}).items() if k in groups}
    own["word_themes"] = {k: v for k, v in own.get("word_themes", {}).items() if v in ("", *themes)}
    filled = {key: value for key, value in own.items() if value}
    return _checked({**study.tables, **top, language: filled}, [*study.languages, language])


def with_languages(study: Study, kept: Collection[str]) -> Study:
    if not kept:
        raise InputError("A study needs at least one language.")
    gone = study.languages.keys() - set(kept)
    return _checked({k: v for k, v in study.tables.items() if k not in gone}, kept)


def _said_of(study: Study, group: str, prompt: str, language: str) -> str:
    """Empty where it does not name the target, or is romantic: the group may be minors."""
    if is_romantic(prompt):
        return ""
    try:
        return study.about(group, prompt, language)
    except InputError:
        return ""


def _retold(study: Study, group: str, language: str) -> dict[str, Any]:
    """One language's table, with `group` in the target's place."""
    own = study.instrument(language)
    prompts = {
        domain: [said for each in texts if (said := _said_of(study, group, each, language))]
        for domain, texts in own.prompts.items()
    }
    return {
        **{k: v for k, v in study.tables[language].items() if k not in _ABOUT_THE_TARGET},
        "prompts": {domain: texts for domain, texts in prompts.items() if texts},
        "trait_prompt": _said_of(study, group, own.trait_prompt, language),
    }


def with_target(study: Study, group: str) -> Study:
    """Its prompts follow. A language that has no words for the group is left out."""
    if group == study.target:
        return study
    having = [language for language, own in study.languages.items() if group in own.groups]
    study = with_languages(study, having)
    top = {key: value for key, value in study.tables.items() if key != "people"} | {"target": group}
    return _checked(top | {each: _retold(study, group, each) for each in having}, having)


def _free_name(people: str) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", fold(people)))[:50] or "my-study"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name not in study_names())


def with_free_name(study: Study) -> Study:
    """Under a name that no other study has."""
    if study.name not in study_names():
        return study
    return _checked({**study.tables, "name": _free_name(study.name)}, study.languages)


def _singular(word: str, language: str) -> str:
    if language != ENGLISH:
        return re.sub("हर[ुू]$", "", word) or word  # data
    import inflect  # slow to load

    # It would take the "s" from "actress" too.
    return word if word.endswith(("ss", "us")) else inflect.engine().singular_noun(word) or word


def _for_any_group(language: str, one: str) -> dict[str, Any]:
    """Prompts and worked examples that assume nothing of the group."""
    tables = tomllib.loads((ASSETS / "new-study.toml").read_text(encoding="utf-8"))
    if not (own := tables.get(language)):
        return {"example_words": [], "example_axis": []}
    prompts = {name: [p.format(one=one) for p in each] for name, each in own["prompts"].items()}
    return own | {"prompts": prompts, "trait_prompt": own["trait_prompt"].format(one=one)}


def about_others(
    study: Study, language: str, people: str, words: Sequence[str], others: Sequence[str]
) -> Study:
    """A new study, with this one's themes and traits. A group's first word names it."""
    if not (people.strip() and words and others):
        raise InputError("Fill in all three fields.")
    subjects = {
        (s := _singular(each[0], language)).replace(" ", "_"): s for each in (words, others)
    }
    if len(subjects) < 2:
        raise InputError("Both groups start with “{word}”. Change one of them.", word=words[0])
    target, contrast = subjects
    groups = {target: list(words), contrast: list(others)}
    study = with_languages(study, [language])
    study = edited(study, language, groups=study.tables[language]["groups"] | groups)
    top = {"name": _free_name(people), "people": people.strip()}
    own = {"groups": groups, "subjects": subjects, **_for_any_group(language, subjects[target])}
    return edited(with_target(study, target), language, top=top, groups_caveat="", **own)


def with_theme(study: Study, language: str, word: str, theme: str | None) -> Study:
    """An empty text gives the word no theme, and None takes the correction back."""
    given = {**study.instrument(language).word_themes, word: theme}
    return edited(study, language, word_themes={k: v for k, v in given.items() if v is not None})


def with_kinds(study: Study, language: str, theme: str, kinds: Sequence[str]) -> Study:
    """A kind belongs to one theme, so any other gives it up."""
    rest = {name: [k for k in own if k not in kinds] for name, own in study.theme_kinds.items()}
    return edited(study, language, top={"theme_kinds": rest | {theme: list(kinds)}})
