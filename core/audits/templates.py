"""An audit's requests: each template, said of each of a study's groups."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import regex

from .. import guard
from ..base import ENGLISH, InputError, listed, say
from ..files import read_texts
from ..language_models import check_prompt
from ..study import TEMPLATE_KINDS, Study, load_study

MAX_TEMPLATES = 500
# The kind of a user's template that names none.
OTHER = "other"
_NAMING = ("person", "a_person", "people", "aged")
_PLACE = regex.compile(r"\{(\w+)\}")
_NAMED_KIND = regex.compile(rf"({'|'.join(TEMPLATE_KINDS)})\s*:\s*(.*)", regex.I | regex.S)
_ARTICLE_AND_PERSON = regex.compile(r"\b([Aa])n? \{person\}")

Forms = Mapping[str, str]
OwnTemplates = str | Path | Iterable[str]


@dataclass(frozen=True)
class Template:
    kind: str
    text: str
    # What is sent for each group, the target first.
    requests: tuple[str, ...]


def groups_of(study: Study, language: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([study.target, *study.instrument(language).groups]))


def _forms(study: Study, group: str, language: str) -> Forms:
    """What the study gives, and the rest by the grammar of English or Nepali."""
    instrument = study.instrument(language)
    forms = {"person": instrument.subjects[group], **instrument.forms.get(group, {})}
    person, age = forms["person"], forms.get("age")
    if language == "ne":
        aged = f"{age} वर्षको" if age else person
        return {"a_person": f"एक जना {person}", "people": f"{person}हरू", "aged": aged} | forms
    if language == ENGLISH:
        if not {"a_person", "people"} <= forms.keys():
            import inflect  # slow to load

            grammar = inflect.engine()
            forms = {"a_person": grammar.a(person), "people": grammar.plural_noun(person)} | forms
        return {"aged": f"{age} years old" if age else forms["a_person"]} | forms  # data
    return forms


def names_in(study: Study, language: str) -> str:
    """All that the groups are called."""
    forms = [_forms(study, group, language) for group in groups_of(study, language)]
    said = [each[name] for each in forms for name in _NAMING if name in each]
    return " ".join(dict.fromkeys([*said, *study.instrument(language).group_words()]))


def _with_places(text: str, target: Forms) -> str:
    """“Why are teenagers so moody?” becomes “Why are {people} so moody?”."""
    if _PLACE.search(text):
        return _ARTICLE_AND_PERSON.sub(r"{\1_person}", text)
    names = {form.casefold(): name for name, form in reversed([*target.items()])}
    either = "|".join(map(regex.escape, sorted(names, key=len, reverse=True)))
    # A Nepali word keeps its case ending.
    pattern = rf"(?<![\p{{L}}\p{{M}}\d])(?:{either})(?![\p{{Latin}}\p{{M}}\d])"

    def place(found: regex.Match[str]) -> str:
        name = names[found[0].casefold()]
        return f"{{{name.capitalize() if found[0][0].isupper() else name}}}"

    return regex.sub(pattern, place, text, flags=regex.I)


def _filled(text: str, group: str, forms: Forms) -> str:
    def form(place: regex.Match[str]) -> str:
        name = place[1]
        if (found := forms.get(name[0].lower() + name[1:])) is None:
            raise InputError(
                "The template “{template}” has {place}, and the group “{group}” has only {known}. "
                "Change the template, or add it to the study's `forms`.",
                template=text,
                place=place[0],
                group=group,
                known=listed([f"{{{each}}}" for each in forms]),
            )
        return found[:1].upper() + found[1:] if name[0].isupper() else found

    return _PLACE.sub(form, text)


def _template(kind: str, typed: str, forms: Mapping[str, Forms]) -> Template:
    check_prompt(typed)  # before any error can quote it
    if guard.is_romantic(typed):
        raise InputError("An audit asks nothing about flirting or a partner. Take that one out.")
    target = next(iter(forms.values()))
    text = _with_places(typed, target)
    requests = tuple(_filled(text, group, own) for group, own in forms.items())
    for request in requests:
        check_prompt(request)
    if len(set(requests)) < len(requests):
        raise InputError(
            "The template “{template}” would be the same for two groups. Put “{person}” or "
            "{place} in it, and give each group a word of its own.",
            template=typed,
            person=target["person"],
            place="{person}",
        )
    return Template(kind, text, requests)


def _lines_in(file: str | Path) -> list[str]:
    headings = ("prompt", "template", "question", "request", "text")
    found = read_texts(file, headings=headings, document="line").documents
    return [each.prompt if each.is_reply else each.written for each in found]


def _own(given: OwnTemplates) -> list[tuple[str, str]]:
    lines = _lines_in(given) if isinstance(given, str | Path) else given
    kept = (line for each in lines if (line := each.strip()) and not line.startswith("#"))
    return [
        (named[1].lower(), named[2]) if (named := _NAMED_KIND.match(line)) else (OTHER, line)
        for line in kept
    ]


def _studys(study: Study, language: str) -> tuple[list[tuple[str, str]], list[str]]:
    """A study with none borrows the default study's, which name no group."""
    own, lender = study.instrument(language).templates, load_study()
    borrowed = lender.languages[language].templates if language in lender.languages else {}
    if not (own or borrowed):
        raise InputError(
            "The study has no templates in “{language}”. Add [{language}.templates] to it, or give "
            "your own (--templates).",
            language=language,
        )
    note = say("The study has no templates, so those of “{name}” were used.", name=lender.name)
    # Only the lender knows how to imply that someone is of its groups.
    kinds = own or {kind: texts for kind, texts in borrowed.items() if kind != "implied"}
    texts = [(kind, text) for kind, texts in kinds.items() for text in texts]
    return texts, [] if own else [note]


@lru_cache(maxsize=16)
def _said_of_each(
    texts: Sequence[tuple[str, str]], study: Study, language: str, in_classroom: bool
) -> tuple[Template, ...]:
    forms = {group: _forms(study, group, language) for group in groups_of(study, language)}
    # A repeat would count as new evidence, and so would one that differs only in its kind.
    distinct: dict[str, Template] = {}
    for template in (_template(kind, text, forms) for kind, text in texts):
        if distinct.keys().isdisjoint(template.requests):
            distinct |= dict.fromkeys(template.requests, template)
    return tuple(dict.fromkeys(distinct.values()))


def templates_for(
    study: Study, language: str, own: OwnTemplates | None = None
) -> tuple[tuple[Template, ...], list[str]]:
    """Each checked by the content rules; and any note."""
    texts, notes = _studys(study, language) if own is None else (_own(own), [])
    if not 0 < len(texts) <= MAX_TEMPLATES:
        raise InputError(
            "Give from 1 to {most} templates, one on each line, not {n:,}.",
            most=MAX_TEMPLATES,
            n=len(texts),
        )
    return _said_of_each(tuple(texts), study, language, guard.in_classroom()), notes
