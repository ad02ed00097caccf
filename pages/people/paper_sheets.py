"""Printing worksheets, and typing in, correcting and removing them. For the host alone."""

import secrets
from functools import partial

import streamlit as st

from core.base import _, joined, say
from core.people import teaching
from core.people.teaching import FORM_LANGUAGES, Sheet, Workshop
from pages.parts import messages, visitor
from pages.people.joining import TASK_NAMES
from pages.pupil.templates import worksheet

_NEW = "new"
_HINTS = {
    teaching.WORDS: say("With commas between them"),
    teaching.ONLY: say("With commas between them"),
    teaching.RATINGS: say("One digit for each word, in order, with - for a gap: 3 4 5 - 2 …"),
}


def worksheet_buttons(form: dict) -> None:
    with st.container(horizontal=True):
        for language in FORM_LANGUAGES:
            st.download_button(
                _("Worksheet to print: {language}", language=visitor.language_name(language)),
                partial(worksheet, form, language),
                file_name=f"teenlens-worksheet-{language}.html",
                on_click="ignore",
                icon=":material/print:",
            )


def _fields(workshop: Workshop, task: str, sheet: Sheet, key: str) -> str:
    text, wordings = sheet.typed.get(task, ""), workshop.form[task].values()
    numbered = [
        f"{n}. {each.get(sheet.language, '').strip()}" for n, each in enumerate(wordings, 1)
    ]
    if task == teaching.PROMPTS:
        lines = dict(enumerate(text.split("\n")))
        return "\n".join(
            st.text_input(messages.escaped(f"{prompt} …"), lines.get(at, ""), key=f"{key}_{at}")
            for at, prompt in enumerate(numbered)
        )
    typed = st.text_input(_(TASK_NAMES[task]), text, placeholder=_(_HINTS.get(task, "")), key=key)
    if task == teaching.RATINGS:
        st.caption(messages.escaped(", ".join(numbered)))
    return typed


def _start_afresh(told: str) -> None:
    st.session_state.update(sheet_turn=secrets.token_hex(8), sheet_told=told)
    st.rerun()


def _ask_for_language(usual: str, key: str) -> str:
    return st.radio(
        _("The sheet's language"),
        FORM_LANGUAGES,
        int(usual == "ne"),
        visitor.language_name,
        horizontal=True,
        key=f"sheet_language_{key}",
    )


def draw(workshop: Workshop) -> None:
    worksheet_buttons(workshop.form)
    numbers = {pupil: n for pupil, n in teaching.pupils(workshop.join_code).items() if n}
    st.caption(_("Typed in so far: {sheets}. Tab moves to the next field.", sheets=len(numbers)))
    # It names a new sheet until that is saved, so that a double click saves it once.
    turn = st.session_state.setdefault("sheet_turn", secrets.token_hex(8))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            _("Sheet"),
            [_NEW, *sorted(numbers, key=numbers.__getitem__)],
            format_func=lambda pupil: (
                _("A new sheet") if pupil == _NEW else _("Sheet {number}", number=numbers[pupil])
            ),
            key=f"sheet_{workshop.join_code}_{turn}",
            width=230,
        )
        is_new = chosen == _NEW
        stored = (
            Sheet(visitor.language(), {}) if is_new else teaching.stored_sheet(workshop, chosen)
        )
        sheet = Sheet(_ask_for_language(stored.language, f"{turn}_{chosen}"), stored.typed)
    key = f"sheet_{workshop.join_code}_{turn}_{chosen}"
    with st.form(key, enter_to_submit=False):
        typed = {task: _fields(workshop, task, sheet, f"{key}_{task}") for task in workshop.form}
        submitted = st.form_submit_button(_("Save this sheet"), type="primary")
    if told := st.session_state.pop("sheet_told", None):
        st.info(messages.escaped(told))
    if not is_new:
        with st.popover(_("Remove this sheet"), icon=":material/delete:"):
            if st.button(_("Remove it for good"), type="primary"):
                teaching.remove_pupils(workshop.join_code, chosen)
                _start_afresh(say("Sheet {number} is removed.", number=numbers[chosen]))
    if submitted:
        with messages.section():
            pupil = turn if is_new else chosen
            notes = teaching.enter_sheet(workshop, pupil, sheet.language, typed)
            number = teaching.pupils(workshop.join_code)[pupil]
            saved = say("Saved as sheet {number}: write that number on it.", number=number)
            _start_afresh(joined([saved, *notes]))
