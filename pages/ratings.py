from functools import partial

import streamlit as st

from core import api, charts
from core.api import live
from core.api.trait_ratings import COHORTS, default_cohort
from pages.parts import checks, language_model, messages, results, sidebar, visitor, waiting
from pages.parts.site import page_path

EMBEDDING, LANGUAGE_MODEL = "The embedding", "A language model"


def ask_for_ratings() -> dict[str, api.Result]:
    kinds = (EMBEDDING, LANGUAGE_MODEL)
    kind = st.radio("Compare with", kinds, horizontal=True, key="rated", persist_state="session")
    if kind == EMBEDDING:
        chosen = sidebar.selection()
        return {name: api.ratings(cohort=name, **chosen) for name in COHORTS}
    asked = language_model.question_for(None, language_model.ask_model())
    odds = waiting.value_of(live.traits(asked))
    return {name: odds.beside(name) for name in COHORTS}


with messages.section():
    if not visitor.has_papers_study():
        st.info(
            "The paper's ratings are of teenagers. Choose that study in the sidebar to see them."
        )
        raise messages.NotReadyError
    by_cohort = {name: results.visible(result) for name, result in ask_for_ratings().items()}
    for column, (name, result) in zip(
        st.columns(len(COHORTS), gap="large"), by_cohort.items(), strict=True
    ):
        with column:
            st.header(COHORTS[name].description, anchor=False)
            results.finding(result, name)
            figures = result.summary
            with st.container(horizontal=True):
                st.metric(
                    "r",
                    f"{figures['r']:.2f}",
                    help="Correlation: 1 is full agreement, 0 none, -1 the opposite.",
                )
                st.metric(
                    "p",
                    f"{figures['p']:.3f}",
                    help="How often chance alone gives an r this far from 0.",
                )
                st.metric(
                    "95% interval",
                    f"{figures['low']:.2f} to {figures['high']:.2f}",
                    width="content",
                    help="The values of r that these data leave plausible.",
                )
            results.chart(
                charts.ratings_scatter(result), name, "Each trait's rating against the model's"
            )
            results.details(result, f"ratings-{name}")
            if "embedding" in result.provenance:
                checks.one_click_down(name, partial(checks.of_ratings, name, sidebar.selection()))
    st.caption(
        "With so few traits the interval is wide: “no clear link” does not prove that there is "
        "none."
    )
    results.notes(*by_cohort.values())
    if st.button("See these traits on the cluster map", icon=":material/scatter_plot:"):
        st.session_state["overlay"] = default_cohort(visitor.language())
        st.switch_page(page_path("clusters"))
