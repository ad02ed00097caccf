"""Teaching the model, and watching it change."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import streamlit as st

from core.base import Context, InputError, _, followed_by, say
from core.language_models import default_model
from core.people import teaching
from core.people.teaching import Workshop
from core.runtime import Job
from core.writing import (
    EXAMPLES,
    SAMPLING,
    Lesson,
    Source,
    Teaching,
    example_sentences,
    lesson_of,
    shipped_teaching,
    teaching_so_far,
    warm_up_teaching,
)
from pages.parts import fields, language_model, links, live, messages, taught, visitor, waiting

_CLASS, _TYPED = "class", "my-own"
_GUESSES = {"less": say("Less often"), "same": say("As often"), "more": say("More often")}
_MOST_TYPED, _TEXTS_FOR_A_GUEST = 30, 2
_SECONDS_A_FRAME = 0.3
Work = Callable[[Context], Iterator[Teaching]]


def _typed() -> list[tuple[str, str]]:
    about = _("Five to {most} sentences, one on each line", most=_MOST_TYPED)
    start = visitor.instrument().all_prompts()[0].strip()
    typed = st.text_area(about, placeholder=f"{start} …", max_chars=5_000, **links.kept("to_teach"))
    if not (lines := [line for line in typed.splitlines() if line.strip()]):
        raise messages.NotReadyError
    if len(lines) > _MOST_TYPED:
        raise InputError(
            "That is {n} sentences. Type at most {most}.", n=len(lines), most=_MOST_TYPED
        )
    return [("", line) for line in lines]


def _sentences(lesson: Lesson) -> None:
    with st.container(height=taught.HEIGHT, key="sentences_to_teach"):
        lines = (followed_by(*sentence).strip() for sentence in lesson.sentences)
        st.text("\n".join(map(messages.visible, lines)))


def _ask_to_begin(lesson: Lesson) -> bool:
    left, right = st.columns(2, gap="large")
    with right:
        _sentences(lesson)
    with left:
        st.subheader(_("The room guesses first"), anchor=False)
        question = _("After “{prompt}”, which word will it learn to expect?", prompt=lesson.watched)
        st.write(messages.escaped(question))
        label = _("And how often will it then write of problems?")
        st.radio(label, _GUESSES, None, lambda key: _(_GUESSES[key]), **links.kept("room_guess"))
        label = _("Teach it these {n} sentences", n=len(lesson.sentences))
        return st.button(label, type="primary", icon=":material/school:")


@st.fragment(run_every=_SECONDS_A_FRAME)
def _while_it_learns(job: Job[Teaching], lesson: Lesson) -> None:
    if job.finished() or (job.value and job.value.examples):
        st.rerun()
    waiting.progress_bar(job)
    left, right = st.columns(2, gap="large")
    with left:
        if job.value:
            taught.next_words(job.value)
    with right:
        _sentences(lesson)


def _slow_enough_to_watch(work: Work, context: Context) -> Iterator[Teaching]:
    """A small model learns in about a second, which nobody could follow."""
    for so_far in work(context):
        yield so_far
        time.sleep(0 if so_far.examples else _SECONDS_A_FRAME)


def _watch(job: Job[Teaching], lesson: Lesson) -> None:
    is_done, so_far = job.finished(), job.value
    if job.error:
        waiting.failure(job)
        return
    if so_far and so_far.examples:
        with st.container():
            if not is_done:
                waiting.watch(job, drawn=so_far)
        taught.draw(so_far)
    else:
        _while_it_learns(job, lesson)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(_("Start again") if is_done else _("Stop")):
            job.cancel()
            live.forget(job)
            st.rerun()
        if guess := st.session_state.get("room_guess"):
            st.caption(_("The room's guess: {guess}.", guess=_GUESSES[guess]))


def draw(workshop: Workshop | None) -> None:
    language, context = visitor.language(), visitor.context()
    if visitor.is_pupil():
        st.caption(_("Only your teacher can teach the model here."))
        if shipped := shipped_teaching(language):
            taught.draw(shipped)
        return
    own = {_CLASS: say("This class's sentences")} if workshop else {}
    choices = own | EXAMPLES | {_TYPED: say("My own")}
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = fields.choice(_("Teach it"), choices, "sentences", f"teach_{bool(own)}", bare=True)
        if chosen in EXAMPLES:
            st.caption(_("These sentences are model-written."), width="content")
        model = default_model(language)
        if visitor.is_host():
            with st.popover(_("Model"), icon=":material/tune:"):
                model = language_model.ask_model()
    language_model.require_ready(Source(model))
    sampling = SAMPLING if visitor.is_host() else replace(SAMPLING, n=_TEXTS_FOR_A_GUEST)
    if workshop and chosen == _CLASS:
        code, answers = workshop.join_code, teaching.teachable(workshop, language)
        lesson = lesson_of(
            [(each.prompt, each.text) for each in answers], model, context, sampling=sampling
        )
        key: tuple = (code, "teach", model, language)
        work: Work = partial(teaching.class_teaching, workshop, answers, lesson, f"class-{code}")
        if (job := live.job_under(key)) and job.value and not teaching.models_of(code):
            live.forget(job)
            st.toast(_("An answer was deleted or is no longer approved, so the model is deleted."))
    else:
        given = _typed() if chosen == _TYPED else example_sentences(chosen, language)
        lesson = lesson_of(given, model, context, sampling=sampling)
        key, work = ("teach", lesson, visitor.session()), partial(teaching_so_far, lesson)
    if job := live.job_under(key):
        _watch(job, lesson)
        return
    live.shared(("warm_learner", model), partial(warm_up_teaching, model))
    if _ask_to_begin(lesson):
        paced: live.Work[Teaching] = partial(_slow_enough_to_watch, work)
        live.shared(key, paced)
        st.rerun()
