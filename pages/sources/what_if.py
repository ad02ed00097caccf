"""What a model learns without the documents that pair the target with a problem."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api
from core.base import Result, _, say
from core.corpora import CorpusInfo, known_what_if, open_corpus, run_what_if
from core.corpora.charts import arm_bars, arms_by_theme
from core.display import Recipe
from pages.parts import fields, live, messages, results, visitor, waiting

from . import getting

_CHARTS = {"all": (say("All problems"), arm_bars), "themes": (say("Each kind"), arms_by_theme)}
_METHOD = say(
    "A small model is trained on all the text, again without the documents that pair the group "
    "with a problem, and again without as many others that mention it. The lean is d for the "
    "study's problem words, less d for ordinary words that are as common."
)


def _show(result: Result, corpus: str, row: DeltaGenerator) -> None:
    with row:
        chart = fields.view(_("Words"), _CHARTS, "lean", "what_if_chart")
    shown = results.visible(result)
    results.finding(shown, "what_if")
    results.chart(chart(shown), "what_if", _("What a model learns without some of the text"))
    recipe = Recipe(api.what_if, corpus=corpus, study=visitor.study())
    results.details(shown, "what_if", recipe, method=[_METHOD])


def _offer_to_run(corpus: CorpusInfo, *, is_known: bool) -> None:
    key = ("what-if", corpus.name, open_corpus(corpus.name).content, visitor.study().fingerprint)
    if (job := live.job_under(key)) and not job.finished():
        waiting.watch_with_stop(job, key="what_if")
        return
    if not is_known:
        st.info(_("This experiment has not been run on this text."))
    if job and job.error:
        messages.error(job.error)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(
            _("Run it here"),
            key="run_what_if",
            icon=":material/science:",
            type="secondary" if is_known else "primary",
        ):
            live.afresh(key, partial(run_what_if, corpus.name))
            st.rerun()
        st.caption(_("It trains 15 models, in minutes. If stopped, it goes on from where it was."))


def draw(corpus: CorpusInfo, row: DeltaGenerator) -> None:
    if known := known_what_if(corpus.name, visitor.study()):
        _show(known, corpus.name, row)
    elif not visitor.is_host():
        st.info(_("This experiment has not been run on this text. The host can run it."))
    if visitor.is_host():
        getting.require_text(corpus)
        _offer_to_run(corpus, is_known=known is not None)
