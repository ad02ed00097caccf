"""The language that this visitor reads. It imports little, as the first page waits for it."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core import i18n

KEY = "ui"


def language() -> str:
    if get_script_run_ctx(suppress_warning=True) is None:  # a job's thread serves no one visitor
        return i18n.ENGLISH
    chosen = st.session_state.get(KEY) or st.query_params.get(KEY, "")
    return chosen if chosen in i18n.LANGUAGES else i18n.ENGLISH


i18n.follow(language)
