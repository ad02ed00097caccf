"""The paper's headline, measured on the chosen embedding."""

import streamlit as st

from core import api, charts
from core.api.recipes import Recipe
from core.i18n import _

from . import checks, results, sidebar


def draw() -> api.Result:
    chosen = sidebar.selection()
    recipe = Recipe("social_problems", **chosen)
    result = results.visible(recipe.run())
    results.finding(result, "headline")
    results.chart(charts.problem_bars(result), "headline", _("Share of social problems, by group"))
    st.caption(
        _(
            "Each word counts toward the theme that it is nearest to, however far that is. So "
            "read each bar against the one for random words, not against zero."
        )
    )
    results.details(result, "social-problems", recipe)
    checks.one_click_down("share", lambda: checks.of_share(chosen))
    return result
