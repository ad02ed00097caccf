"""Offering the word that may have been meant: किशोर for kishor, or school for shcool."""

from collections.abc import Callable, Sequence

import streamlit as st

from core.base import Policy, say, split_words
from core.display import is_hidden
from core.words import Lens, Selection, doubtful_words, likely_spellings, open_lens

from . import messages

ABOUT_PHRASES = say("Put a phrase in quotes, or a comma after it: “older worker”.")
_MOST_WORDS = 3


def as_typed(words: Sequence[str]) -> str:
    """What a field must hold to give these words: a phrase alone needs a comma to stay whole."""
    text = ", ".join(words)
    return text if split_words(text) == list(words) else f"{text},"


def in_place_of(
    words: Sequence[str], lens: Lens, name: str, put: Callable[[str, str], None]
) -> None:
    """`put` is given the doubtful word, and the one that was chosen."""

    def chosen(word: str, key: str) -> None:
        if meant := st.session_state.pop(key, None):
            put(word, meant)

    for word in doubtful_words(lens, words)[:_MOST_WORDS]:
        if forms := [
            form for form in likely_spellings(lens, word) if not is_hidden(form, Policy())
        ]:
            key = f"meant_{name}_{messages.visible(word)}_{words.index(word)}"
            st.pills(
                messages.escaped(messages.visible(say("In place of “{word}”", word=word))),
                forms,
                format_func=messages.with_gloss,
                key=key,
                on_change=chosen,
                args=(word, key),
            )


def offer(field: str, chosen: Selection) -> None:
    """`field` is the key of a text field that holds words."""

    def put(word: str, meant: str) -> None:
        typed = split_words(st.session_state[field])
        st.session_state[field] = as_typed([meant if each == word else each for each in typed])

    in_place_of(split_words(st.session_state[field]), open_lens(**chosen), field, put)
