"""How often a corpus pairs each group with a problem, and which words go with each."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say, split_by
from core.corpora import CorpusInfo, coverage_of, open_corpus, splits_to_offer
from core.corpora.charts import coverage_bars, coverage_by_value
from core.display import Recipe, named
from pages.parts import links, live, results, visitor, waiting

from . import getting

_WORDS_A_GROUP = 5
_ON_WORDS = say(
    "These words describe the news, and not the people. A few much-reported events can fill a list."
)


def _coverage(corpus: CorpusInfo, by: str | None) -> Result:
    if corpus.has_figures:
        return coverage_of(corpus.name, visitor.context(), by)
    getting.require_text(corpus)
    opened = open_corpus(corpus.name)
    key = ("coverage", opened.name, opened.content, by, visitor.study().fingerprint)
    return waiting.value_of(live.shared(key, lambda context: coverage_of(opened.name, context, by)))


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
            results.chart(coverage_bars(shown), "coverage", title)
        with words_column, st.container(gap="xsmall"):
            heading = _("Words that go with each group")
            st.markdown(f"**{heading}**", help=_(_ON_WORDS))
            for group, rows in split_by(shown.summary["words"], "group").items():
                results.words(rows[:_WORDS_A_GROUP], f"{named(group)}:")
            results.folded_table(shown.part("words"), "coverage_words")
    method = _(
        "A model reads a random sample of each group's sentences, and marks violence, drugs, "
        "mental illness and trauma. It does not ask who did what to whom."
    )
    recipe = Recipe(api.coverage, corpus=corpus.name, by=by or None, study=visitor.study())
    results.details(shown, "coverage", recipe, method=[method])
