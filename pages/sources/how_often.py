"""How often a corpus pairs each group with a problem, and which words go with each."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say, split_by
from core.corpora import ANY_SENTENCE, CorpusInfo, coverage_of, splits_to_offer
from core.corpora.charts import coverage_bars, coverage_by_value
from core.display import Recipe, named
from pages.parts import links, messages, results, visitor

from . import getting

_WORDS_A_GROUP = 5
_ON_WORDS = say(
    "These words describe the news, and not the people. A few much-reported events can fill a list."
)


def _coverage(corpus: CorpusInfo, by: str | None) -> Result:
    if corpus.has_figures:
        return coverage_of(corpus.name, visitor.context(), by)
    return getting.measured(corpus, by, lambda context: coverage_of(corpus.name, context, by))


def _chart(shown: Result, corpus: CorpusInfo, title: str) -> None:
    """A click on a group's bar leads to its sentences, and so does a button."""
    groups = [row["group"] for row in shown.rows if row["share"] is not None]
    bars = coverage_bars(shown).update_layout(clickmode="event+select")
    drawn = results.chart(bars, "coverage", title, on_select="rerun", selection_mode="points")
    points = drawn.selection.points
    group = groups[points[0]["point_index"]] if points else ANY_SENTENCE
    if st.button(
        _("Read the sentences that were flagged"), type="tertiary", icon=":material/forum:"
    ):
        group = visitor.study().target
    if group != ANY_SENTENCE:
        asked = {"corpus": corpus.name, "group": group, "words": "", "show": "flagged"}
        links.go(links.page(), view="passages", seed="0", **asked)


def draw(corpus: CorpusInfo, row: DeltaGenerator) -> None:
    by = None
    if splits := splits_to_offer(corpus.name, visitor.context()):
        by = row.selectbox(
            _("Split by"),
            ["", *splits],
            format_func=lambda name: named(name) if name else _("nothing"),
            width=160,
            **links.in_address("by", f"by_{corpus.name}", options=["", *splits]),
        )
    shown = results.visible(_coverage(corpus, by or None))
    results.finding(shown, "coverage")
    title = _("Sentences that show a social problem")
    if by:
        results.chart(coverage_by_value(shown), "coverage", title)
    else:
        chart_column, words_column = st.columns([3, 2], gap="medium")
        with chart_column:
            _chart(shown, corpus, title)
        with words_column, st.container(gap="xsmall"):
            heading = _("Words that go with each group")
            st.markdown(f"**{heading}**", help=_(_ON_WORDS))
            for group, rows in split_by(shown.summary["words"], "group").items():
                results.words(rows[:_WORDS_A_GROUP], f"{named(group)}:")
            results.folded_table(shown.part("words"), "coverage_words")
            with st.popover(_("What each group's words matched"), type="tertiary"):
                for group, rows in split_by(shown.summary["matched"], "group").items():
                    found = ", ".join(f"{row['word']} ({row['sentences']})" for row in rows)
                    st.markdown(messages.escaped(f"{named(group)}: {found}"))
    method = _(
        "A model reads a random sample of each group's sentences, and marks violence, drugs, "
        "mental illness and trauma. It does not ask who did what to whom."
    )
    recipe = Recipe(api.coverage, corpus=corpus.name, by=by or None, study=visitor.study())
    results.details(shown, "coverage", recipe, method=[method])
