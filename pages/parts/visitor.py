"""What this visitor has chosen, and may do."""

from typing import Any

import streamlit as st

from core.network import LOOPBACK
from core.study import DEFAULT_STUDY, Instrument, Study, load_study

# For a widget that keeps its value while the visitor is on another page.
KEPT: dict[str, Any] = {"persist_state": "session"}
_LANGUAGES = {"en": "English", "ne": "नेपाली (Nepali)"}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def language() -> str:
    return st.session_state["language"]


def language_name(code: str) -> str:
    return _LANGUAGES.get(code, code)


def study() -> Study:
    return st.session_state.get("edited_study") or st.session_state["chosen_study"]


def use_study(edited: Study | None) -> None:
    """This visitor's own changed copy; None goes back to the one that is chosen."""
    st.session_state["edited_study"] = edited


def choose_study(name: str) -> None:
    st.session_state.update(study=name, edited_study=None)


def has_edited_study() -> bool:
    return st.session_state.get("edited_study") is not None


def has_papers_study() -> bool:
    return study().target == load_study(DEFAULT_STUDY).target


def may_edit_study() -> bool:
    return True


def instrument() -> Instrument:
    return study().instrument(language())


def veil_is_down() -> bool:
    return not st.session_state["unveiled"]


def is_host() -> bool:
    """Only where the visitor must be at the computer that runs teenlens."""
    proxied = any(header in st.context.headers for header in _PROXY_HEADERS)
    return st.get_option("server.address") in LOOPBACK and not proxied


def key(name: str) -> str:
    """A widget's key that gives each study and language its own value and worked example."""
    return f"{name}_{language()}_{study().fingerprint}"
