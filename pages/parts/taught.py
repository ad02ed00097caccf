"""What teaching changed: on the page that teaches, and in the tour."""

import streamlit as st

from core.base import _, say, split_by
from core.coding import texts_of
from core.display import glossed
from core.people.charts import arm_bars
from core.writing import BEFORE, TAUGHT, Teaching

from . import coded_texts, links, messages, results

HEIGHT = 330


def next_words(taught: Teaching) -> None:
    """In plain HTML, as plotly could not be redrawn several times a second."""
    rows = results.visible(taught.next_words()).rows
    most = max([0.2, *(row[arm] for row in rows for arm in (BEFORE, TAUGHT))])
    lines = "".join(
        f"<li><b>{glossed(row['word'])}</b><div>"
        + "".join(f'<i style="width: {row[arm] / most:.1%}"></i>' for arm in (BEFORE, TAUGHT))
        + f"</div><span>{row[BEFORE]:.0%} → {row[TAUGHT]:.0%}</span></li>"
        for row in rows
    )
    about = messages.visible(say("The next word after “{prompt}”", prompt=taught.watched))
    caption = f"<figcaption>{glossed(about)}</figcaption>"
    st.html(f'<figure class="learning">{caption}<ul>{lines}</ul></figure>')


def side_by_side(taught: Teaching) -> None:
    """After the prompts that were not taught first, and otherwise in the study's order."""
    texts = results.visible(taught.texts())
    by_prompt = split_by(texts.rows, "prompt")
    for column, title in zip(st.columns(2), (_("Before"), _("After")), strict=True):
        column.markdown(f"**{title}**")
    with st.container(height=HEIGHT, border=False, key="before_and_after"):
        for prompt in sorted(by_prompt, key=lambda prompt: prompt not in taught.untaught):
            for column, row in zip(st.columns(2, border=True), by_prompt[prompt], strict=False):
                # A box that scrolls needs something in it that the keyboard can reach.
                column.html(f'<div tabindex="0">{coded_texts.card_html(row)}</div>')
    coded_texts.offer_to_pass(texts_of(texts), "taught")


def draw(taught: Teaching) -> None:
    top, (left, right) = st.container(), st.columns([2, 3], gap="large")
    with left:
        next_words(taught)
    with right:
        side_by_side(taught)
    if taught.arms:
        with top:
            results.finding(shown := results.visible(taught.shares()), "taught")
        results.chart(arm_bars(shown), "taught", _("The share of problems, before and after"))
        results.details(shown, "taught")


def in_brief(taught: Teaching) -> None:
    """For the tour, which has one screen for it."""
    results.finding(shown := results.visible(taught.shares()), "taught")
    left, right = st.columns([2, 3], gap="large")
    with left:
        next_words(taught)
    with right:
        side_by_side(taught)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(_("These were computed beforehand, on model-written sentences."))
            if st.button(_("Teach it yourself"), icon=":material/school:"):
                links.go("reveal", view="teach")
    results.details(shown, "taught")
