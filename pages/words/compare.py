from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.audits import SOCIAL_PROBLEMS, todays_models
from core.audits.charts import by_audit
from core.base import LANGUAGES, _, column, say, split_by
from core.display import Recipe, display_name, named
from core.embeddings import ready_in
from core.words import open_lens, words_in_dot
from core.words.charts import share_dots, theme_dots
from pages.parts import links, messages, results, sidebar, visitor, word_card
from pages.parts.site import PAGES, page_path
from pages.words import side_by_side

WORDS_LISTED = 30
MOST_OF_ONES_OWN = 6


def todays_embeddings(row: DeltaGenerator) -> None:
    """From figures that are shipped, with this computer's beside them."""
    ready = [name for language in LANGUAGES for name in ready_in(language)]
    own = row.multiselect(
        _("Add my own (★)"),
        ready,
        max_selections=MOST_OF_ONES_OWN,
        placeholder=_("An embedding on this computer"),
        **links.in_address("mine", f"beside_{ready}", options=ready, many=MOST_OF_ONES_OWN),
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


def todays_assistants(row: DeltaGenerator) -> None:
    study, language = visitor.study(), visitor.language()
    row.page_link(page_path("audit"), label=_("Audit my own"), icon=PAGES["audit"].icon)
    shown = results.visible(todays_models(study, language, saved=not visitor.is_pupil()))
    results.finding(shown, "assistants")
    if shown.rows:
        results.chart(by_audit(shown, SOCIAL_PROBLEMS), "assistants", named(SOCIAL_PROBLEMS))
        results.details(shown, "audits", Recipe(api.audits, study=study, language=language))


def two_groups(row: DeltaGenerator) -> None:
    """In one embedding, theme by theme."""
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
            results.words([row for row in rows if not row["sensitive"]][:WORDS_LISTED], title)
        results.folded_table(shown.part("words"), "words-apart")


VIEWS: dict[str, tuple[str, Callable[[DeltaGenerator], None]]] = {
    "todays-embeddings": (say("Today's word models"), todays_embeddings),
    "todays-assistants": (say("Today's chat models"), todays_assistants),
    "two-groups": (say("Two groups"), two_groups),
    "side-by-side": (say("Mine, side by side"), side_by_side.draw),
}
if not visitor.has_papers_study():  # the shipped figures are about teenagers
    del VIEWS["todays-embeddings"]
    VIEWS["todays-assistants"] = say("My audits"), VIEWS.pop("todays-assistants")[1]

row = st.container(horizontal=True, vertical_alignment="bottom")
view = row.selectbox(
    _("Show"),
    VIEWS,
    format_func=lambda name: _(VIEWS[name][0]),
    width=220,
    **links.in_address("view", f"compare_view_{len(VIEWS)}", options=VIEWS),
)
with messages.section():
    VIEWS[view][1](row)
