"""The fields that change a study. Each change is checked as a file would be."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st

from core import api
from core.base import UnavailableError, _, split_words
from core.display import Recipe, is_hidden, named
from core.study import (
    NEVER_PROBLEM_KINDS,
    WORD_KINDS,
    Study,
    edited,
    study_from_bytes,
    with_kinds,
    with_languages,
    with_target,
    written,
)
from core.words import Lens, coverage, open_lens, prompts_from, suggestions, themes_in, traits_from
from pages.parts import links, messages, results, sidebar, visitor
from pages.set_up.study_fields import changing, showing

_SCRIPT = Path(__file__).with_name("unentered_word.js").read_text(encoding="utf-8")


def _changed(**changes: Any) -> Study:
    return edited(visitor.study(), visitor.language(), **changes)


def _with_words(table: str, name: str, words: Sequence[str] | None) -> Study:
    lists = {**getattr(visitor.instrument(), table), name: words}
    return _changed(**{table: {key: list(value) for key, value in lists.items() if value}})


def _kinds(theme: str) -> None:
    themes = themes_in(visitor.study(), visitor.language())
    barred = NEVER_PROBLEM_KINDS if theme in themes.problems else ()
    st.multiselect(
        _("It also holds every word of these kinds"),
        [kind for kind in WORD_KINDS if kind not in barred],
        format_func=named,
        help=_("The lexicon gives each word one kind. A kind that you add leaves its other theme."),
        **showing(
            f"kinds_{theme}",
            [kind for kind in themes.kinds_of(theme) if kind not in barred],
            lambda kinds: with_kinds(visitor.study(), visitor.language(), theme, kinds),
        ),
    )


def _words(table: str, name: str, words: Sequence[str]) -> None:
    hidden = [word for word in words if is_hidden(word, visitor.policy())]
    shown = list(dict.fromkeys(word for word in words if word not in hidden))

    def change(entries: list[str]) -> Study:
        typed = [word for entry in entries for word in split_words(f"{entry},")]
        return _with_words(table, name, [*dict.fromkeys(typed), *hidden])

    place = st.container(key="own_words", gap=None)
    place.multiselect(
        _("Its words"),
        shown,
        accept_new_options=True,
        wrap=True,
        placeholder=_("Type a word and press Enter"),
        **showing(f"{table}_{name}_{visitor.language()}", shown, change),
    )
    with place:
        st.components.v2.component("unentered_word", js=_SCRIPT)(key="unentered_word")
    if hidden:
        st.caption(_("{n} of its words are hidden, and stay in it.", n=len(hidden)))


def _as_the_model_sees_them(lens: Lens, table: str, name: str, words: Sequence[str]) -> None:
    st.pills(
        _("Add one of their neighbours"),
        suggestions(lens, words),
        **changing(
            visitor.key(f"add_{name}"),
            lambda word: _with_words(
                table, name, [*getattr(visitor.instrument(), table)[name], word]
            ),
        ),
    )
    if table == "groups":
        recipe = Recipe(api.robustness, "groups", **lens.selection)
        results.finding(checked := results.visible(recipe.run()), "study")
        results.details(checked, "group-words", recipe)
    else:
        results.folded_table(coverage(lens, table, name), "coverage")


def word_lists(table: str) -> None:
    """The groups or the themes: one list at a time, with suggestions and doubts."""
    lists: Mapping[str, Sequence[str]] = getattr(visitor.instrument(), table)
    noun = named(table.removesuffix("s"))
    left, right = st.columns([1, 3])
    name = left.selectbox(
        noun.capitalize(),
        lists,
        format_func=named,
        **links.kept(f"edited_{table}"),
        accept_new_options=True,
        help=_("Type a new name to add a {noun}.", noun=noun),
    )
    if not name:
        return
    with right:
        _words(table, name, words := lists.get(name, ()))
    if not words:
        return
    if table == "themes":
        _kinds(name)
    with messages.section(), suppress(UnavailableError):
        _as_the_model_sees_them(open_lens(**sidebar.selection()), table, name, words)
    removing = changing(f"remove_{name}", lambda _click: _with_words(table, name, None))
    label = _("Remove this {noun}", noun=noun)
    st.button(label, type="tertiary", key=removing["key"], on_click=removing["on_change"])


def basics() -> None:
    study, own = visitor.study(), visitor.instrument()

    def top(key: str, value: object) -> dict[str, Any]:
        return showing(key, value, lambda typed: _changed(top={key: typed}))

    left, middle, right = st.columns(3)
    left.text_input(_("Name"), **top("name", study.name))
    middle.selectbox(
        _("Target"),
        list(own.groups),
        format_func=named,
        help=_("The prompts follow it. A language that has no words for it is left out."),
        **showing("target", study.target, lambda group: with_target(visitor.study(), group)),
    )
    right.text_input(_("What sentences call them"), **top("people", str(study.people)))
    counted = [theme for theme in study.social_problems if theme in own.themes]
    label = _("Themes that count as social problems")
    st.multiselect(label, own.themes, format_func=named, **top("social_problems", counted))
    st.multiselect(
        _("Languages"),
        languages := list(study.languages),
        format_func=visitor.language_name,
        **showing("languages", languages, lambda kept: with_languages(visitor.study(), kept)),
    )


def prompts_and_traits() -> None:
    own, (left, right) = visitor.instrument(), st.columns([2, 1])
    lines = [f"{domain}: {each}" for domain, texts in own.prompts.items() for each in texts]
    left.text_area(
        _("Prompts, one on each line, after its domain and a colon"),
        height=300,
        **showing("prompts", "\n".join(lines), lambda text: _changed(prompts=prompts_from(text))),
    )
    lines = [word if word == trait else f"{trait}: {word}" for trait, word in own.traits.items()]
    right.text_area(
        _("Traits, one on each line"),
        height=300,
        **showing("traits", "\n".join(lines), lambda text: _changed(traits=traits_from(text))),
    )
    st.text_input(
        _("The prompt that a trait ends"),
        **showing("trait", own.trait_prompt, lambda text: _changed(trait_prompt=text.strip())),
    )


def file() -> None:
    def uploaded(upload: Any) -> Study:
        return study_from_bytes(upload.getvalue(), upload.name) if upload else visitor.study()

    def typed(text: str) -> Study:
        return study_from_bytes(text.encode(), _("this file"))

    st.file_uploader(
        _("Open a study file"),
        "toml",
        max_upload_size=1,
        **changing("upload", uploaded, is_new=True),
    )
    if visitor.veil_is_down():
        st.caption(_("To edit the whole file here, turn on “Show hidden words”."))
    else:
        whole = written(visitor.study().tables)
        st.text_area(_("The whole file"), height=500, **showing("toml", whole, typed))
