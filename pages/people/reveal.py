from collections.abc import Callable
from functools import partial

import streamlit as st

from core import api
from core.base import _, say
from core.display import Recipe
from core.people import COHORTS, beside_cosines, cohort_raters, teaching
from core.people.teaching import Workshop
from core.words import Lens, open_lens
from pages.parts import messages, results, sidebar
from pages.people import rated, reveal_teaching, reveal_texts, reveal_words, teacher


def lens() -> Lens:
    return open_lens(**sidebar.selection())


def ratings(workshop: Workshop | None) -> None:
    everyone = [cohort_raters(name) for name in COHORTS]
    if workshop:
        with messages.section():
            everyone.insert(0, teaching.class_raters(workshop))
    raters = rated.ask_for_raters(everyone)
    recipe = Recipe(api.ratings, cohort=raters.name, **sidebar.selection())
    beside = partial(beside_cosines, lens())
    rated.draw(raters, everyone, beside, recipe if raters.name in COHORTS else None)


VIEWS: dict[str, tuple[str, Callable[[Workshop | None], None]]] = {
    "ratings": (say("Ratings"), ratings),
    "words": (say("Words"), lambda workshop: reveal_words.on_map(workshop, lens())),
    "feelings": (say("Feelings"), reveal_words.by_feeling),
    "sentences": (say("Sentences"), reveal_texts.sentences),
    "teach": (say("Teach it"), reveal_teaching.draw),
    "instructions": (say("Instructions"), reveal_texts.instructions),
    "last-question": (say("Last question"), reveal_texts.closing),
}

with messages.section():
    teacher.require_papers_study()
    chosen, draw = teacher.ask(teacher.workshops(), VIEWS, "reveal")
    with messages.section():
        draw(chosen)
    if chosen:
        results.call_behind(Recipe(api.workshops, chosen.join_code), "workshop")
    else:
        st.caption(_("A class's own answers join the paper's on the host's screen."))
