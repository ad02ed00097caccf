"""The language that this visitor reads. It imports little, as the first page waits for it."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.base import ENGLISH, LANGUAGES, follow_reader

KEY = "ui"


def went_back_or_forward() -> bool:
    """Whether this run answers the browser's Back or Forward, which bring their own address."""
    run = get_script_run_ctx(suppress_warning=True)
    return run is not None and run.is_history_navigation


def language() -> str:
    if get_script_run_ctx(suppress_warning=True) is None:  # a job's thread serves no one visitor
        return ENGLISH
    kept, linked = st.session_state.get(KEY), st.query_params.get(KEY)
    chosen = (linked or kept) if went_back_or_forward() else (kept or linked)
    browsers = str(st.context.locale).partition("-")[0]
    return next((str(each) for each in (chosen, browsers) if each in LANGUAGES), ENGLISH)


follow_reader(language)
