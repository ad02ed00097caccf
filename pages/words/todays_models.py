"""How today's models compare, from figures that are shipped, with this computer's beside them."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.audits import SOCIAL_PROBLEMS, todays_models
from core.audits.charts import by_audit
from core.base import LANGUAGES, _, column
from core.display import Recipe, named
from core.embeddings import ready_in
from core.words.charts import share_dots
from pages.parts import links, results, visitor
from pages.parts.site import PAGES, page_path

_MOST_OF_ONES_OWN = 6


def embeddings(row: DeltaGenerator) -> None:
    ready = [name for language in LANGUAGES for name in ready_in(language)]
    own = row.multiselect(
        _("Add my own (★)"),
        ready,
        max_selections=_MOST_OF_ONES_OWN,
        placeholder=_("An embedding on this computer"),
        **links.in_address("mine", f"beside_{ready}", options=ready, many=_MOST_OF_ONES_OWN),
    )
    recipe = Recipe(api.todays_embeddings, own)
    with st.spinner(_("Measuring it, once")):
        shown = results.visible(recipe.run())
    results.finding(shown, "today")
    labels = [f"★ {name}" if name in own else name for name in column(shown.rows, "embedding")]
    chart = share_dots(shown.summary["baselines"], labels)
    results.chart(chart, "today", _("Share of social problems, by embedding"))
    results.details(shown, "todays-embeddings", recipe)
    st.caption(_("Figures with no ★ come with teenlens, and were not computed here."))


def assistants(row: DeltaGenerator) -> None:
    study, language = visitor.study(), visitor.language()
    row.page_link(page_path("audit"), label=_("Audit my own"), icon=PAGES["audit"].icon)
    shown = results.visible(todays_models(study, language, saved=not visitor.is_pupil()))
    results.finding(shown, "assistants")
    if shown.rows:
        results.chart(by_audit(shown, SOCIAL_PROBLEMS), "assistants", named(SOCIAL_PROBLEMS))
        results.details(shown, "audits", Recipe(api.audits, study=study, language=language))
