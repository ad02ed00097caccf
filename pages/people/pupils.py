"""Finding and removing pupils who do not belong in a workshop. For the host alone."""

import streamlit as st

from core.base import Row, _, counted, split_by
from core.people import teaching
from core.people.teaching import Workshop
from pages.parts import results, visitor
from pages.people import joining, teacher

_SHOWN_LETTERS = 60


def _name(pupil: str, answers: list[Row]) -> str:
    written = " · ".join(row["answer"] for row in answers if row["task"] != teaching.RATINGS)
    return f"{pupil[:4]} ({_(counted(len(answers), 'answer'))}) {written[:_SHOWN_LETTERS]}"


def _remove(join_code: str, key: str) -> None:
    if visitor.is_host():
        teaching.remove_pupils(join_code, *st.session_state.pop(key))


def draw(workshop: Workshop) -> None:
    teacher.uncover_unread()
    joining.door(workshop)
    shown = results.visible(teaching.answers_by_pupil(workshop))
    answers, key = split_by(shown.rows, "id"), f"pupils_{workshop.join_code}"
    chosen = st.multiselect(
        _("Pupils who have answered"),
        answers,
        format_func=lambda pupil: _name(pupil, answers[pupil]),
        placeholder=_("Choose by what they wrote"),
        key=key,
    )
    if chosen:
        results.table(shown.with_rows(row for row in shown.rows if row["id"] in chosen), "pupils")
        st.button(
            _("Remove {pupils} and their answers, for good", pupils=counted(len(chosen), "pupil")),
            type="primary",
            on_click=_remove,
            args=(workshop.join_code, key),
        )
    silent = teaching.progress_of(workshop).summary["pupils"] - len(answers)
    if silent > 0 and st.button(_("Remove the {n} who have not answered", n=silent)):
        teaching.remove_unseated(workshop.join_code)
        st.rerun()
