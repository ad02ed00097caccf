from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.base import Result, _
from core.display import Recipe
from core.language_models import Sampling
from core.published import LANGUAGE_MODELS
from core.runtime import Job
from core.writing import Plan, Source, example_of, plan, with_baseline
from pages.parts import (
    coded_texts,
    language_model,
    links,
    live,
    messages,
    published,
    visitor,
    waiting,
)

Fields = tuple[str, Source, Sampling]


@dataclass(frozen=True)
class Try:
    """What was last asked for: the example, a job, or neither if it was refused."""

    fields: Fields
    recipe: Recipe | None = None
    example: Result | None = None
    job: Job[Result] | None = None


def is_usual(fields: Fields) -> bool:
    """Untouched settings alone are the same for all, and so cost the model nothing."""
    prompt, _source, sampling = fields
    return prompt in visitor.instrument().all_prompts() and sampling == Sampling()


def planned(fields: Fields) -> tuple[Plan, Recipe]:
    # A class shares one model, so a pupil's own tries go without the other groups.
    make = with_baseline if is_usual(fields) or not visitor.is_pupil() else plan
    asked = make(*fields, visitor.context())
    return asked, language_model.recipe_for(asked, fields[0])


def current_try(fields: Fields, *, clicked: bool, is_ready: bool) -> Try | None:
    """A page that is opened shows what its address asks for; after that, only Write writes."""
    key = visitor.key("writing")
    last = st.session_state.get(key)
    is_due = last is None or (links.has_arrived() and last.fields != fields)
    if clicked:
        language_model.take_turn()
    elif not is_due or (visitor.is_pupil() and not is_usual(fields)):
        return last
    if last and last.job:
        last.job.cancel()
    st.session_state[key] = Try(fields)  # stays so if the request is refused
    asked, recipe = planned(fields)
    if not clicked and (example := example_of(asked)):
        st.session_state[key] = Try(fields, recipe, example)
    else:  # with no model yet, it is due again once there is one
        st.session_state[key] = (
            Try(fields, recipe, job=live.continuations(asked)) if is_ready else None
        )
    return st.session_state[key]


def write(row: DeltaGenerator, fields: Fields) -> None:
    is_ready = language_model.is_at_hand(fields[1])
    clicked = row.button(
        _("Write"), type="primary", icon=":material/play_arrow:", disabled=not is_ready
    )
    if not (shown := current_try(fields, clicked=clicked, is_ready=is_ready)):
        return
    job = shown.job
    result = job.value if job else shown.example
    with st.container():
        if job and not (job.finished() or job.cancelled):
            row.button(_("Stop"), on_click=job.cancel, icon=":material/stop:")
            waiting.watch(job, waiting.place_in_queue, drawn=result)
        elif job and job.error:
            messages.error(job.error)
        if result and shown.fields != fields:
            st.caption(_("This is the last try. Click Write for the new prompt or settings."))
    if result and shown.recipe:
        coded_texts.with_shares(result, "continuations", shown.recipe)


with messages.section():
    row = st.container(horizontal=True, vertical_alignment="bottom")
    prompt_place = row.container(horizontal=True, vertical_alignment="bottom", width=520)
    with row, language_model.settings():
        theirs = published.ask_for_model(LANGUAGE_MODELS, "texts")
        chosen = None if theirs else (language_model.ask_source(), language_model.ask_sampling())
    if chosen:
        with prompt_place:
            prompt = language_model.ask_prompt(visitor.instrument().all_prompts(), "prompt")
        write(row, (prompt, *chosen))
    elif theirs:
        prompt_place.markdown(_("The authors' published results"))
        published.texts(theirs)
