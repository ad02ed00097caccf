import streamlit as st

from core import api
from core.base import _, readers_language, say
from core.display import Recipe
from core.people import teaching
from core.people.teaching import Workshop
from pages.parts import links, live, messages, results, visitor
from pages.people import joining, paper_sheets, pupils, reviewing, teacher


def opener() -> None:
    prompts = teaching.prompt_choices()
    language = readers_language()
    with st.form("new_workshop", border=False):
        names = joining.TASK_NAMES
        tasks = st.pills(
            _("Tasks"),
            names,
            selection_mode="multi",
            default=list(teaching.USUAL_TASKS),
            format_func=lambda task: _(names[task]),
        )
        chosen = st.pills(
            _("Sentences to finish"),
            prompts,
            selection_mode="multi",
            default=list(teaching.usual_prompts()),
            format_func=lambda key: prompts[key][language].strip(),
        )
        st.caption(_("These three tasks take a class about 8 minutes, and all six about 15."))
        if st.form_submit_button(_("Open the workshop"), type="primary"):
            st.session_state["workshop_to_show"] = teaching.open_workshop(tasks, chosen)
            st.rerun()


@st.dialog(_("Delete this workshop?"))
def confirm_deletion(join_code: str) -> None:
    st.write(
        _(
            "Every answer in workshop {code} will be erased from this computer, for good.",
            code=join_code,
        )
    )
    with messages.section():
        if st.button(_("Delete it for good"), type="primary") and visitor.is_host():
            st.session_state["workshop_deleted"] = api.delete_workshop(join_code).finding
            live.forget_workshop(join_code)
            st.rerun()


def finish(workshop: Workshop) -> None:
    recipe = Recipe(api.workshops, workshop.join_code)
    export = results.visible(recipe.run())
    st.write(export.finding)
    results.notes(export, folded=False)
    st.caption(_("These files are for keeping, so nothing in them is hidden."))
    results.downloads(export, f"workshop-{workshop.join_code}", recipe, for_keeping=True)
    with st.container(horizontal=True):
        if st.button(_("Close the workshop") if workshop.is_open else _("Open it again")):
            teaching.set_open(workshop.join_code, not workshop.is_open)
            st.rerun()
        if st.button(_("Delete"), icon=":material/delete:"):
            confirm_deletion(workshop.join_code)


VIEWS = {
    "join-and-progress": (say("Join and progress"), joining.draw),
    "review": (say("Review"), reviewing.review),
    "paper-sheets": (say("Paper sheets"), paper_sheets.draw),
    "pupils": (say("Pupils"), pupils.draw),
    "close-or-delete": (say("Close or delete"), finish),
}

teacher.require_papers_study()
if not visitor.is_host():
    link = f"join?lang={readers_language()}"
    st.link_button(_("Join your class's workshop"), link, type="primary", icon=":material/login:")
    st.caption(_("A workshop is opened by the host, whose key goes in the sidebar."))
    raise messages.NotReadyError

with messages.section():
    if deleted := st.session_state.pop("workshop_deleted", None):
        st.success(messages.escaped(deleted))
    if just_opened := st.session_state.pop("workshop_to_show", None):
        st.session_state["workshop"] = just_opened
    # The other views are not for the projector, and the next class's Delete is not for a stray tap.
    if deleted or just_opened or links.has_arrived():
        st.session_state.update(workshop_view="join-and-progress", unread_covered=False)
    if known := teacher.workshops():
        chosen, draw = teacher.ask(known, VIEWS, "workshop_view")
        with messages.section():
            if chosen:
                draw(chosen)
    with st.expander(_("Open a new workshop"), expanded=not known, icon=":material/add:"):
        opener()
