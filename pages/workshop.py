import streamlit as st

from core import api
from core.api import live, teaching
from core.api.teaching import Workshop
from pages.parts import joining, messages, results, reviewing, visitor
from pages.parts.site import PAGES, page_path

JOIN, REVIEW, PAPER, FINISH = VIEWS = (
    "Join and progress",
    "Review",
    "Paper sheets",
    "Close or delete",
)


def opener() -> None:
    prompts = teaching.prompt_choices()
    language = visitor.language() if visitor.language() in ("en", "ne") else "en"
    with st.form("new_workshop", border=False):
        names = joining.TASK_NAMES
        tasks = st.pills(
            "Tasks",
            names,
            selection_mode="multi",
            default=list(names),
            format_func=names.__getitem__,
        )
        chosen = st.pills(
            "Sentences to finish",
            prompts,
            selection_mode="multi",
            default=list(prompts)[:5],
            format_func=lambda key: prompts[key][language].strip(),
        )
        st.caption("All six tasks, with five sentences, take a class about 15 minutes.")
        if st.form_submit_button("Open the workshop", type="primary"):
            st.session_state["workshop_to_show"] = teaching.open_workshop(tasks, chosen)
            st.rerun()


@st.dialog("Delete this workshop?")
def confirm_deletion(code: str) -> None:
    st.write(f"Every answer in workshop {code} will be erased from this computer, for good.")
    with messages.section():
        if st.button("Delete it for good", type="primary") and visitor.is_host():
            api.delete_workshop(code)
            live.forget_workshop(code)
            st.rerun()


def finish(workshop: Workshop) -> None:
    export = results.visible(api.workshops(workshop.code))
    st.write(export.finding)
    results.downloads(export, f"workshop-{workshop.code}")
    with st.container(horizontal=True):
        if st.button("Close the workshop" if workshop.is_open else "Open it again"):
            teaching.set_open(workshop.code, not workshop.is_open)
            st.rerun()
        if st.button("Delete", icon=":material/delete:"):
            confirm_deletion(workshop.code)


if not visitor.is_host():
    st.link_button("Join your class's workshop", "join", type="primary", icon=":material/login:")
    st.caption("A workshop is opened by the host, whose key goes in the sidebar.")
    st.stop()

with messages.section():
    known = {workshop.code: workshop for workshop in teaching.every()}
    if just_opened := st.session_state.pop("workshop_to_show", None):
        st.session_state.update(workshop=just_opened, workshop_view=JOIN)
    if known:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            code = st.selectbox(
                "Workshop",
                known,
                format_func=lambda c: f"{c}, {known[c].opened}",
                key="workshop",
                width=230,
                **visitor.KEPT,
            )
            view = st.radio("View", VIEWS, horizontal=True, key="workshop_view")
            st.page_link(
                page_path("reveal"), label=PAGES["reveal"].title, icon=PAGES["reveal"].icon
            )
        views = {
            JOIN: joining.draw,
            REVIEW: reviewing.review,
            PAPER: reviewing.sheets,
            FINISH: finish,
        }
        views[view](known[code])
    with st.expander("Open a new workshop", expanded=not known, icon=":material/add:"):
        opener()
