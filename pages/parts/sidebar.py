"""The choices that hold across pages: study, language, embedding and veil."""

import streamlit as st

from core.api import inventory, live
from core.api.lens import Selection
from core.api.study_editing import fit_to_use
from core.errors import UnavailableError
from core.paths import COMMAND
from core.study import load_study, shelf

from . import host, messages, visitor, waiting

_STYLE = """<style>
[class*="st-key-finding"] p { font-size: 1.3rem; font-weight: 600; line-height: 1.4; }
.coded mark { background: #ffd98a; color: #1c1c1c; border-radius: 3px; padding: 0 2px; }
.coded p { margin: 0 0 0.3rem; overflow-wrap: anywhere; }
.coded small { border: 1px solid #8a8f98; border-radius: 1rem; padding: 0 0.5rem;
  margin-right: 0.3rem; display: inline-block; }
</style>"""


def draw() -> None:
    st.html(_STYLE)
    with st.sidebar:
        _ask_for_study()
        languages = visitor.study().languages
        language = st.radio(
            "Language", languages, format_func=visitor.language_name, key="language"
        )
        ready = inventory.ready_embeddings(language, visitor.study())
        st.session_state["embedding"] = st.selectbox(
            "Embedding",
            list(ready),
            # A new key when a better default arrives, so that the choice moves to it.
            key=f"embedding_{language}_{list(ready)[:1]}",
            persist_state="session",
            placeholder="Not ready yet",
            help="A table in which a model keeps a list of numbers for each word.",
        )
        if (spoken := ready.get(st.session_state["embedding"], language)) != language:
            st.warning(f"This embedding's language is “{spoken}”, which is not the study's.")
        if not visitor.is_pupil():
            st.toggle(
                "Show sensitive words", key="unveiled", help="Adult words, swearing and slurs."
            )
        if ready and not visitor.is_pupil() and (best := inventory.missing_best(language, ready)):
            _offer(best)
        host.key_form()
        if visitor.is_pupil():
            st.session_state["browser_name"] = host.remember_browser()


def _ask_for_study() -> None:
    name = st.selectbox(
        "Study", shelf.names(), key="study", on_change=visitor.use_study, args=(None,)
    )
    st.session_state["chosen_study"] = load_study()
    with messages.section():
        st.session_state["chosen_study"] = fit_to_use(load_study(name))
    if visitor.has_edited_study():
        st.caption("With your changes, which are not saved.")


def _offer(name: str) -> None:
    job, terms = live.download_of(name), inventory.terms(name)
    if job and not job.finished():
        waiting.watch(job)
        return
    family = "GloVe" if name.startswith("glove") else "fastText"
    size = f": {terms.size} ({terms.licence})" if terms else ""
    st.caption(f"{family}, the paper's model, is not on this computer yet{size}.")
    if not visitor.is_host():
        st.caption(f"The host can get it with `{COMMAND} fetch {name}`.")
        return
    st.button(f"Get {family}", icon=":material/download:", on_click=live.download, args=(name,))
    if job and job.error:
        messages.error(job.error)


def selection() -> Selection:
    """The chosen embedding. With none ready, start getting one, show its progress, and leave."""
    language = visitor.language()
    if embedding := st.session_state["embedding"]:
        return Selection(embedding=embedding, language=language, study=visitor.study())
    if not visitor.is_host():
        raise UnavailableError(
            f"No embedding is ready. The host can get one with `{COMMAND} fetch`."
        )
    job = live.first_use(language)
    if job.error:
        waiting.failure(job)
    else:
        st.info(
            "Getting the word vectors. This happens once; Nepali is ready now.",
            icon=":material/download:",
        )
        waiting.watch(job)
    raise messages.NotReadyError
