"""Fetching a built-in corpus, and indexing one's own. Both are for the host."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from functools import partial
from typing import Any, BinaryIO

import streamlit as st

from core.base import Context, Result, _
from core.corpora import CorpusInfo, index, open_corpus
from core.files import on_disk
from core.inventory import resource_called
from pages.parts import live, messages, results, visitor, waiting

_INDEXING = "indexing"


def require_text(corpus: CorpusInfo) -> None:
    """Without it, show its terms and the way to get it, and leave."""
    if corpus.ready:
        return
    resource = resource_called(name := f"corpus:{corpus.name}")
    with st.container(border=True, gap="xsmall"):
        st.markdown(
            messages.escaped(
                _("The text is not on this computer: {about}.", about=_(resource.about))
            )
        )
        st.caption(messages.escaped(resource.notice()))
        if visitor.is_host():
            waiting.offer_download(name, _("Get the text"))
        else:
            st.caption(_("The host can get it on this page."))
    raise messages.NotReadyError


def measured(corpus: CorpusInfo, asked: Hashable, work: Callable[[Context], Result]) -> Result:
    """Made once for all who ask the same of the same text. Until then, show how far it is."""
    require_text(corpus)
    key = (corpus.name, open_corpus(corpus.name).content, asked, visitor.study().fingerprint)
    job = live.shared(key, work)
    if not job.finished(wait_seconds=0.2) and visitor.is_host():
        waiting.watch_with_stop(job, key="corpus")
    elif job.finished() and job.cancelled and not job.value:
        st.info(_("It was stopped."))
        st.button(_("Try again"), on_click=live.forget, args=(job,))
    else:
        return waiting.value_of(job)
    raise messages.NotReadyError


def _indexed(source: str | BinaryIO, options: dict[str, Any], context: Context) -> Result:
    with nullcontext(source) if isinstance(source, str) else on_disk(source) as path:
        return index(path, **options, progress=context.progress)


def own_corpus() -> None:
    job = live.job_under(_INDEXING)
    is_running = job is not None and not job.finished()
    with st.expander(_("Use my own text"), icon=":material/add:", type="compact"):
        with st.form("own_corpus", border=False):
            upload = st.file_uploader(_("Text, Word, a table, JSON, Parquet, or a zip of those"))
            # Windows's "Copy as path" adds quotes.
            path = st.text_input(_("Or its path on this computer")).strip().strip('"')
            name_column, text_column = st.columns(2)
            name = name_column.text_input(_("A name for it")).strip()
            column = text_column.text_input(_("The column of the texts"), placeholder=_("Optional"))
            is_asked = st.form_submit_button(_("Add"), type="primary", disabled=is_running)
        if is_asked and bool(path) == bool(upload):
            st.error(_("Give either a path or an upload."))
        elif is_asked and not is_running:
            options = {"name": name, "column": column.strip() or None, "study": visitor.study()}
            live.afresh(_INDEXING, partial(_indexed, upload or path, options)).finished(
                wait_seconds=0.5
            )
            st.rerun()
        elif job and is_running:
            waiting.watch_with_stop(job, key=_INDEXING)
        elif job and job.error:
            messages.error(job.error)
        elif job and job.value:
            shown = results.visible(job.value)
            st.success(
                messages.escaped(_("{finding} Choose it under “Text”.", finding=shown.finding))
            )
            results.notes(shown, folded=False)
            live.forget(job)  # said once, or it would still be said after the text is removed
