"""The choices that hold across pages: language, study, embedding and hidden words."""

from pathlib import Path

import streamlit as st

from core.base import ENGLISH, LANGUAGES, UnavailableError, _, readers_language, started_with
from core.embeddings import is_due_again, missing_best, ready_embeddings
from core.inventory import resource_called
from core.study import load_study, study_names
from core.words import Selection, fit_to_use

from . import host, interface, links, live, messages, visitor, waiting

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


def draw() -> None:
    st.html(_STYLE)
    _offer_other_language()
    with st.sidebar:
        _ask_for_language()
        _ask_for_study()
        language = _ask_for_models_language()
        ready = ready_embeddings(language, visitor.study())
        st.session_state["embedding"] = chosen = st.selectbox(
            _("Embedding"),
            list(ready),
            # A new key when a better default arrives, so that the choice moves to it.
            **links.in_address(
                "embedding", f"embedding_{language}_{list(ready)[:1]}", options=ready
            ),
            placeholder=_("Not ready yet"),
            help=_("A table in which a model keeps a list of numbers for each word."),
        )
        if (spoken := ready.get(chosen or "", language)) != language:
            st.warning(
                _(
                    "This embedding's language is “{spoken}”, which is not the study's.",
                    spoken=spoken,
                )
            )
        if not visitor.is_pupil():
            # No tooltip: its "?" would be part of the label, where a click flips the switch.
            st.toggle(_("Show hidden words"), key="unveiled")
            st.caption(_("Adult words, swearing and slurs."))
        best = ready and visitor.is_host() and missing_best(language, ready)
        if best and is_due_again(best):
            live.first_use(language)  # quietly, as there may still be no network
        host.key_form()


def _offer_other_language() -> None:
    """For where the sidebar is folded away: see style.css."""

    def switch(language: str) -> None:
        st.session_state[interface.KEY] = language
        st.session_state.pop("language", None)

    other = next(each for each in LANGUAGES if each != readers_language())
    st.button(LANGUAGES[other], "other_language", on_click=switch, args=(other,), type="tertiary")


def _ask_for_language() -> None:
    st.session_state.setdefault(interface.KEY, interface.language())
    chosen = st.radio(
        "Language · भाषा",
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        horizontal=True,
        on_change=st.session_state.pop,
        args=("language", None),
        **links.in_address(interface.KEY, options=LANGUAGES),
    )
    if chosen != ENGLISH:
        st.caption(_("This translation was made by a model."))


def _ask_for_models_language() -> str:
    """The reader's own, until they ask for another."""
    languages = visitor.study().languages
    if st.session_state.get("language") not in languages:
        reader = readers_language()
        st.session_state["language"] = reader if reader in languages else next(iter(languages))
    return st.selectbox(
        _("The model's language"),
        languages,
        format_func=visitor.language_name,
        **links.in_address("language", options=languages),
    )


def _ask_for_study() -> None:
    name = st.selectbox(
        _("Study"),
        names := study_names(),
        **links.in_address("study", options=names),
    )
    st.session_state["chosen_study"] = load_study()
    with messages.section():
        st.session_state["chosen_study"] = fit_to_use(load_study(name))
    if visitor.has_edited_study():
        st.caption(_("With your changes, which are not saved."))


def offer_papers_model() -> None:
    """Where a stand-in is all that is ready: the model's size and terms, and a button to get it."""
    ready = ready_embeddings(language := visitor.language(), visitor.study())
    if not ready or visitor.is_pupil() or not (name := missing_best(language, ready)):
        return
    family = "GloVe" if name.startswith("glove") else "fastText"
    terms = resource_called(name).terms
    size = f": {_(terms().size)} ({_(terms().licence)})" if terms else ""
    about = _(
        "{family}, the paper's model, is not on this computer yet{size}.", family=family, size=size
    )
    if visitor.is_host():
        waiting.offer_download(name, _("Get {family}", family=family))
    else:
        about += " " + _("The host can get it on the Models page.")
    st.caption(about)


def selection() -> Selection:
    """The chosen embedding. With none ready, start getting one, show its progress, and leave."""
    language = visitor.language()
    if embedding := visitor.embedding():
        return Selection(embedding=embedding, language=language, study=visitor.study())
    # A public host gets its first embedding unasked, so a guest may watch.
    if not (visitor.is_host() or started_with().is_public):
        raise UnavailableError("No embedding is ready. The host can get one on the Models page.")
    job = live.first_use(language)
    if job.error:
        waiting.failure(job)
    else:
        st.info(
            _("Getting the word vectors. This happens once; Nepali is ready now."),
            icon=":material/download:",
        )
        waiting.watch(job)
    raise messages.NotReadyError
