from collections.abc import Callable

import streamlit as st

from core.base import _, say
from core.study import (
    Study,
    delete_study,
    save_study,
    saved_studies,
    study_item,
    with_free_name,
    written,
)
from pages.parts import fields, host, links, messages, visitor
from pages.set_up import new_study, study_editor, study_fields

NEW = "new"
PARTS: dict[str, tuple[str, Callable[[], None]]] = {
    NEW: (say("A new study"), new_study.draw),
    "groups": (say("Groups"), lambda: study_editor.word_lists("groups")),
    "themes": (say("Themes"), lambda: study_editor.word_lists("themes")),
    "prompts-and-traits": (say("Prompts and traits"), study_editor.prompts_and_traits),
    "name-and-target": (say("Name and target"), study_editor.basics),
    "file": (say("File"), study_editor.file),
}


def store(study: Study, part: str, *, replace: bool = False, share: bool = False) -> None:
    save_study(study, replace=replace)
    if share:
        study_item(study.name).share()
    visitor.use_study(None)
    links.go("study", study=study.name, language=visitor.language(), edit=part)


@st.dialog(_("That name is taken"))
def ask_before_replacing(study: Study, part: str) -> None:
    st.write(messages.escaped(_("Another study is saved as “{name}”.", name=study.name)))
    with messages.section(), st.container(horizontal=True):
        if st.button(_("Keep both"), type="primary") and visitor.is_host():
            store(with_free_name(study), part)
        if st.button(_("Replace it")) and visitor.is_host():
            store(study, part, replace=True)


def save(part: str) -> None:
    study = visitor.study()
    if not visitor.has_edited_study():
        st.toast(_("There is no change to save."))
    elif study.name not in saved_studies():
        store(with_free_name(study), part)
    elif visitor.has_edited_the_saved_study():
        store(study, part, replace=True, share=study_item(study.name).is_shared)
    else:
        ask_before_replacing(study, part)


def buttons(part: str, *, all_applied: bool) -> None:
    """Save is always there: a field that is being typed in is applied by the same click."""
    study = visitor.study()
    with st.container(horizontal=True, vertical_alignment="center"):
        saving = visitor.is_host() and st.button(_("Save"), type="primary", icon=":material/save:")
        st.download_button(
            _("Download the file"),
            lambda: written(study.tables),
            file_name="study.toml",
            on_click="ignore",
            icon=":material/download:",
        )
        if visitor.has_edited_study():
            st.button(_("Drop my changes"), on_click=study_fields.drop_changes)
            st.caption(_("Every page now follows your changes, until you reload."), width="content")
        elif visitor.is_host() and study.name in saved_studies() and st.button(_("Delete")):
            warning = _("{name} will be deleted from this computer.", name=study.name)
            host.confirm_deletion(
                _("Delete this study?"), warning, lambda: delete_study(study.name)
            )
    if saving and all_applied:
        save(part)


if not visitor.may_edit_study():
    host.require_host(_("In a classroom, only the host can change the study."))

part = fields.choice(_("Edit"), {name: each[0] for name, each in PARTS.items()}, "edit")
# Filled last, and always there, so that no field below is drawn anew while it is typed in.
top = st.container()
study_fields.begin()
with messages.section():
    PARTS[part][1]()
with top, messages.section():
    refusals = study_fields.refusals()
    for refusal in refusals:
        messages.error(refusal)
    study_fields.say_what_was_left_out()
    if part != NEW:
        buttons(part, all_applied=not refusals)
