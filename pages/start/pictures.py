"""A few shares as bars, in plain HTML: the first page need not wait for plotly's 5 MB."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from pathlib import Path

import streamlit as st

from core import story
from core.base import Result, _, decides, records, split_by
from core.corpora import ANY_SENTENCE, coverage_of, origin_of
from core.display import named
from core.people import default_cohort
from core.story import Bar
from core.words import Lens, words_in_bar
from pages.parts import coded_texts, links, messages, results, sidebar, visitor, word_card
from pages.parts.site import PAGES, page_path

STYLE = Path(__file__).with_suffix(".css")


@dataclass(frozen=True)
class Picture:
    # The page that goes on from it.
    page: str
    heading: str
    shares: Result
    # What the bars are a share of, and how to show what one of them counts.
    measure: str
    evidence: Callable[[Bar], object]


def _words(lens: Lens, bar: Bar) -> None:
    if bar.group:
        word_card.by_theme(words_in_bar(lens, bar.group))
        return
    st.write(_("This figure comes with teenlens. To read the words that it counts, choose GloVe."))
    sidebar.offer_papers_model()


def of_words(lens: Lens) -> Picture:
    heading = _("The model's words")
    measure = _("Nearest words about social problems")
    return Picture("clusters", heading, story.in_the_model(lens), measure, partial(_words, lens))


def of_texts(shown: Result) -> Picture:
    shares, measure = story.in_the_texts(shown, visitor.study()), _("Texts with a social problem")

    def evidence(bar: Bar) -> None:
        coded_texts.in_bar(shown, "group", bar.group)

    return Picture("full_study", _("What it writes"), shares, measure, evidence)


def _theirs(bar: Bar) -> None:
    st.write(_("This is the paper's figure. Its authors coded the texts by hand."))
    if bar.is_target:
        theirs = results.visible(story.in_their_words(default_cohort(visitor.language())))
        results.finding(theirs, "counted")
        results.table(theirs, "counted")
    elif st.button(_("Read the texts"), type="primary"):
        links.go("continuations", show="the-authors-published-results", theirs=bar.label)


def of_people() -> Picture:
    shares = story.in_their_sentences(visitor.language())
    measure = _("Sentences that show a social problem")
    return Picture("ratings", _("What teenagers say"), shares, measure, _theirs)


def _news(corpus: str, lens: Lens, bar: Bar) -> None:
    shown = results.visible(coverage_of(corpus, visitor.context()))
    (row,) = split_by(shown.rows, "group")[bar.group]
    counted = _(
        "{group}: the coder read {coded:,} of {sentences:,} sentences, and flagged {flagged:,}.",
        **row | {"group": named(bar.group), "flagged": round(bar.share * row["coded"])},
    )
    st.markdown(f"**{messages.escaped(counted)}**")
    st.caption(messages.escaped(origin_of(lens, corpus).sentence))
    if words := split_by(shown.summary["words"], "group").get(bar.group):
        results.words(words, _("Words that go with {group}:", group=named(bar.group)))
    if bar.group != ANY_SENTENCE and st.button(_("Read the sentences that were flagged")):
        asked = {"corpus": corpus, "group": bar.group, "words": "", "show": "flagged"}
        links.go("sources", view="passages", **asked)


def of_news(corpus: str, lens: Lens) -> Picture:
    shares, measure = (
        story.in_the_news(corpus, lens),
        _("News sentences that show a social problem"),
    )
    evidence = partial(_news, corpus, lens)
    return Picture("sources", _("Where it comes from"), shares, measure, evidence)


def _line(at: int, bar: Bar, reach: float) -> str:
    share = f"{bar.share:.0%}"
    share = _("under {share}", share=share) if bar.at_most else share
    kind = " ".join(["target"] * bar.is_target + ["papers"] * (not bar.group))
    marks = f'<i class="{kind}" style="width: {bar.share / reach:.1%}"></i>'
    if bar.low is not None and bar.high is not None:
        marks += f'<u style="left: {bar.low / reach:.1%}; right: {1 - bar.high / reach:.1%}"></u>'
    label = f"<b>{share}</b> {escape(named(bar.label))}"
    return f'<li><button data-counted="{at}">{label}<span>{marks}</span></button></li>'


def draw(picture: Picture) -> None:
    """On its own scale, as no other picture was counted alike."""
    bars = records(results.visible(picture.shares).rows, Bar)
    reach = max([0.5, *(bar.high or bar.share for bar in bars)])
    lines = "".join(_line(at, bar, reach) for at, bar in enumerate(bars))
    caption = f"<figcaption>{escape(picture.measure)}</figcaption>"
    with st.container(key=f"figure_bars_{picture.page}"):
        st.html(f'<figure class="shares">{caption}<ul>{lines}</ul></figure>')
    word_card.opens(f"bars_{picture.page}", lambda at: [*map(picture.evidence, bars[at : at + 1])])


def side_by_side(pictures: Sequence[Picture]) -> None:
    columns = st.container(key="argument").columns(max(len(pictures), 2))
    for picture, column in zip(pictures, columns, strict=False):
        shown, page = results.visible(story.in_brief(picture.shares)), picture.page
        with column.container(gap="xxsmall"):
            with st.container(
                horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"
            ):
                label = f"**{messages.escaped(picture.heading)}**"
                st.page_link(page_path(page), label=label, icon=PAGES[page].icon)
                results.notes(replace(shown, notes=tuple(n for n in shown.notes if not decides(n))))
            draw(replace(picture, shares=shown))
            results.finding(shown, page)
