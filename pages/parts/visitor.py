"""What this visitor has chosen, and may do."""

from typing import Any

import streamlit as st

from core.network import LOOPBACK
from core.study import Instrument, load_study

# For a widget that keeps its value while the visitor is on another page.
KEPT: dict[str, Any] = {"persist_state": "session"}
LANGUAGES = {"en": "English", "ne": "नेपाली (Nepali)"}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def language() -> str:
    return st.session_state["language"]


def instrument() -> Instrument:
    return load_study().instrument(language())


def veil_is_down() -> bool:
    return not st.session_state["unveiled"]


def is_host() -> bool:
    """Only where the visitor must be at the computer that runs teenlens."""
    proxied = any(header in st.context.headers for header in _PROXY_HEADERS)
    return st.get_option("server.address") in LOOPBACK and not proxied


def key(name: str) -> str:
    """A widget's key that gives each language its own value, and so its own worked example."""
    return f"{name}_{language()}"
