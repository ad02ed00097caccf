"""Two groups in one embedding, theme by theme."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import _, column, split_by
from core.display import Recipe, display_name
from core.words import open_lens, words_in_dot
from core.words.charts import theme_dots
from pages.parts import links, results, sidebar, visitor, word_card

_WORDS_LISTED = 30


def draw(row: DeltaGenerator) -> None:
    chosen, about = sidebar.selection(), _("One of the study's groups, or words with commas.")
    usual = visitor.study().first_contrast(visitor.language())
    a, b = (
        row.text_input(
            label,
            display_name(group),
            help=about,
            **links.in_address(name, visitor.key(f"group_{name}")),
        )
        for name, label, group in zip("ab", (_("Group A"), _("Group B")), usual, strict=True)
    )
    word_card.follow()
    recipe = Recipe(api.compare_groups, a, b, **chosen)
    with st.spinner(_("Looking it up")):
        shown = results.visible(recipe.run())
    results.finding(shown, "groups")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        if shown.rows:
            results.chart(theme_dots(shown), "groups", _("Each theme's share for each group"))
            lens, themes = open_lens(**chosen), column(shown.rows, "theme")
            word_card.counts("groups", lambda of, at: words_in_dot(lens, a, b, of, themes[at]))
        method = _(
            "Lines are 95% intervals, which allow for other picks of each group's words. A theme's "
            "gap also allows for the number of themes."
        )
        results.details(shown, "compare-groups", recipe, method=[method])
    with right:
        for group, rows in split_by(shown.summary["words"], "near").items():
            title = _("{n:,} are near only {group}, such as:", n=len(rows), group=group)
            results.words([row for row in rows if not row["sensitive"]][:_WORDS_LISTED], title)
        results.folded_table(shown.part("words"), "words-apart")
