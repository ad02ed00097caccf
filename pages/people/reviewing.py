"""Approving and hiding pupils' free text. For the host alone."""

from dataclasses import replace

import streamlit as st

from core.base import _
from core.coding import Status, texts_of
from core.display import named
from core.people import teaching
from core.people.teaching import (
    APPROVED,
    HIDDEN,
    INSTRUCTION_THEMES,
    WAITING,
    Answer,
    Review,
    Workshop,
)
from pages.parts import links, messages, visitor
from pages.people import teacher
from pages.people.joining import TASK_NAMES

_ROWS_AT_ONCE = 40


def _decide(join_code: str, answers: list[Answer], approved: bool) -> None:
    if visitor.is_host():
        teaching.review(join_code, {a.text_id: Review(approved, a.themes) for a in answers})


def _tag(join_code: str, answer: Answer, key: str) -> None:
    _decide(join_code, [replace(answer, themes=tuple(st.session_state[key]))], True)


def _codes(workshop: Workshop, answers: list[Answer]) -> dict[str, str]:
    """What Results would say of each sentence, by its id. Reviewing does not wait for it."""
    with messages.section():
        texts = texts_of(teacher.coded(workshop, answers))
        return {
            answer.text_id: ", ".join(map(named, text.codes))
            or (_("no code") if text.status is Status.CODED else _("could not be read"))
            for answer, text in zip(answers, texts, strict=True)
        }
    return {}


def _line(join_code: str, answer: Answer, words: str, codes: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"{answer.prompt} {words}".strip(), width="stretch")
        if codes:
            st.badge(messages.escaped(codes), color="gray" if codes == _("no code") else "orange")
        for label, verdict in ((_("Approve"), APPROVED), (_("Hide"), HIDDEN)):
            is_unreadable = verdict == APPROVED and words != answer.text
            if answer.review != verdict:
                st.button(
                    label,
                    key=f"{verdict}_{answer.text_id}",
                    on_click=_decide,
                    args=(join_code, [answer], verdict == APPROVED),
                    disabled=is_unreadable,
                    help=_("Show hidden words to read it first.") if is_unreadable else None,
                )
    if answer.task == teaching.INSTRUCTIONS and answer.review == APPROVED:
        key = f"themes_{answer.text_id}"
        st.multiselect(
            _("Its themes"),
            list(dict.fromkeys([*INSTRUCTION_THEMES, *answer.themes])),
            list(answer.themes),
            named,
            key=key,
            accept_new_options=True,
            on_change=_tag,
            args=(join_code, answer, key),
        )


def review(workshop: Workshop) -> None:
    teacher.uncover_unread()
    if not (tasks := [task for task in workshop.form if task != teaching.RATINGS]):
        st.caption(_("Ratings need no review."))
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        task = st.selectbox(
            _("Task"),
            tasks,
            format_func=lambda key: _(TASK_NAMES[key]),
            **links.in_address("task", "reviewed_task", options=tasks),
        )
        wanted = st.radio(
            _("Show"),
            verdicts := (WAITING, APPROVED, HIDDEN),
            horizontal=True,
            format_func=named,
            **links.in_address("show", "review_status", options=verdicts),
        )
        st.button(_("Look for new ones"), icon=":material/refresh:")
    answers = teaching.to_review(workshop, task)
    matching = [answer for answer in answers if answer.review == wanted]
    pages = max(1, -(-len(matching) // _ROWS_AT_ONCE))
    page = st.number_input(_("Page, of {pages}", pages=pages), 1, pages) if pages > 1 else 1
    listed = matching[(page - 1) * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE]
    st.caption(
        _(
            "{n} {wanted}. Equal answers are listed once. A changed answer waits again.",
            n=len(matching),
            wanted=named(wanted),
        )
    )
    teacher.say_what_is_withheld(workshop, task)
    with st.container():  # so that the lines keep their places when the codes arrive
        codes = _codes(workshop, answers) if answers and task == teaching.PROMPTS else {}
    lines = list(zip(listed, teacher.readable(listed), strict=True))
    for answer, words in lines:
        _line(workshop.join_code, answer, words, codes.get(answer.text_id, ""))
    # Only these, as they are on the screen: what arrives meanwhile has not been read.
    if wanted == WAITING and (fit := [answer for answer, words in lines if words == answer.text]):
        label = _("Approve the {n} that are readable above", n=len(fit))
        st.button(label, type="primary", on_click=_decide, args=(workshop.join_code, fit, True))
