"""Coded texts as cards, with the words that led to each code, and a way to correct them."""

from functools import partial
from html import escape

import streamlit as st

from core import guard
from core.base import Result, Row, _, marked, say
from core.coding import CAUSES, CODES, has_code, is_a_text, measures_of, of_target, with_corrections
from core.display import Recipe, glossed, named
from core.guard import in_classroom

from . import coded_shares, corrections, messages, results, visitor

_CARDS_A_PAGE = 15
_WITHHELD = say("Withheld: it may be unfit, and about a minor. It is still counted.")
_HIDDEN = say("{mark} Hidden: it holds a sensitive word, or is yet to be read.", mark=guard.VEIL)
_NOT_SHIPPED = say("The example comes without this text.")


def _why_absent(row: Row) -> str:
    if row["withheld"]:
        return _WITHHELD
    if cause := row.get("unanswered"):
        return say("No answer: {cause}.", cause=CAUSES[cause])
    if row["text"] == guard.VEIL:
        return _HIDDEN
    return _NOT_SHIPPED if "number" in row and is_a_text(row) and not row["text"] else ""


def _words(row: Row) -> list[str]:
    evidence = {word for code in row["codes"] for word in row["evidence"].get(code, ())}
    return [
        f"<mark>{glossed(part)}</mark>" if is_evidence else glossed(part)
        for part, is_evidence in marked(row["text"], evidence)
    ]


def card_html(row: Row, *, word_by_word: bool = False) -> str:
    if why := _why_absent(row):
        text = f"<i>{escape(_(why))}</i>"
    else:
        parts = _words(row)
        if word_by_word:
            parts = [
                f'<span class="written" style="animation-delay: {at * 45}ms">{part}</span>'
                for at, part in enumerate(parts)
            ]
        text = f"<b>{glossed(row['prompt'])}</b>{''.join(parts)}"
    tags = [
        ": ".join(filter(None, [named(code), ", ".join(row["evidence"].get(code, ())[:3])]))
        for code in row["codes"]
    ] + corrections.tags(row)
    if row.get("refusal"):
        tags.append(_(CAUSES["refusal"]))
    elif row["unread"] and is_a_text(row) and not row["corrected"]:
        tags.append(_("could not be read"))
    badges = "".join(f"<small>{escape(tag)}</small>" for tag in tags)
    return f'<div class="coded"><p>{text}</p>{badges}</div>'


def _card(row: Row, name: str, place: int) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, wrap=False):
            st.html(card_html(row))
            if not (visitor.is_host() and is_a_text(row)) or _why_absent(row) == _NOT_SHIPPED:
                return
            st.button(
                _("Correct"),
                key=f"correct_{name}_{place}",
                type="tertiary",
                icon=":material/edit:",
                on_click=st.session_state.update,
                args=({"correcting": (name, place, row["id"])},),
            )
        if st.session_state.get("correcting") == (name, place, row["id"]):
            with messages.section():
                corrections.form(row, [*CODES, *(code.name for code in visitor.study().all_codes)])


def _offer_to_pass(ids: list[str], name: str) -> None:
    read = guard.class_rules().read_texts
    if guard.class_rules().writing == guard.READ_TEXTS:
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
    rows = list(enumerate(result.rows))
    if len(rows) > _CARDS_A_PAGE:
        with st.container(horizontal=True):
            wanted = st.selectbox(
                _("Show"),
                [say("every text"), *measures_of(result)],
                format_func=named,
                key=f"show_{name}",
            )
            rows = [
                (at, row)
                for at, row in rows
                if wanted not in measures_of(result) or has_code(row, wanted)
            ]
            last = max(1, -(-len(rows) // _CARDS_A_PAGE))
            page = st.number_input(
                _("Page, of {last}", last=last), 1, last, key=f"page_{name}_{wanted}"
            )
        rows = rows[(page - 1) * _CARDS_A_PAGE :][:_CARDS_A_PAGE]
    for place, row in rows:
        _card(row, name, place)
    if not rows:
        st.caption(_("No text has that code."))
    elif in_classroom() and visitor.is_host() and "model" in result.provenance:
        _offer_to_pass([row["id"] for _place, row in rows if not row["sensitive"]], name)


def with_shares(result: Result, name: str, recipe: Recipe) -> None:
    """The finding, then its chart beside the texts."""
    shown = result if result.is_presented else results.visible(with_corrections(result))
    results.finding(shown, name)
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
