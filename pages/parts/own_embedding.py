"""The form that adds an embedding. Only the host may be shown it."""

import streamlit as st

from core.api import live
from core.paths import COMMAND

from . import messages, results, waiting


def form() -> None:
    st.subheader("Add your own embedding", anchor=False)
    st.caption(
        "GloVe, word2vec or fastText, plain, gzipped or zipped; a spaCy model; or a Hugging Face "
        f"model's table of tokens. To train one on your own text, run `{COMMAND} train`."
    )
    job = live.latest_import()
    running = job is not None and not job.finished()
    with st.form("add"):
        path = st.text_input("Its path on this computer, or a model's name on the hub")
        upload = st.file_uploader("Or upload it")
        name_column, language_column, member_column = st.columns(3)
        name = name_column.text_input("A name for it")
        language = language_column.text_input("Its language's code", placeholder="Optional: en, ne")
        member = member_column.text_input("Which file of the archive", placeholder="Optional")
        submitted = st.form_submit_button("Add", type="primary", disabled=running)
    # Windows's "Copy as path" adds quotes.
    path = path.strip().strip('"')
    if submitted and bool(path) == bool(upload):
        st.error("Give either a path or an upload.")
    elif submitted and not running:
        live.start_import(
            upload or path,
            name=name.strip(),
            language=language.strip() or None,
            member=member.strip() or None,
        ).finished(wait_seconds=0.5)
        st.rerun()
    elif job and running:
        waiting.watch_with_stop(job, key="import")
    elif job and job.error:
        messages.error(job.error)
    elif job and job.value:
        st.success(messages.escaped(f"{job.value.finding} Choose it in the sidebar."))
        for note in results.visible(job.value).notes:
            st.warning(messages.escaped(note))
