"""The paper's headline, measured on the chosen embedding."""

from functools import partial

import streamlit as st

from core import api
from core.base import Result, _
from core.display import Recipe
from core.words import open_lens, words_in_bar
from core.words.charts import problem_bars

from . import checked, results, robustness, sidebar, word_card


def draw() -> Result:
    chosen = sidebar.selection()
    recipe = Recipe(api.social_problems, **chosen)
    result = results.visible(recipe.run())
    results.finding(result, "headline")
    checked.beside(result)
    results.chart(problem_bars(result), "headline", _("Share of social problems, by group"))
    word_card.counts("headline", partial(words_in_bar, open_lens(**chosen)))
    st.caption(_("Click a bar for the words that it counts."))
    method = _(
        "A word counts if its usual sense is a social problem, by a model-labelled lexicon "
        "that is the same for every embedding. Lines are 95% intervals."
    )
    results.details(result, "social-problems", recipe, method=[method])
    robustness.one_click_down("share", lambda: robustness.of_share(chosen))
    return result
