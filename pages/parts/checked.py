"""Beside a share that a machine measured: what a blind check made of it, or the way to one."""

import streamlit as st

from core.base import Result, _
from core.blind_checks import best_checked

from . import links, messages, results, visitor


def beside(unchecked: Result) -> None:
    if found := best_checked(unchecked):
        st.info(messages.escaped(results.visible(found).finding), icon=":material/rule:")
    label = _("Open the blind check") if found else _("Check this share blind")
    if visitor.is_host() and st.button(label, type="tertiary", icon=":material/rule:"):
        if found:
            links.go("checking", check=str(found.summary["check"]), view="result")
        links.go("checking", run=str(unchecked.run))
