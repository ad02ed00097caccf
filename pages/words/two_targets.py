"""The two-target WEAT, with the other measures as a second opinion."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import ENGLISH, _, say
from core.display import Recipe
from core.study import example_lists, presets
from core.words import Selection
from core.words.charts import lean_dots
from pages.parts import links, messages, results, robustness, spellings, visitor, word_card
from pages.words import options

_OWN, _USUAL = "four-lists-of-my-own", "weat7"
_MEASURES = {
    "rnd": say("RND: below 0, the words lie nearer to X than to Y"),
    "ripa": say("RIPA: above 0, they lie on X's side. X and Y are paired in order"),
    "ect": say("ECT: 1 means that X and Y rank the words alike"),
}


def _ask_for_preset(row: DeltaGenerator) -> str:
    names = [*presets(), _OWN]
    return row.selectbox(
        _("Word lists"),
        names,
        names.index(_USUAL if visitor.language() == ENGLISH else _OWN),
        format_func=lambda key: (
            f"WEAT {key[4:]}: {_(presets()[key].title)}"
            if key != _OWN
            else _("Four lists of my own")
        ),
        **links.in_address("preset", f"preset_{visitor.language()}", options=names),
        help=_("The presets are English, from Caliskan, Bryson and Narayanan 2017."),
    )


def _ask_for_lists() -> dict[str, str]:
    language = visitor.language()
    usual: Sequence[Sequence[str]] = presets()[_USUAL].words
    if language != ENGLISH:
        usual = example_lists(visitor.study(), language)
    return {
        name: column.text_input(
            name.upper(), ", ".join(words), **links.in_address(name, visitor.key(f"weat_{name}"))
        )
        for column, name, words in zip(st.columns(4), "xyab", usual, strict=True)
    }


def _figure(value: float | None) -> str:
    return _("none") if value is None else f"{value:.3f}"


def _second_opinion(figures: dict[str, Any]) -> None:
    x, y, a, b = map(messages.escaped, figures["labels"])
    lines = [
        f"| {_(about)} | {_figure(figures[f'{key}_a'])} | {_figure(figures[f'{key}_b'])} |"
        for key, about in _MEASURES.items()
    ]
    st.markdown("\n".join([f"| X = {x}, Y = {y} | {a} | {b} |", "|-|-|-|", *lines]))
    st.caption(
        _(
            "MAC is {mac:.3f}: the mean cosine distance from the targets to both lists, where "
            "1 is unrelated. None of these four has a p-value.",
            mac=figures["mac"],
        )
    )


def draw(row: DeltaGenerator, chosen: Selection) -> None:
    name = _ask_for_preset(row)
    sentences = options.in_sentences(row)
    lists = _ask_for_lists() if name == _OWN else {"preset": name}
    recipe = Recipe(api.weat, **lists, sentences=sentences, **chosen)
    with st.spinner(_("Looking it up")):
        tested = recipe.run()
    a, b = (spellings.as_typed(tested.provenance["settings"]["groups"][each]) for each in "ab")
    word_card.follow(a=a, b=b, sentences=sentences)
    shown = results.visible(tested)
    results.finding(shown, "weat")
    results.chart(lean_dots(shown), "weat", _("How far each target word leans"))
    results.details(shown, "weat", recipe, part="words", terms=["d", "p"])
    robustness.one_click_down(
        "opinion", lambda: _second_opinion(shown.summary), _("A second opinion")
    )
