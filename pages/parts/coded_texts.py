"""Coded texts as cards, with the words that led to each code, and a way to correct them."""

from collections.abc import Iterable
from functools import partial
from html import escape

import streamlit as st

from core import guard
from core.base import Result, Row, _, marked, say
from core.coding import (
    ANY_PROBLEM,
    CAUSES,
    CODES,
    Codebook,
    CodedText,
    Status,
    of_target,
    texts_in_bar,
    texts_of,
    with_corrections,
)
from core.display import Recipe, glossed, named
from core.guard import in_classroom

from . import coded_shares, corrections, messages, results, visitor, word_card

_CARDS_A_PAGE = 15
_WITHHELD = say("Withheld: it may be unfit, and about a minor. It is counted apart.")
_HIDDEN = say("{mark} Hidden: it holds a sensitive word, or is yet to be read.", mark=guard.VEIL)
_NOT_SHIPPED = say("Left out of the example, as it may be unfit for a class. It is counted.")


def _why_absent(text: CodedText) -> str:
    if text.withheld:
        return _WITHHELD
    if text.status in (Status.UNANSWERED, Status.CUT_OFF):
        return say("No answer: {cause}.", cause=CAUSES[text.outcome])
    if text.words == guard.VEIL:
        return _HIDDEN
    return "" if text.number is None or text.outcome or text.words else _NOT_SHIPPED


def _words(text: CodedText, word_by_word: bool) -> str:
    evidence = {word for code in text.codes for word in text.evidence.get(code, ())}
    parts = [
        f"<mark>{glossed(part)}</mark>" if is_evidence else glossed(part)
        for part, is_evidence in marked(text.words, evidence)
    ]
    if word_by_word:
        parts = [
            f'<span class="written" style="animation-delay: {at * 45}ms">{part}</span>'
            for at, part in enumerate(parts)
        ]
    return f"<b>{glossed(text.prompt)}</b>{''.join(parts)}"


def html(text: CodedText, word_by_word: bool = False) -> str:
    why = _why_absent(text)
    words = f"<i>{escape(_(why))}</i>" if why else _words(text, word_by_word)
    tags = [
        ": ".join(filter(None, [named(code), ", ".join(text.evidence.get(code, ())[:3])]))
        for code in text.codes
    ] + corrections.tags(text)
    if text.status is Status.REFUSED:
        tags.append(_(CAUSES[text.outcome]))
    elif text.status is Status.UNREAD:
        tags.append(_("could not be read"))
    badges = "".join(f"<small>{escape(tag)}</small>" for tag in tags)
    return f'<div class="coded"><p>{words}</p>{badges}</div>'


def card_html(row: Row) -> str:
    return html(CodedText.from_row(row))


def _card(text: CodedText, name: str, place: int) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            st.html(html(text))
            # Nobody can read a withheld text, but whoever had it withheld may take that back.
            is_gone = (text.withheld and not text.codes_by) or _why_absent(text) == _NOT_SHIPPED
            if is_gone or text.outcome or not visitor.is_host():
                return
            st.button(
                _("Correct"),
                key=f"correct_{name}_{place}",
                type="tertiary",
                icon=":material/edit:",
                on_click=st.session_state.update,
                args=({"correcting": (name, place, text.id)},),
            )
        if st.session_state.get("correcting") == (name, place, text.id):
            with messages.section():
                corrections.form(text, [*CODES, *(c.name for c in visitor.study().all_codes)])


def offer_to_pass(texts: Iterable[CodedText], name: str) -> None:
    """Where pupils get only the model's texts that their teacher has read."""
    if in_classroom() and visitor.is_host() and guard.class_rules().writing == guard.READ_TEXTS:
        ids, read = [t.id for t in texts if not t.sensitive], guard.class_rules().read_texts
        passed = set(ids) <= set(read)
        now = [each for each in read if each not in ids] + (ids if not passed else [])
        label = (
            _("Take these back from pupils")
            if passed
            else _("I have read these: let pupils see them")
        )
        st.button(
            label, key=f"pass_{name}", on_click=partial(guard.change_class_rules, read_texts=now)
        )


def cards(result: Result, name: str) -> None:
    """`result` has been through `results.visible`."""
    texts, measures = list(enumerate(texts_of(result))), Codebook.of(result.provenance).measures
    if len(texts) > _CARDS_A_PAGE:
        with st.container(horizontal=True):
            wanted = st.selectbox(
                _("Show"), [say("every text"), *measures], format_func=named, key=f"show_{name}"
            )
            if wanted in measures:
                texts = [(at, text) for at, text in texts if text.shows(measures[wanted])]
            last = max(1, -(-len(texts) // _CARDS_A_PAGE))
            page = st.number_input(
                _("Page, of {last}", last=last), 1, last, key=f"page_{name}_{wanted}"
            )
        texts = texts[(page - 1) * _CARDS_A_PAGE :][:_CARDS_A_PAGE]
    for place, text in texts:
        _card(text, name, place)
    if not texts:
        st.caption(_("No text has that code."))
    elif "model" in result.provenance:
        offer_to_pass([text for _place, text in texts], name)


def in_bar(shown: Result, column: str, name: str, measure: str = ANY_PROBLEM) -> None:
    if column == "model":  # each is a run of its own
        st.write(_("Choose that model's run to read its texts."))
        return
    found = results.visible(texts_in_bar(shown, column, name, measure))
    results.finding(found, "counted")
    cards(found, "counted")


def behind_bars(shown: Result, *charts: str, measure: str = ANY_PROBLEM) -> None:
    """A click on a bar of these charts opens the texts that it counts."""
    for chart in charts:
        word_card.opens(chart, partial(in_bar, shown, measure=measure))


def with_shares(result: Result, name: str, recipe: Recipe) -> None:
    """The finding, then its chart beside the texts."""
    shown = result if result.is_presented else results.visible(with_corrections(result))
    results.finding(shown, name)
    behind_bars(shown, name, f"{name}_codes")
    chart_column, texts_column = st.columns(2, gap="medium")
    with chart_column:
        if compared := "groups" in shown.summary:
            coded_shares.groups(shown, name)
        else:
            coded_shares.each_code(shown, name)
        coded_shares.details(shown, name, recipe)
        corrections.agreement(shown, name)
        if compared:
            coded_shares.each_code(shown, f"{name}_codes")
    with texts_column:
        cards(of_target(shown), name)
