"""Starting, watching, choosing and deleting runs of the whole study."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import InputError, Result, _, counted, joined
from core.coding import is_by_best_coder
from core.language_models import Sampling
from core.runtime import Job
from core.writing import CONTINUATIONS, Plan, Run, can_compare, plan, recoded, results_so_far

from . import host, language_model, links, live, messages, visitor, waiting


def _follow(job: Job[Result]) -> None:
    st.session_state.update(run_job=job, follows_run=True)


def _start(asked: Plan) -> None:
    """The host's goes on when they leave."""
    _follow(live.afresh(("run", asked), partial(results_so_far, asked, saved=True, watched=True)))


def _recode(run: int) -> None:
    if visitor.is_host():
        _follow(live.afresh(("recode", run), partial(recoded, run)))


def starter(row: DeltaGenerator) -> None:
    """The settings and the button go in `row`, and any message under it."""
    with row, language_model.settings():
        source = language_model.ask_source()
        # A run is saved, so visitors are kept to the few that the paper's settings allow.
        sampling = language_model.ask_sampling() if visitor.is_host() else Sampling()
        controls = st.toggle(
            _("Compare with the other groups"),
            can_compare(None, visitor.context()),
            **links.kept("controls"),
            help=_("The same prompts about each other group, less those on flirting or a partner."),
        )
    language_model.require_ready(source)
    if visitor.has_edited_study() and not visitor.is_host():
        raise InputError("Runs are saved, so only the host can run a changed study.")
    asked = plan(None, source, sampling, visitor.context(), controls)
    label = _(
        "Run {prompts} prompts × {samples} samples", prompts=len(asked.prompts), samples=sampling.n
    )
    # With a key, and no callback: the click may come with a field's new value, and a new label.
    if row.button(label, type="primary", icon=":material/play_arrow:", key="start_run"):
        _start(asked)


def _is_ours(job: Job[Result]) -> bool:
    return not job.value or job.value.provenance["kind"] == CONTINUATIONS


def progress() -> None:
    """Of every run under way, so that a reloaded page finds its own again."""
    own, running = st.session_state.get("run_job"), list(filter(_is_ours, live.running("run")))
    if own and not own.finished() and own not in running:  # it is coding a run again
        running.append(own)
    for job in running:
        waiting.watch(job, waiting.place_in_queue, drawn=job.value)
        if visitor.is_host() or job is own:
            st.button(_("Stop"), key=f"stop_{id(job)}", on_click=job.cancel, disabled=job.cancelled)
    waiting.failures("run")
    waiting.failures("recode")
    if own and own.error and own.value:
        st.caption(_("What was sampled is kept, and is shown below."))
    if own and own.value and st.session_state.pop("follows_run", False):
        st.session_state["run"] = own.value.run


def label_of(run: Run) -> str:
    groups = [counted(len(run.asked.groups), "group")] if run.asked.has_controls else []
    parts = [joined([str(run.id), run.model], ": "), *groups, run.started[:10]]
    return messages.visible(joined(parts, ", "))


def offer_deletion(run: int) -> None:
    if st.button(_("Delete"), icon=":material/delete:", type="tertiary"):
        warning = _("Run {run} and its texts will be deleted from this computer.", run=run)
        host.confirm_deletion(_("Delete this run?"), warning, lambda: api.delete_run(run))


def chooser(saved: dict[int, Run]) -> int:
    labels = {number: label_of(run) for number, run in saved.items()}
    return st.selectbox(
        _("Saved run"),
        labels,
        format_func=labels.__getitem__,
        **links.in_address("run", options=labels),
    )


def actions(run: Run) -> None:
    number = run.id
    under_way = [job.value.run for job in live.running("run") if job.value]
    if number in under_way or not visitor.is_host():
        return
    if run.done < run.total:
        label = _("Resume at {done} of {total}", done=run.done, total=run.total)
        st.button(label, icon=":material/resume:", on_click=_start, args=(run.asked,))
    if not is_by_best_coder(run.provenance):
        st.button(
            _("Code it again"),
            icon=":material/refresh:",
            help=_("With today's coder, as a new run. This one stays as it is."),
            on_click=_recode,
            args=(number,),
        )
    offer_deletion(number)
