from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say
from core.display import Recipe
from core.people import COHORTS, Raters, beside_cosines, cohort_raters, trait_odds
from core.words import open_lens
from pages.parts import fields, language_model, links, live, messages, sidebar, visitor, waiting
from pages.people import rated, survey_upload

MODELS = {"the-embedding": say("The embedding"), "a-language-model": say("A language model")}


def ask_for_model(place: DeltaGenerator) -> tuple[Callable[[Raters], Result], dict[str, Any]]:
    """What sets raters beside it, and the arguments that name it to `ratings`."""
    with place.popover(_("Kind of model"), icon=":material/tune:"):
        is_embedding = fields.choice(_("Compare with"), MODELS, "with", "rated") == "the-embedding"
        name = None if is_embedding else language_model.ask_model()
    if name is None:
        return partial(beside_cosines, open_lens(**sidebar.selection())), {**sidebar.selection()}
    asked = language_model.question_for(None, name)
    chosen = {"model": asked.source.model, "language": asked.language, "study": asked.study}
    return waiting.value_of(live.answer(trait_odds, asked)).beside, chosen


with messages.section():
    everyone = [cohort_raters(name) for name in COHORTS if visitor.has_papers_study()]
    row = st.container(horizontal=True, vertical_alignment="center")
    whose, more = row.container(), row.container(horizontal=True, width="content", gap="xsmall")
    from_file: dict[str, Any] = {}
    with messages.section():
        if survey := survey_upload.ask(more):
            everyone, from_file = [survey[0], *everyone], survey[1]
    if not everyone:
        st.info(
            _("The paper's ratings are of teenagers. For this study, bring a survey of your own.")
        )
        raise messages.NotReadyError
    with whose:
        raters = rated.ask_for_raters(everyone)
    beside, model = ask_for_model(more)
    who = {"cohort": raters.name} if raters.name in COHORTS else from_file
    rated.draw(raters, everyone, beside, Recipe(api.ratings, **who, **model))
    if raters.name in COHORTS and st.button(
        _("See these traits on the map"), icon=":material/scatter_plot:"
    ):
        links.go("clusters", overlay=raters.name)
