"""Approving and hiding pupils' free text, and typing in paper sheets. For the host alone."""

import secrets
from functools import partial

import streamlit as st

from core.api import teaching
from core.api.class_results import INSTRUCTION_THEMES
from core.api.teaching import APPROVED, HIDDEN, WAITING, Review, Workshop
from core.results import Row
from pages.pupil.templates import worksheet

from . import messages, results, visitor
from .joining import TASK_NAMES

_ROWS_AT_ONCE = 40
_SHEET_HELP = {
    teaching.WORDS: "With commas between them",
    teaching.ONLY: "With commas between them",
    teaching.PROMPTS: "Only what the pupil wrote: one on each line, in order, with - for a gap",
    teaching.RATINGS: "One digit for each word, in order, with - for a gap: 3 4 5 - 2 …",
}


def _decide(code: str, rows: list[Row], approved: bool) -> None:
    if visitor.is_host():
        teaching.review(code, {r["text_id"]: Review(approved, tuple(r["themes"])) for r in rows})


def _tag(code: str, row: Row, key: str) -> None:
    _decide(code, [row | {"themes": st.session_state[key]}], True)


def _line(workshop: Workshop, task: str, row: Row) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"{row['prompt'].rstrip()} {row['text']}".strip(), width="stretch")
        for label, verdict in (("Approve", APPROVED), ("Hide", HIDDEN)):
            if row["review"] != verdict:
                arguments = (workshop.code, [row], verdict == APPROVED)
                st.button(label, key=f"{label}_{row['text_id']}", on_click=_decide, args=arguments)
    if task == teaching.INSTRUCTIONS and row["review"] == APPROVED:
        key = f"themes_{row['text_id']}"
        st.multiselect(
            "Its themes",
            list(dict.fromkeys([*INSTRUCTION_THEMES, *row["themes"]])),
            row["themes"],
            key=key,
            accept_new_options=True,
            on_change=_tag,
            args=(workshop.code, row, key),
        )


def review(workshop: Workshop) -> None:
    st.warning("This shows answers that nobody has read yet. Keep it off the projector.")
    if not (tasks := [task for task in workshop.form if task != teaching.RATINGS]):
        st.caption("Ratings need no review.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        task = st.selectbox("Task", tasks, format_func=TASK_NAMES.__getitem__)
        every = results.visible(teaching.texts_to_review(workshop, task)).rows
        wanted = st.radio("Show", (WAITING, APPROVED, HIDDEN), horizontal=True, key="review_status")
        st.button("Look for new ones", icon=":material/refresh:")
    matching = [row for row in every if row["review"] == wanted]
    pages = max(1, -(-len(matching) // _ROWS_AT_ONCE))
    page = st.number_input(f"Page, of {pages}", 1, pages) if pages > 1 else 1
    rows = matching[(page - 1) * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE]
    st.caption(
        f"{len(matching)} {wanted}. Equal answers are listed once. A changed answer waits again."
    )
    for row in rows:
        _line(workshop, task, row)
    # Only these, as they are on the screen: what arrives meanwhile has not been read.
    if wanted == WAITING and (fit := [row for row in rows if not row["sensitive"]]):
        label = f"Approve the {len(fit)} that are readable above"
        st.button(label, type="primary", on_click=_decide, args=(workshop.code, fit, True))


def worksheet_buttons(form: dict) -> None:
    with st.container(horizontal=True):
        for language in ("en", "ne"):
            st.download_button(
                f"Worksheet to print: {visitor.language_name(language)}",
                partial(worksheet, form, language),
                file_name=f"teenlens-worksheet-{language}.html",
                on_click="ignore",
                icon=":material/print:",
            )


def _field(task: str, key: str) -> str:
    if task == teaching.PROMPTS:
        return st.text_area(TASK_NAMES[task], placeholder=_SHEET_HELP[task], key=key, height=250)
    return st.text_input(TASK_NAMES[task], placeholder=_SHEET_HELP.get(task), key=key)


def sheets(workshop: Workshop) -> None:
    worksheet_buttons(workshop.form)
    # A sheet keeps its name until it is saved, so that a double click saves it once.
    sheet = st.session_state.setdefault("sheet", secrets.token_hex(8))
    st.caption(
        f"Typed in so far: {st.session_state.get('sheets', 0)}. Tab moves on; Ctrl+Enter saves."
    )
    with st.form(f"sheet_{sheet}"):
        typed = {task: _field(task, f"{sheet}_{task}") for task in workshop.form}
        submitted = st.form_submit_button("Save this sheet", type="primary")
    if submitted:
        with messages.section():
            teaching.enter_sheet(workshop, sheet, visitor.language(), typed)
            st.session_state.update(
                sheet=secrets.token_hex(8), sheets=st.session_state.get("sheets", 0) + 1
            )
            st.rerun()
