from dataclasses import replace

import streamlit as st

from core.base import _, readers_language, split_words
from core.belongings import all_that_is_stored
from core.corpora import corpora
from core.guard import in_classroom
from core.report import Request, html_report
from core.writing import Run, runs_of
from pages.parts import fields, host, links, live, messages, saved_runs, sidebar, visitor, waiting


def label_of(run: Run) -> str:
    label = saved_runs.label_of(run)
    return _("{run} (audit)", run=label) if run.asked.audit else label


def ask_for_report() -> Request:
    chosen, study = sidebar.selection(), visitor.study()
    words_column, k_column, seed_column = st.columns([3, 1, 1])
    examples = ", ".join(visitor.instrument().example_words)
    linked = links.in_address("words", visitor.key("tested"))
    words = words_column.text_input(_("Words to test"), examples, **linked)
    with k_column:
        k = fields.clusters()
    with seed_column:
        seed = fields.seed(0, "map_seed")
    saved = runs_of(study.name)
    run_column, corpus_column = st.columns(2)
    run = run_column.selectbox(
        _("Texts or audit"),
        [0, *saved],
        format_func=lambda n: label_of(saved[n]) if n else _("The default model's texts"),
        **links.in_address("run", "reported_run", options=[0, *saved]),
    )
    names = ["", *(c.name for c in corpora(visitor.context()) if c.ready or c.has_figures)]
    corpus = corpus_column.selectbox(
        _("Corpus"),
        names,
        format_func=lambda name: name or _("The usual one, if there is one"),
        **links.in_address("corpus", "reported_corpus", options=names),
    )
    tested = split_words(words) or None
    return Request(
        chosen["embedding"], tested, k, seed, run or None, None, readers_language(), corpus or None
    )


if visitor.is_pupil():
    host.require_host(_("In a classroom, only the host can make a report."))

asked, context = ask_for_report(), visitor.context()
if in_classroom():
    context = replace(context, policy=replace(context.policy, veiled=True))
name = (asked.command(context), visitor.study().fingerprint, all_that_is_stored())
if not context.policy.veiled:
    st.warning(_("This report shows the hidden words."))
if st.button(_("Make the report"), type="primary", icon=":material/description:"):
    making = live.afresh(name, lambda own: html_report(asked, replace(own, policy=context.policy)))
    st.session_state["report"] = (name, making)
with st.container(), messages.section():
    made_for, job = st.session_state.get("report", (None, None))
    if made_for == name and not job.finished(wait_seconds=0.05):
        waiting.watch_with_stop(job, key="report")
    elif made_for == name and job.cancelled:
        st.info(_("It was stopped."))
    elif made_for == name:
        st.download_button(
            _("Download the report"),
            waiting.value_of(job).encode,
            file_name="teenlens-report.html",
            mime="text/html",
            on_click="ignore",
            type="primary",
            icon=":material/download:",
        )
with st.expander(_("The same from a terminal"), icon=":material/code:", type="compact"):
    st.code(messages.visible(name[0]), "bash", wrap_lines=True)
