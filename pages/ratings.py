from collections.abc import Callable
from functools import partial

import streamlit as st

from core import api
from core.api import live
from core.api.lens import open_lens
from core.api.trait_ratings import COHORTS, Raters, beside_cosines, cohort_raters, default_cohort
from pages.parts import (
    checks,
    language_model,
    messages,
    rated,
    results,
    sidebar,
    survey_upload,
    visitor,
    waiting,
)
from pages.parts.site import page_path

EMBEDDING, LANGUAGE_MODEL = "The embedding", "A language model"


def ask_for_model() -> Callable[[Raters], api.Result]:
    kinds = (EMBEDDING, LANGUAGE_MODEL)
    kind = st.radio("Compare with", kinds, horizontal=True, key="rated", persist_state="session")
    if kind == EMBEDDING:
        return partial(beside_cosines, open_lens(**sidebar.selection()))
    asked = language_model.question_for(None, language_model.ask_model())
    return waiting.value_of(live.traits(asked)).beside


everyone = [cohort_raters(name) for name in COHORTS if visitor.has_papers_study()]
with messages.section():
    everyone[:0] = filter(None, [survey_upload.ask()])
with messages.section():
    if not everyone:
        st.info("The paper's ratings are of teenagers. For this study, bring a survey of your own.")
        raise messages.NotReadyError
    beside, drawn = ask_for_model(), []
    for column, raters in zip(st.columns(len(everyone), gap="large"), everyone, strict=True):
        with column, messages.section():
            st.header(raters.title, anchor=False)
            drawn.append(shown := results.visible(beside(raters)))
            rated.draw(shown, raters.name)
            if "embedding" in shown.provenance and raters.name in COHORTS:
                check = partial(checks.of_ratings, raters.name, sidebar.selection())
                checks.one_click_down(raters.name, check)
    st.caption(
        "With so few traits the interval is wide: “no clear link” does not prove there is none."
    )
    results.notes(*drawn)
    if visitor.has_papers_study() and st.button(
        "See these traits on the cluster map", icon=":material/scatter_plot:"
    ):
        st.session_state["overlay"] = default_cohort(visitor.language())
        st.switch_page(page_path("clusters"))
