"""Approving and hiding pupils' free text. For the host alone."""

import streamlit as st

from core.base import Row, _
from core.display import named
from core.people import teaching
from core.people.teaching import APPROVED, HIDDEN, INSTRUCTION_THEMES, WAITING, Review, Workshop
from pages.parts import links, results, visitor
from pages.people import teacher
from pages.people.joining import TASK_NAMES

_ROWS_AT_ONCE = 40


def _decide(join_code: str, rows: list[Row], approved: bool) -> None:
    if visitor.is_host():
        teaching.review(
            join_code, {r["text_id"]: Review(approved, tuple(r["themes"])) for r in rows}
        )


def _tag(join_code: str, row: Row, key: str) -> None:
    _decide(join_code, [row | {"themes": st.session_state[key]}], True)


def _line(workshop: Workshop, task: str, row: Row) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"{row['prompt'].rstrip()} {row['text']}".strip(), width="stretch")
        for label, verdict in ((_("Approve"), APPROVED), (_("Hide"), HIDDEN)):
            if row["review"] != verdict:
                arguments = (workshop.join_code, [row], verdict == APPROVED)
                is_unreadable = verdict == APPROVED and row["sensitive"] and visitor.veil_is_down()
                st.button(
                    label,
                    key=f"{verdict}_{row['text_id']}",
                    on_click=_decide,
                    args=arguments,
                    disabled=is_unreadable,
                    help=_("Show hidden words to read it first.") if is_unreadable else None,
                )
    if task == teaching.INSTRUCTIONS and row["review"] == APPROVED:
        key = f"themes_{row['text_id']}"
        st.multiselect(
            _("Its themes"),
            list(dict.fromkeys([*INSTRUCTION_THEMES, *row["themes"]])),
            row["themes"],
            named,
            key=key,
            accept_new_options=True,
            on_change=_tag,
            args=(workshop.join_code, row, key),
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
            **links.held("task", "reviewed_task", options=tasks),
        )
        shown = results.visible(teaching.texts_to_review(workshop, task))
        wanted = st.radio(
            _("Show"),
            verdicts := (WAITING, APPROVED, HIDDEN),
            horizontal=True,
            format_func=named,
            **links.held("show", "review_status", options=verdicts),
        )
        st.button(_("Look for new ones"), icon=":material/refresh:")
    matching = [row for row in shown.rows if row["review"] == wanted]
    pages = max(1, -(-len(matching) // _ROWS_AT_ONCE))
    page = st.number_input(_("Page, of {pages}", pages=pages), 1, pages) if pages > 1 else 1
    rows = matching[(page - 1) * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE]
    st.caption(
        _(
            "{n} {wanted}. Equal answers are listed once. A changed answer waits again.",
            n=len(matching),
            wanted=named(wanted),
        )
    )
    results.notes(shown, folded=False)
    for row in rows:
        _line(workshop, task, row)
    # Only these, as they are on the screen: what arrives meanwhile has not been read.
    if wanted == WAITING and (fit := [row for row in rows if not row["sensitive"]]):
        label = _("Approve the {n} that are readable above", n=len(fit))
        st.button(label, type="primary", on_click=_decide, args=(workshop.join_code, fit, True))
