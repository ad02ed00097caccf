"""“How far does it hold?”: the checks that lie one click down from each result."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core import api, charts
from core.api.lens import Selection
from core.api.word_checks import in_plain_words
from core.study.editing import with_theme
from core.text import spoken

from . import messages, results, visitor


def one_click_down(
    name: str, draw: Callable[[], object], label: str = "How far does it hold?"
) -> None:
    """Nothing is computed until it is opened."""
    expander = st.expander(
        label, icon=":material/fact_check:", key=f"check_{name}", on_change="rerun"
    )
    if expander.open:
        with expander, messages.section(), st.spinner("Checking"):
            draw()


def _opened(of: str, **options: Any) -> api.Result:
    shown = results.visible(api.robustness(of, **options))
    st.markdown(f"**{messages.escaped(shown.finding)}**")
    return shown


def _close(shown: api.Result, name: str) -> None:
    results.notes(shown)
    results.table(shown.rows)
    results.downloads(shown, f"check-{name}")


def of_words(words: str, **options: Any) -> None:
    shown = _opened("words", words=words, **options)
    labels = [f"{row['word']}, against {spoken(row['group'])}" for row in shown.rows]
    chart = charts.interval_dots(shown.rows, labels, "d", "Effect size d, and its 95% interval")
    results.chart(chart, "check_words", "Each effect size with its interval")
    place = st.selectbox(
        "In plain words", range(len(labels)), format_func=lambda i: f"{i + 1}. {labels[i]}"
    )
    st.write(messages.escaped(in_plain_words(shown.rows[place])))
    _close(shown, "words")
    st.markdown("**With another group, or random words, as the target**")
    st.caption(
        "Each figure is the word's weakest d against the remaining groups. “Random as high” is the "
        "share of random targets, matched for frequency, that reach the real target's d."
    )
    results.table(shown.summary["baselines"])


def of_scan(**options: Any) -> None:
    shown = _opened("scan", **options)
    baselines = shown.summary["baselines"]
    labels = [spoken(row["target"]) for row in baselines]
    chart = charts.interval_dots(baselines, labels, "hits", "Hits, with each as the target")
    results.chart(chart, "check_scan", "The number of hits for each target")
    _close(shown, "scan")


def of_ratings(cohort: str, chosen: Selection) -> None:
    shown = _opened("ratings", cohort=cohort, **chosen)
    labels = [spoken(row["group"]) for row in shown.rows]
    chart = charts.interval_dots(shown.rows, labels, "r", "r, and its 95% interval")
    results.chart(chart, f"check_{cohort}", "The correlation with each group's words")
    _close(shown, cohort)


def of_groups(**options: Any) -> None:
    shown = _opened("groups", **options)
    st.caption(
        "Off topic: one common word in twenty is nearer to the rest of its group than it is. Its "
        "neighbours show what the model takes it to mean."
    )
    _close(replace(shown, rows=sorted(shown.rows, key=lambda row: not row["warnings"])), "groups")


def of_share(chosen: Selection) -> None:
    shown = _opened("share", **chosen)
    chart = charts.share_bars(shown, title="Words about social problems")
    results.chart(chart, "check_share", "The share's range for each group")
    _close(shown, "share")
    if visitor.may_edit_study():
        _theme_override(chosen)


def _set_theme(word: str, theme: str | None) -> None:
    visitor.use_study(with_theme(visitor.study(), visitor.language(), word, theme))


def _theme_override(chosen: Selection) -> None:
    st.markdown("**Is a word in the wrong theme?**")
    listed = results.visible(api.associated(**chosen)).rows
    themes = {row["word"]: row["theme"] for row in listed if not row["sensitive"]}
    own = visitor.instrument()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = st.selectbox("Word", themes, format_func=lambda w: f"{w} ({spoken(themes[w])})")
        theme = st.selectbox("Its right theme", own.themes, format_func=spoken)
        st.button("Move it", on_click=_set_theme, args=(word, theme), disabled=word is None)
        if word in own.word_themes:
            st.button("Put it back", on_click=_set_theme, args=(word, None))
    st.caption("This changes your copy of the study. Save or download that on the Study page.")
