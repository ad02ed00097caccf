"""Watching a background job without holding up the page."""

import time
from collections.abc import Callable
from itertools import chain, repeat
from typing import TypeVar

import streamlit as st

from core.base import _
from core.runtime import Job

from . import live, messages

T = TypeVar("T")

_POLL_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 0.4


def progress_bar(job: Job) -> None:
    st.progress(job.share, text=messages.escaped(messages.visible(job.step)))


def place_in_queue(job: Job) -> None:
    progress_bar(job)
    if waiting := live.requests_waiting():
        st.caption(
            _("Visitors take turns at the language model. Waiting now: {waiting}.", waiting=waiting)
        )


def watch(job: Job, draw: Callable[[Job], object] = progress_bar, *, drawn: object = None) -> None:
    """Redraw with `draw` while the job runs, and the page once it ends or outgrows `drawn`."""

    # The first call is part of the page, which must not wait; each later one waits for news.
    waits = chain([0], repeat(_LONGEST_WAIT_SECONDS))

    @st.fragment(run_every=_POLL_SECONDS)
    def poll() -> None:
        deadline = time.monotonic() + next(waits)
        while not job.finished(wait_seconds=0.02) and job.value is drawn:
            if time.monotonic() > deadline:
                draw(job)
                return
        st.rerun()

    poll()


def value_of(job: Job[T]) -> T:
    """What a shared job made. Until it has, show its progress or its error, and leave."""
    if not job.finished(wait_seconds=0.05):
        watch(job, place_in_queue, drawn=job.value)
    elif job.error or job.value is None:
        failure(job)
    else:
        return job.value
    raise messages.NotReadyError


def watch_with_stop(job: Job, *, key: str) -> None:
    watch(job)
    st.button(_("Stop"), key=f"stop_{key}", on_click=job.cancel, disabled=job.cancelled)


def failure(job: Job) -> None:
    """A shared job's error, with the way to start it again."""
    if job.error:
        messages.error(job.error)
        st.button(_("Try again"), key=f"again_{id(job)}", on_click=live.forget, args=(job,))


def failures(kind: str) -> None:
    """Of runs or audits. Each stays until it is dismissed, so that a reload does not lose it."""
    for job, error in live.failures(kind):
        messages.error(error)
        st.button(_("Dismiss"), key=f"dismiss_{id(job)}", on_click=live.forget, args=(job,))


def offer_download(name: str, label: str) -> None:
    """For the host: a button, then the download's progress, and its error if it fails."""
    job = live.download_of(name)
    if job and not job.finished():
        watch_with_stop(job, key=f"offered_{name}")
        return
    st.button(label, icon=":material/download:", on_click=live.download, args=(name,))
    if job and job.error:
        messages.error(job.error)
