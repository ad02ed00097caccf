"""One item of a blind check at a time, answered with a key."""

from html import escape
from pathlib import Path

import streamlit as st

from core import guard
from core.base import Result, _, counted
from core.blind_checks import (
    Check,
    answers_by,
    guide_to,
    question_of,
    sheet_of,
    store_answers,
)
from core.display import glossed, named
from core.writing import withhold
from pages.parts import messages, results, visitor

# The check, the person and the item that they have gone back to.
_WENT_BACK = "went_back"
# An answer that has been given, until the label that is now in its field is known.
_GIVEN = "blind_answer"
_WITHHOLD = "blind_withhold"
_KEYS = Path(__file__).with_name("blind_keys.js").read_text(encoding="utf-8")


def guide(check: Check) -> None:
    *problems, rules = results.visible(Result([], notes=tuple(guide_to(check)))).notes
    st.markdown(f"**{messages.escaped(question_of(check))}**")
    st.write(messages.escaped(", ".join(map(named, check.design.problems))))
    st.caption(messages.escaped(rules))
    with st.expander(_("What each one means"), type="compact"):
        st.markdown("\n".join(f"- {messages.escaped(line)}" for line in problems))


def note_veiled(shown: Result) -> None:
    if veiled := sum(guard.VEIL in row.values() for row in shown.rows):
        st.caption(
            _(
                "{n:,} are hidden, and count as skipped. “Show hidden words” lets you answer them.",
                n=veiled,
            )
        )


def _store(check: Check, item: int, given: bool | None, person: str) -> None:
    if visitor.is_host():
        store_answers(check, {item: given}, person)
    st.session_state[_WENT_BACK] = None


def _withhold(check: Check, item: int, person: str) -> None:
    st.write(
        _(
            "For an unfit text that the guard missed. If it may be about a minor, it is deleted "
            "for good."
        )
    )
    if st.button(_("Delete it"), type="primary") and visitor.is_host():
        withhold(check.design.items[item], person)
        _store(check, item, None, person)
        st.rerun()


def _buttons(check: Check, item: int, earlier: dict[int, bool | None], disabled: bool) -> None:
    for label, key, given in ((_("Yes"), "Y", True), (_("No"), "N", False), (_("Skip"), "S", None)):
        # A key for each item, so that a key pressed twice cannot answer one that is yet unseen.
        st.button(
            label,
            key=f"answer_{check.number}_{item}_key{key}",
            shortcut=key,
            disabled=disabled,
            type="primary" if item in earlier and earlier[item] is given else "secondary",
            on_click=st.session_state.update,
            args=({_GIVEN: (check, item, given)},),
        )


def draw(check: Check, person: str, *, is_behind_dialog: bool) -> None:
    """The keys still work behind a dialog, so the buttons are disabled while one is open."""
    st.components.v2.component("blind_keys", js=_KEYS)(key="blind_keys")
    answer = st.session_state.pop(_GIVEN, None)
    if not person:
        st.info(_("First type a label for yourself, so that your answers are kept as yours."))
        return
    if answer:
        of_check, item, given = answer
        _store(of_check, item, given, person)
    is_behind_dialog = is_behind_dialog or bool(st.session_state.get(_WITHHOLD))
    shown, earlier = results.visible(sheet_of(check)), answers_by(check, person)
    texts = {
        item: row[check.noun]
        for item, row in enumerate(shown.rows)
        if row[check.noun] not in (guard.VEIL, guard.PLACEHOLDER)
    }
    item = next((item for item in texts if item not in earlier), len(shown.rows))
    if (back := st.session_state.get(_WENT_BACK)) and back[:2] == (check.number, person):
        item = back[2] if back[2] in texts else item
    before = max((each for each in texts if each < item), default=None)

    item_column, guide_column = st.columns([3, 2], gap="large")
    with guide_column:
        guide(check)
    with item_column:
        done = len(earlier.keys() & texts.keys())
        st.caption(_("{done:,} of {items} done.", done=done, items=counted(len(texts), check.noun)))
        with st.container(border=True, key="blind_item"):
            if item in texts:
                text = glossed(texts[item]) or f"<i>{escape(_('(empty)'))}</i>"
                st.html(f'<p role="status">{text}</p>')
            else:
                st.write(_("That was the last. The outcome is under “Checked shares”."))
        with st.container(horizontal=True):
            if item in texts:
                _buttons(check, item, earlier, is_behind_dialog)
            st.button(
                _("Back"),
                key="answer_keyB",
                shortcut="B",
                disabled=before is None or is_behind_dialog,
                on_click=st.session_state.update,
                args=({_WENT_BACK: (check.number, person, before)},),
            )
            if (
                check.run
                and item in texts
                and st.button(_("Withhold it"), _WITHHOLD, type="tertiary")
            ):
                dialog = st.dialog(_("Is this text unfit to keep?"), on_dismiss="rerun")
                dialog(_withhold)(check, item, person)
        note_veiled(shown)
        st.caption(_("Decide how many to answer before you look at the shares."))
