"""What this visitor has chosen, and may do."""

import math
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.base import ENGLISH, Context, Policy, started_with
from core.files import follow_visitor
from core.guard import in_classroom, policy_for
from core.runtime import LOOPBACK, is_host_pass
from core.study import DEFAULT_STUDY, Instrument, Study, load_study

_LANGUAGES = {"en": "English", "ne": "नेपाली (Nepali)"}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
_signed_out_at: dict[str, float] = {}


def language() -> str:
    return st.session_state.get("language", ENGLISH)


def embedding() -> str | None:
    """None until one is ready."""
    return st.session_state["embedding"]


def language_name(language: str) -> str:
    return _LANGUAGES.get(language, language)


@dataclass(frozen=True)
class _Edit:
    study: Study
    # The fingerprint of the study that it began as. None if it came from a file.
    began_as: str | None


def _edits() -> dict[str, _Edit]:
    """By the name of the study that was chosen, so that Back to another study loses none."""
    return st.session_state.setdefault("edited_studies", {})


def _edit() -> _Edit | None:
    return _edits().get(st.session_state.get("study", ""))


def chosen_study() -> Study:
    """As it is saved, without this visitor's changes."""
    return load_study(st.session_state.get("chosen_study"))


def study() -> Study:
    return edit.study if (edit := _edit()) else chosen_study()


def use_study(edited: Study | None, *, is_new: bool = False) -> None:
    """This visitor's own changed copy; None goes back to the one that is chosen."""
    before = _edits().pop(name := st.session_state["study"], None)
    began_as = before.began_as if before else chosen_study().fingerprint
    if edited:
        _edits()[name] = _Edit(edited, None if is_new else began_as)


def has_edited_study() -> bool:
    return _edit() is not None


def has_edited_the_saved_study() -> bool:
    """The very one that is saved under its name now, so that saving over it loses nothing."""
    edit, chosen = _edit(), chosen_study()
    return bool(edit and edit.study.name == chosen.name and edit.began_as == chosen.fingerprint)


def has_papers_study() -> bool:
    return study().target == load_study(DEFAULT_STUDY).target


def may_edit_study() -> bool:
    return not is_pupil()


def instrument() -> Instrument:
    return study().instrument(language())


def policy() -> Policy:
    return policy_for(is_host=is_host(), unveiled=bool(st.session_state.get("unveiled")))


def veil_is_down() -> bool:
    return policy().veiled


def context() -> Context:
    return Context(study(), language(), policy(), may_download=is_host())


def _is_proxied() -> bool:
    """A proxy that adds no header still gives itself away by its port."""
    headers, own_port = st.context.headers, st.get_option("server.port")
    origin = urlsplit(headers.get("Origin") or "").netloc
    other_port = bool(origin) and not origin.endswith(f":{own_port}")
    return (
        started_with().behind_proxy
        or other_port
        or any(header in headers for header in _PROXY_HEADERS)
    )


def needs_host_key() -> bool:
    """Unless the visitor must be at the computer that runs teenlens, and it serves no class."""
    return in_classroom() or _is_proxied() or st.get_option("server.address") not in LOOPBACK


def cookie_name(name: str) -> str:
    """Cookies are shared by all of a computer's ports."""
    return f"teenlens_{name}_{st.get_option('server.port')}"


def cookie(name: str) -> str:
    value = st.context.cookies.get(cookie_name(name))
    return value if isinstance(value, str) else ""


def browser() -> str:
    """A random name that all of this browser's tabs have, and that outlasts a reload."""
    return st.session_state.setdefault(
        "browser_name", cookie("browser")[:32] or secrets.token_hex(8)
    )


def is_host() -> bool:
    if not needs_host_key():
        return True
    since = st.session_state.setdefault("host_since", time.monotonic())
    has_key = st.session_state.get("is_host", is_host_pass(cookie("host")))
    return has_key and _signed_out_at.get(browser(), -math.inf) < since


def sign_out() -> None:
    """In every tab: each keeps the cookies that it opened with, so deleting one is not enough."""
    _signed_out_at[browser()] = time.monotonic()


def _serves_host() -> bool:
    """In a running dashboard, a thread that serves no known visitor serves a guest."""
    return is_host() if get_script_run_ctx(suppress_warning=True) else not runtime.exists()


follow_visitor(_serves_host)


def session() -> str:
    run = get_script_run_ctx(suppress_warning=True)
    return run.session_id if run else ""


def is_still_here(session: str) -> bool:
    return not runtime.exists() or runtime.get_instance().is_active_session(session)


def is_pupil() -> bool:
    return in_classroom() and not is_host()


def address() -> str:
    """Streamlit gives none for this computer. A proxy there adds the real one, last."""
    forwarded = st.context.headers.get("X-Forwarded-For") or ""
    return str(st.context.ip_address or forwarded.rpartition(",")[2].strip())


def key(name: str) -> str:
    """A widget's key that gives each study and language its own value and worked example."""
    return study_key(f"{name}_{language()}")


def study_key(name: str) -> str:
    """For a choice that means the same in each language, such as one of the study's groups."""
    return f"{name}_{study().fingerprint}"
