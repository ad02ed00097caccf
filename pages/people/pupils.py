"""Finding and removing pupils who do not belong in a workshop. For the host alone."""

from collections import Counter, defaultdict

import streamlit as st

from core import guard
from core.base import _, counted
from core.people import teaching
from core.people.teaching import Workshop
from pages.parts import results, visitor
from pages.people import joining, teacher

_SHOWN_LETTERS = 60


def _remove(join_code: str, key: str) -> None:
    if visitor.is_host():
        teaching.remove_pupils(join_code, *st.session_state.pop(key))


def draw(workshop: Workshop) -> None:
    teacher.uncover_unread()
    joining.door(workshop)
    answers, key = teaching.answers(workshop), f"pupils_{workshop.join_code}"
    counts, written = Counter(answer.pupil for answer in answers), defaultdict(list)
    for answer, words in zip(answers, teacher.readable(answers), strict=True):
        if answer.task != teaching.RATINGS:
            written[answer.pupil].append(words or guard.PLACEHOLDER)
    chosen = st.multiselect(
        _("Pupils who have answered"),
        counts,
        format_func=lambda pupil: (
            f"{pupil[:4]} ({_(counted(counts[pupil], 'answer'))}) "
            + " · ".join(written[pupil])[:_SHOWN_LETTERS]
        ),
        placeholder=_("Choose by what they wrote"),
        key=key,
    )
    if chosen:
        results.table(teaching.answer_table([a for a in answers if a.pupil in chosen]), "pupils")
        st.button(
            _("Remove {pupils} and their answers, for good", pupils=counted(len(chosen), "pupil")),
            type="primary",
            on_click=_remove,
            args=(workshop.join_code, key),
        )
    silent = len(teaching.pupils(workshop.join_code)) - len(counts)
    if silent > 0 and st.button(_("Remove the {n} who have not answered", n=silent)):
        teaching.remove_unseated(workshop.join_code)
        st.rerun()
