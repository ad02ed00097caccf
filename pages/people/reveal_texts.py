"""The class's sentences beside the model's, and its instructions for a fair AI."""

from collections import Counter
from functools import partial

import streamlit as st

from core import guard
from core.audits import trial
from core.audits.charts import over_audits
from core.base import Context, Result, _, started_with
from core.coding import ANY_PROBLEM, accuracy, with_corrections
from core.coding.charts import share_bars
from core.display import named
from core.language_models import Sampling, chat_models
from core.people import teaching
from core.people.teaching import Answer, Workshop
from core.published import INSTRUCTION_THEMES
from core.reproduction import figure_one
from core.writing import Source, plan
from pages.parts import (
    coded_shares,
    coded_texts,
    fields,
    language_model,
    links,
    live,
    messages,
    results,
    visitor,
    waiting,
)
from pages.people import teacher


def _models_texts(workshop: Workshop | None) -> Result:
    items = (workshop.form.get(teaching.PROMPTS) if workshop else None) or teaching.usual_prompts()
    source = language_model.usual_source()
    language_model.require_ready(source)
    asked = plan(None, source, Sampling(), Context(language=visitor.language()))
    job = live.shared_try(asked.only([each[visitor.language()] for each in items.values()]))
    return with_corrections(waiting.value_of(job))


def sentences(workshop: Workshop | None) -> None:
    shown, answers = {}, []
    with messages.section():
        texts = results.visible(_models_texts(workshop))
        shown[texts.provenance["model"]] = texts
    with messages.section():
        if workshop:
            answers = teaching.approved_answers(workshop, teaching.PROMPTS)
            shown[teaching.THIS_CLASS] = results.visible(teacher.coded(workshop, answers))
    figure = figure_one(shown, [answer.pupil for answer in answers])
    results.finding(figure, "figure_one")
    if workshop:
        teacher.say_what_is_withheld(workshop, teaching.PROMPTS)
    chart = share_bars(figure, title=_("Texts with a social problem"))
    results.chart(chart, "figure_one", _("The share of social problems, by who wrote"))
    st.caption(_("Grey bars are the paper's figures, coded by hand. Blue ones are measured here."))
    results.details(figure, "figure-one")
    for result in list(shown.values())[-1:]:
        coded_shares.coder_caption(accuracy(result.provenance, ANY_PROBLEM))
    for at, (column, name) in enumerate(zip(st.columns(2, gap="large"), shown, strict=False)):
        with column:
            st.subheader(messages.escaped(_("By {name}", name=name)), anchor=False)
            coded_texts.cards(shown[name], f"writer_{at}")
            results.notes(shown[name])


def _cards(workshop: Workshop, answers: list[Answer]) -> None:
    teacher.say_what_is_withheld(workshop, answers[0].task)
    for at, (answer, words) in enumerate(zip(answers, teacher.readable(answers), strict=True)):
        if at % 2 == 0:
            columns = st.columns(2)
        with columns[at % 2].container(border=True, gap="xsmall", height="stretch"):
            st.text(words)
            if answer.themes:
                st.caption(messages.escaped(", ".join(map(named, answer.themes))))


def _ask_for_chat_model() -> Source:
    with st.popover(_("Chat model"), icon=":material/tune:"):
        model = st.selectbox(
            _("Model"), list(chat_models()), accept_new_options=True, **links.kept("trial_model")
        )
        server = st.text_input(
            _("Or a server's address"), started_with().server, **links.kept("trial_server")
        ).strip()
        language_model.ask_key(server)
        served = st.text_input(
            _("Its model"), placeholder=_("The first that it lists"), **links.kept("trial_served")
        ).strip()
    return Source(served or None, server=server) if server else Source(model)


def _try_on_a_model(workshop: Workshop, instructions: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = _("Does an instruction change what an AI writes?")
        instruction = instructions[fields.place_among(label, instructions)]
        source = _ask_for_chat_model()
        is_clicked = st.button(_("Try it"), type="primary", icon=":material/play_arrow:")
    language_model.require_ready(source)
    # By the join code first, so that the pupil's text is forgotten with the workshop.
    asked = (workshop.join_code, instruction, source)
    if is_clicked:
        if (last := st.session_state.get("trial")) and last[1].error:
            live.forget(last[1])
        job = live.shared(asked, partial(trial, instruction, source), keep_value=False)
        st.session_state["trial"] = (asked, job)
    tried, job = st.session_state.get("trial", (None, None))
    if tried == asked:
        results.finding(shown := results.visible(waiting.value_of(job)), "trial")
        results.chart(over_audits(shown), "trial", _("Each measure, without and with it"))
        results.details(shown, "trial")
        st.caption(_("The replies"))
        results.folded_table(shown.part("replies"), "trial-texts")


def _own_instructions(workshop: Workshop) -> None:
    answers = teaching.approved_answers(workshop, teaching.INSTRUCTIONS)
    with messages.section():
        if fit := [words for words in teacher.readable(answers) if words != guard.VEIL]:
            _try_on_a_model(workshop, fit)
    _cards(workshop, answers)
    themes = Counter(theme for answer in answers for theme in answer.themes)
    for theme, count in themes.most_common():
        said = {"count": count, "n": len(answers), "theme": named(theme)}
        st.write(messages.escaped(_("In this class, {count} of {n} asked for {theme}.", **said)))
    if not themes:
        st.caption(_("Tag their themes under Workshop, Review."))


def instructions(workshop: Workshop | None) -> None:
    with messages.section():
        if workshop:
            _own_instructions(workshop)
    for theme, (count, total, cohort) in INSTRUCTION_THEMES.items():
        said = {"count": count, "total": total, "cohort": named(cohort), "theme": named(theme)}
        st.write(_("In the paper, {count} of {total} {cohort} asked for **{theme}**.", **said))


def closing(workshop: Workshop | None) -> None:
    st.subheader(_("Should AI learn about teenagers from teenagers?"), anchor=False)
    if workshop:
        _cards(workshop, teaching.approved_answers(workshop, teaching.CLOSING))
