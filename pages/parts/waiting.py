"""Watching a background job without holding up the page."""

from collections.abc import Callable

import streamlit as st

from core.api import live
from core.jobs import Job

from . import messages

_POLL_SECONDS = 0.2


def progress_bar(job: Job) -> None:
    st.progress(job.share, text=messages.escaped(job.step))


def watch(job: Job, draw: Callable[[Job], object] = progress_bar, *, drawn: object = None) -> None:
    """Redraw with `draw` while the job runs, and the page once it ends or outgrows `drawn`."""

    @st.fragment(run_every=_POLL_SECONDS)
    def poll() -> None:
        if job.finished() or job.value is not drawn:
            st.rerun()
        draw(job)

    poll()


def failure(job: Job) -> None:
    """A shared job's error, with the way to start it again."""
    if job.error:
        messages.error(job.error)
        st.button("Try again", on_click=live.forget, args=(job,))
