"""Becoming the host with the key, and staying so across a reload."""

import json
import time
from collections.abc import Callable
from urllib.parse import quote

import streamlit as st

from core.base import _
from core.runtime import check_key, host_pass

from . import interface, messages, visitor

_COOKIE_SECONDS = 12 * 3600
_TABS = "(window.teenlensTabs ??= new BroadcastChannel('teenlens'))"


def _set_cookie(name: str, value: str, seconds: int = _COOKIE_SECONDS) -> str:
    seconds = seconds if value else 0
    cookie = (
        f"{visitor.cookie_name(name)}={quote(value)}; path=/; max-age={seconds}; samesite=strict"
    )
    return f"document.cookie = {json.dumps(cookie)};"


def remember(name: str, value: str) -> None:
    """In this browser, for `visitor.cookie` to find on a later visit."""
    script = _set_cookie(name, value, seconds=365 * 24 * 3600)
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def _sign_out() -> None:
    visitor.sign_out()
    st.session_state["signed_out_here"] = True


def forget_former_host() -> None:
    """Their tab starts anew as a guest's, without their unsaved study, reports and jobs."""
    state = st.session_state
    if state.get("was_host") and not visitor.is_host():
        for key in set(state) - {interface.KEY, "browser_name", "signed_out_here"}:
            del state[key]
        state["is_host"] = False
    state["was_host"] = visitor.is_host()


def _tell_browser() -> None:
    script = _set_cookie("browser", visitor.browser())
    if visitor.is_host():
        # Another tab would otherwise show the host's things until its next click.
        script += _set_cookie("host", host_pass()) + f"{_TABS}.onmessage = () => location.reload();"
    elif st.session_state.get("signed_out_here"):
        script += _set_cookie("host", "") + f"{_TABS}.postMessage('signed out');"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def key_form() -> None:
    if not visitor.needs_host_key():
        return
    _tell_browser()
    if visitor.is_host():
        st.button(_("Stop being the host"), icon=":material/logout:", on_click=_sign_out)
        return
    with st.expander(_("I am the host"), icon=":material/key:"), messages.section():
        with st.form("host_key", clear_on_submit=True, border=False):
            typed = st.text_input(_("Host key"), type="password", autocomplete="off", max_chars=200)
            submitted = st.form_submit_button(_("Unlock"))
        if submitted:
            check_key(typed, visitor.address())
            st.session_state.update(
                is_host=True, host_since=time.monotonic(), signed_out_here=False
            )
            st.rerun()


def confirm_deletion(title: str, warning: str, delete: Callable[[], object]) -> None:
    @st.dialog(title, on_dismiss="rerun")
    def ask() -> None:
        st.write(messages.escaped(warning))
        with messages.section():
            if st.button(_("Delete it"), type="primary") and visitor.is_host():
                delete()
                st.rerun()

    ask()


def require_host(why: str) -> None:
    """End the page here for anyone else."""
    if not visitor.is_host():
        st.info(_("{why} The host's key goes in the sidebar.", why=why), icon=":material/lock:")
        raise messages.NotReadyError
