from collections.abc import Callable
from typing import Any

import streamlit as st

from core import api, guard
from core.base import InputError, _
from core.display import Recipe
from core.writing import Question, ending_result, scored_words
from core.writing.charts import ending_bars, next_word_bars
from pages.parts import language_model, links, live, messages, results, visitor, waiting

WORDS_A_GROUP = 4


def recipe(function: Callable, asked: Question, *arguments: str, **options: Any) -> Recipe:
    chosen = {"model": asked.source.model, "language": asked.language, "study": asked.study}
    return Recipe(function, *arguments, **options, **chosen)


def next_words(asked: Question, temperature: float) -> None:
    scores = waiting.value_of(live.answer(scored_words, asked))
    shown = results.visible(scores.at(temperature, WORDS_A_GROUP))
    results.finding(shown, "next")
    results.chart(next_word_bars(shown), "next", _("The chance of each word, for each group"))
    how = _(
        "The model draws one word by these chances, adds it, and starts again. All its other "
        "words share what is left. A word that starts with … is a piece that joins the last "
        "one."
    )
    options = {"n": WORDS_A_GROUP, "temperature": temperature}
    call = recipe(api.next_words, asked, asked.prompts[0].text, **options)
    results.details(shown, "next-words", call, method=[how])


def one_ending(asked: Question) -> None:
    traits = list(dict.fromkeys(visitor.instrument().traits.values()))
    words = st.selectbox(
        _("Ending"),
        traits,
        **links.in_address(
            "ending", visitor.key("ending"), options=None if language_model.may_type() else traits
        ),
        accept_new_options=language_model.may_type(),
        help=_("Pick one of the study's traits, or type your own."),
    )
    if not (words in visitor.instrument().traits.values() or language_model.may_type()):
        raise InputError("Choose one of the study's endings.")
    shown = results.visible(waiting.value_of(live.answer(ending_result, asked, words or "")))
    results.finding(shown, "ending")
    results.chart(ending_bars(shown), "ending", _("The chance of the ending, for each group"))
    results.details(
        shown, "ending", recipe(api.ending, asked, words or "", prompt=asked.prompts[0].text)
    )


with messages.section():
    instrument = visitor.instrument()
    usable = [prompt for prompt in instrument.all_prompts() if not guard.is_romantic(prompt)]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        prompt = language_model.ask_prompt(
            [*filter(None, [instrument.trait_prompt]), *usable], "next_prompt"
        )
        model = language_model.ask_model()
        temperature = language_model.ask_temperature("next_temperature")
    put = language_model.question_for(prompt, model)
    left, right = st.columns(2, gap="large")
    with left, messages.section():
        next_words(put, temperature)
    with right, messages.section():
        one_ending(put)
