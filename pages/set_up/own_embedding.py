"""The form that adds an embedding. Only the host may be shown it: it names paths and servers."""

from contextlib import nullcontext
from functools import partial
from typing import Any, BinaryIO

import streamlit as st

from core.base import Context, InputError, Result, _, say
from core.embeddings import add
from core.files import on_disk
from pages.parts import language_model, live, messages, results, waiting

_ADDING = "adding"
_PLACES = {"file": say("A file, or the model hub"), "server": say("A server")}


def _file_fields() -> list[str | BinaryIO | None]:
    path = st.text_input(
        _("Its path, or its name on the hub"),
        placeholder="sentence-transformers/all-mpnet-base-v2",
        help=_("A sentence encoder, a language model, spaCy, GloVe, word2vec or fastText."),
    )
    upload = st.file_uploader(_("Or upload it"))
    # Windows's "Copy as path" adds quotes.
    return [path.strip().strip('"'), upload]


def _ask_server() -> dict[str, Any]:
    address = st.text_input(
        _("Its address"),
        placeholder="http://localhost:8080",
        help=_(
            "It is sent 20,000 common words now, and later any other word that a visitor types."
        ),
    )
    return {"server": address, "headers": language_model.ask_key(address.strip())}


def _added(source: str | BinaryIO, options: dict[str, Any], context: Context) -> Result:
    with nullcontext(source) if isinstance(source, str) else on_disk(source) as path:
        return add(path, **options, progress=context.progress)


def form() -> None:
    job = live.job_under(_ADDING)
    running = job is not None and not job.finished()
    place = st.radio(_("From"), _PLACES, format_func=lambda p: _(_PLACES[p]), horizontal=True)
    options = _ask_server() if place == "server" else {}
    with st.form("add", border=False):
        on_server = _("The model's name there")
        sources = _file_fields() if place == "file" else [st.text_input(on_server).strip()]
        columns = st.columns(3)
        name = columns[0].text_input(_("A name for it"))
        language = columns[1].text_input(
            _("Its language's code"), placeholder=_("Optional: en, ne")
        )
        if place == "file":
            member = columns[2].text_input(
                _("Which file of the archive"), placeholder=_("Optional")
            )
            options["member"] = member.strip() or None
        else:
            options["prefix"] = columns[2].text_input(
                _("A prefix for each text"), placeholder=_("Optional")
            )
        submitted = st.form_submit_button(_("Add"), type="primary", disabled=running)
    given = [source for source in sources if source]
    if submitted and len(given) != 1:
        messages.error(
            InputError("Give either a path or an upload.")
            if place == "file"
            else InputError("Give the model's name on the server.")
        )
    elif submitted and not running:
        options |= {"name": name.strip(), "language": language.strip() or None}
        live.afresh(_ADDING, partial(_added, given[0], options)).finished(wait_seconds=0.5)
        st.rerun()
    elif job and running:
        waiting.watch_with_stop(job, key="import")
    elif job and job.error:
        messages.error(job.error)
    elif job and job.value:
        st.success(
            messages.escaped(_("{finding} Choose it in the sidebar.", finding=_(job.value.finding)))
        )
        results.notes(job.value, folded=False)
        live.forget(job)  # said once, or it would still be said after the embedding is removed
