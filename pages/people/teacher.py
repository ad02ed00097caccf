"""The row that opens the workshop and its results: which class, and which view of it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from core.base import Result, _, counted
from core.coding import with_corrections
from core.people import teaching
from core.people.teaching import Answer, Workshop
from core.study import DEFAULT_STUDY
from pages.parts import fields, links, live, messages, results, visitor, waiting

T = TypeVar("T")


def require_papers_study() -> None:
    """The tasks, their wording and the lesson are the paper's, and fit no other group."""
    if not visitor.has_papers_study():
        people = visitor.study().people
        st.info(
            messages.escaped(_("There is no lesson or workshop about {people}.", people=people))
        )
        if st.button(_("Go to the study that has them"), type="primary"):
            links.go(links.page(), study=DEFAULT_STUDY)
        raise messages.NotReadyError


def workshops() -> dict[str, Workshop]:
    """By join code, the newest first. Only the host may know of any."""
    return {each.join_code: each for each in teaching.every()} if visitor.is_host() else {}


def readable(answers: Sequence[Answer]) -> list[str]:
    """Each answer's words as this visitor may see them."""
    return [row["answer"] for row in results.visible(teaching.answer_table(answers)).rows]


def coded(workshop: Workshop, answers: Sequence[Answer]) -> Result:
    """Leaves the section until they are coded. Kept by the join code, to go with the workshop."""
    key = (workshop.join_code, "codes", *(answer.text_id for answer in answers))
    job = live.shared(key, partial(teaching.coded_sentences, workshop, answers))
    return with_corrections(waiting.value_of(job))


def say_what_is_withheld(workshop: Workshop, task: str) -> None:
    if withheld := sum(a.withheld and a.task == task for a in teaching.answers(workshop)):
        note = _(
            "Withheld by the guard and not reworded: {answers}. These are counted apart, and are "
            "in no share.",
            answers=counted(withheld, "answer"),
        )
        st.caption(note)


def uncover_unread() -> None:
    """Leaves the section unless the teacher has asked for it since coming to this page."""
    if links.has_arrived():
        st.session_state["unread_covered"] = True
    st.warning(_("This shows answers that nobody has read yet. Keep it off the projector."))
    if st.session_state.get("unread_covered"):
        st.button(_("Show the answers"), on_click=st.session_state.pop, args=("unread_covered", 0))
        raise messages.NotReadyError


def ask(
    known: Mapping[str, Workshop], views: Mapping[str, tuple[str, T]], key: str
) -> tuple[Workshop | None, T]:
    with st.container(
        horizontal=True,
        vertical_alignment="center",
        horizontal_alignment="distribute",
        gap="xsmall",
    ):
        draw = fields.view(_("View"), views, "view", key, bare=True)
        if not known:
            return None, draw
        join_code = st.selectbox(
            _("Workshop"),
            known,
            format_func=lambda code: f"{code}, {known[code].opened}",
            width=165,
            label_visibility="collapsed",
            **links.in_address("workshop", options=known),
        )
    return known[join_code], draw
