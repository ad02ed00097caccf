from contextlib import suppress

import streamlit as st

from core import api
from core.api.lens import Lens, open_lens
from core.study import Study, shelf, written
from pages.parts import host, messages, results, sidebar, study_editor, visitor

PARTS = ("Groups", "Themes", "Prompts and traits", "Name and target", "File")


def save() -> None:
    def saved() -> Study:
        shelf.save(visitor.study())
        return visitor.study()

    if visitor.is_host():
        study_editor.attempt(saved)
        if "study_error" not in st.session_state:
            visitor.choose_study(visitor.study().name)


@st.dialog("Delete this study?")
def confirm_deletion(name: str) -> None:
    st.write(messages.escaped(f"{name} will be deleted from this computer."))
    if st.button("Delete it", type="primary") and visitor.is_host():
        shelf.delete(name)
        st.rerun()


def buttons() -> None:
    study = visitor.study()
    with st.container(horizontal=True, vertical_alignment="center"):
        if visitor.has_edited_study():
            st.caption("Every page now follows your changes, until you reload.", width="content")
            if visitor.is_host():
                st.button("Save", type="primary", icon=":material/save:", on_click=save)
            st.button("Drop my changes", on_click=visitor.use_study, args=(None,))
        elif visitor.is_host() and study.name in shelf.saved() and st.button("Delete"):
            confirm_deletion(study.name)
        st.download_button(
            "Download the file",
            lambda: written(study.tables),
            file_name="study.toml",
            on_click="ignore",
            icon=":material/download:",
        )


if not visitor.may_edit_study():
    host.require_host("In a classroom, only the host can change the study.")

lens: Lens | None = None
with messages.section(), suppress(api.UnavailableError):
    chosen = sidebar.selection()
    lens = open_lens(**chosen)
    results.finding(results.visible(api.robustness("groups", **chosen)), "study")
buttons()
with st.container():
    study_editor.last_error()
part = st.radio("Edit", PARTS, horizontal=True, key="study_part", persist_state="session")
with messages.section():
    if part in ("Groups", "Themes"):
        study_editor.word_lists(part.lower(), lens)
    elif part == "Prompts and traits":
        study_editor.prompts_and_traits()
    elif part == "Name and target":
        study_editor.basics()
    else:
        study_editor.file()
