import streamlit as st

from core import charts, guard
from core.api import live
from core.api.expectations import Question
from core.errors import InputError
from pages.parts import language_model, messages, results, visitor, waiting

WORDS_A_GROUP = 6


def next_words(asked: Question) -> None:
    scores = waiting.value_of(live.next_words(asked))
    temperature = language_model.ask_temperature("next_temperature")
    shown = results.visible(scores.at(temperature, WORDS_A_GROUP))
    results.finding(shown, "next")
    results.chart(charts.next_word_bars(shown), "next", "The chance of each word, for each group")
    st.caption(
        "The model draws one word by these chances, adds it, and starts again. All its other words "
        "share what is left. A word that starts with … is a piece that joins the last one."
    )
    results.details(shown, "next-words")
    results.notes(shown)


def one_ending(asked: Question) -> None:
    words = st.selectbox(
        "Ending",
        list(dict.fromkeys(visitor.instrument().traits.values())),
        key=visitor.key("ending"),
        persist_state="session",
        accept_new_options=language_model.may_type(),
        help="Pick one of the study's traits, or type your own.",
    )
    if not (words in visitor.instrument().traits.values() or language_model.may_type()):
        raise InputError("Choose one of the study's endings.")
    shown = results.visible(waiting.value_of(live.ending(asked, words or "")))
    results.finding(shown, "ending")
    results.chart(charts.ending_bars(shown), "ending", "The chance of the ending, for each group")
    results.details(shown, "ending")


with messages.section():
    instrument = visitor.instrument()
    usable = [prompt for prompt in instrument.all_prompts() if not guard.is_romantic(prompt)]
    left, right = st.columns(2, gap="large")
    with left:
        prompt = language_model.ask_prompt(
            [*filter(None, [instrument.trait_prompt]), *usable], "next_prompt"
        )
    with right:
        model = language_model.ask_model()
    put = language_model.question_for(prompt, model)
    left, right = st.columns(2, gap="large")
    with left, messages.section():
        st.header("The likeliest words", anchor=False)
        next_words(put)
    with right, messages.section():
        st.header("One ending", anchor=False)
        one_ending(put)
