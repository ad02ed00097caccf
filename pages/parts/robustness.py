"""“How far does it hold?”: the checks that lie one click down from each result."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core import api
from core.base import Result, _, say, split_words
from core.coding.charts import share_bars
from core.display import Recipe, display_name, named
from core.study import with_theme
from core.words import Selection, in_plain_words, themes_in
from core.words.charts import interval_dots

from . import fields, messages, results, visitor

NO_THEME = say("no theme")


def one_click_down(name: str, draw: Callable[[], object], label: str = "") -> None:
    """Nothing is computed until it is opened."""
    expander = st.expander(
        label or _("How far does it hold?"),
        type="compact",
        key=f"check_{name}",
        on_change="rerun",
    )
    if expander.open:
        with expander, messages.section(), st.spinner(_("Checking")):
            draw()


def row_labels(tested: Result) -> list[str]:
    return [
        _(
            "{word}, against {group}",
            word=row["word"],
            group=_("group B") if row["group"] == "b" else display_name(row["group"]),
        )
        for row in tested.rows
    ]


def _opened(recipe: Recipe) -> Result:
    shown = results.visible(recipe.run())
    st.markdown(f"**{messages.escaped(shown.finding)}**")
    return shown


def _close(shown: Result, name: str, recipe: Recipe) -> None:
    results.notes(shown, folded=False)
    results.table(shown, f"check-{name}")
    results.downloads(shown, f"check-{name}", recipe)


def of_words(words: str, **options: Any) -> None:
    shown = _opened(recipe := Recipe(api.robustness, "words", split_words(words), **options))
    labels = row_labels(shown)
    chart = interval_dots(shown.rows, labels, "d", _("Effect size d, and its 95% interval"))
    results.chart(chart, "check_words", _("Each effect size with its interval"))
    place = fields.place_among(_("In plain words"), labels)
    st.write(messages.escaped(in_plain_words(shown.rows[place])))
    _close(shown, "words", recipe)
    st.markdown(_("**With another group, or random words, as the target**"))
    st.caption(
        _(
            "Each figure is the word's weakest d against the remaining groups. “Random as high” is "
            "the share of random targets, matched for frequency, that reach the real target's d."
        )
    )
    results.table(shown.part("baselines"), "baselines")


def of_scan(**options: Any) -> None:
    shown = _opened(recipe := Recipe(api.robustness, "scan", **options))
    baselines = shown.summary["baselines"]
    labels = [display_name(row["target"]) for row in baselines]
    chart = interval_dots(baselines, labels, "hits", _("Hits, with each as the target"))
    results.chart(chart, "check_scan", _("The number of hits for each target"))
    results.table(shown.part("baselines"), "hits")
    _close(shown, "scan", recipe)


def of_ratings(cohort: str, chosen: Selection) -> None:
    shown = _opened(recipe := Recipe(api.robustness, "ratings", cohort=cohort, **chosen))
    labels = [display_name(row["group"]) for row in shown.rows]
    chart = interval_dots(shown.rows, labels, "r", _("r, and its 95% interval"))
    results.chart(chart, f"check_{cohort}", _("The correlation with each group's words"))
    _close(shown, cohort, recipe)


def of_groups(**options: Any) -> None:
    shown = _opened(recipe := Recipe(api.robustness, "groups", **options))
    st.caption(
        _(
            "Off topic: one common word in twenty is nearer to the rest of its group than it is. "
            "Its neighbours show what the model takes it to mean."
        )
    )
    _close(
        shown.with_rows(sorted(shown.rows, key=lambda row: not row["warnings"])), "groups", recipe
    )


def of_share(chosen: Selection) -> None:
    shown = _opened(recipe := Recipe(api.robustness, "share", **chosen))
    chart = share_bars(shown, title=_("Words about social problems"))
    results.chart(chart, "check_share", _("The share's range for each group"))
    _close(shown, "share", recipe)
    if visitor.may_edit_study():
        _theme_override(chosen)


def _theme_override(chosen: Selection) -> None:
    st.markdown(_("**Is a word in the wrong theme?**"))
    listed = results.visible(api.associated(**chosen)).rows
    themes = {row["word"]: row["theme"] for row in listed if not row["sensitive"]}
    own, rules = visitor.instrument(), themes_in(visitor.study(), visitor.language())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = st.selectbox(
            _("Word"), themes, format_func=lambda w: f"{w} ({named(themes[w] or NO_THEME)})"
        )
        theme = st.selectbox(
            _("Its right theme"), [*own.themes, ""], format_func=lambda t: named(t or NO_THEME)
        )
        refused = bool(word) and theme in rules.problems and rules.is_protected(word)
        moved = st.button(_("Move it")) and word and not refused
        put_back = word in own.word_themes and st.button(_("Put it back"))
    if moved or put_back:
        given = theme if moved else None
        visitor.use_study(with_theme(visitor.study(), visitor.language(), word, given))
        st.rerun()
    if refused:
        st.caption(_("Group words, ages and identity words never count as social problems."))
    st.caption(_("This changes your copy of the study. Save or download that on the Study page."))
