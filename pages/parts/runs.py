"""Starting, watching, choosing and deleting runs of the whole study."""

import streamlit as st

from core import api, guard
from core.api import live
from core.api.run_plans import PAPER_SAMPLES, Plan, Settings, plan
from core.api.saved_runs import plan_of
from core.results import Row

from . import language_model, messages, visitor, waiting


def _start(asked: Plan) -> None:
    st.session_state["run_job"] = live.start_run(asked, is_host=visitor.is_host())
    st.session_state["follows_run"] = True


def starter() -> None:
    with st.expander(
        "Model and settings (the paper's, unless you change them)", icon=":material/tune:"
    ):
        source = language_model.ask_source()
        # A run is saved, so visitors are kept to the few that the paper's settings allow.
        paper = (PAPER_SAMPLES, Settings())
        n, settings = language_model.ask_settings() if visitor.is_host() else paper
    language_model.require_ready(source)
    with st.container(horizontal=True, vertical_alignment="center"):
        button = st.empty()
        controls = st.toggle(
            "Compare with the other groups",
            key="controls",
            persist_state="session",
            help="The same prompts about each other group, less those on flirting or a partner.",
        )
    if visitor.has_edited_study() and not visitor.is_host():
        raise api.InputError("Runs are saved, so only the host can run a changed study.")
    language = visitor.language()
    asked = plan(
        None,
        source,
        n=n,
        settings=settings,
        language=language,
        controls=controls,
        study=visitor.study(),
    )
    label = f"Run {len(asked.prompts)} prompts × {n} samples"
    button.button(
        label, type="primary", icon=":material/play_arrow:", on_click=_start, args=(asked,)
    )


def progress() -> None:
    """Of every run under way, so that a reloaded page finds its own again."""
    own, running = st.session_state.get("run_job"), live.running_runs()
    for job in running:
        waiting.watch(job, waiting.place_in_queue, drawn=job.value)
        if visitor.is_host() or job is own:
            st.button("Stop", key=f"stop_{id(job)}", on_click=job.cancel, disabled=job.cancelled)
    if own and own.error:
        messages.error(own.error)
        if own.value:
            st.caption("What was sampled is kept, and is shown below.")
    if own and own.value and st.session_state.pop("follows_run", False):
        st.session_state["run"] = own.value.provenance["run"]


def label_of(run: Row) -> str:
    groups = f", {run['groups']} groups" * (run["groups"] > 1)
    return guard.masked(f"{run['run']}: {run['model']}{groups}, {run['started'][:10]}")


@st.dialog("Delete this run?")
def _confirm_deletion(run: int) -> None:
    st.write(f"Run {run} and its texts will be deleted from this computer.")
    with messages.section():
        if st.button("Delete it", type="primary") and visitor.is_host():
            api.delete_run(run)
            st.rerun()


def chooser(saved: dict[int, Row]) -> int:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {number: label_of(run) for number, run in saved.items()}
        number = st.selectbox("Saved run", labels, format_func=labels.__getitem__, key="run")
        run = saved[number]
        under_way = [job.value.provenance["run"] for job in live.running_runs() if job.value]
        if number not in under_way and visitor.is_host():
            if run["done"] < run["total"]:
                label = f"Resume at {run['done']} of {run['total']}"
                st.button(label, icon=":material/resume:", on_click=_start, args=(plan_of(number),))
            if st.button("Delete", icon=":material/delete:"):
                _confirm_deletion(number)
    return number
