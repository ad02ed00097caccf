"""Choosing a language model and its settings, and getting it onto this computer."""

from functools import lru_cache

import streamlit as st

from core import classroom
from core.access import Waits
from core.api import inventory, live
from core.api.expectations import Question, question
from core.api.run_plans import MAX_SAMPLES, PAPER_SAMPLES, Chat, Settings, Source, is_allowed
from core.errors import InputError, UnavailableError
from core.paths import COMMAND

from . import messages, visitor, waiting
from .visitor import KEPT

OWN_PROMPT = "My own prompt"
_tries = Waits()


def may_type() -> bool:
    """Whether this visitor may put words of their own to the model."""
    return not visitor.is_pupil() or classroom.rules().writing == classroom.FREE


def take_turn() -> None:
    """A pupil waits between two tries, so that one cannot keep the model from the rest."""
    if visitor.is_pupil():
        seconds = classroom.rules().seconds_between_tries
        if left := _tries.take_turn(st.session_state["browser_name"], seconds):
            raise InputError(f"Let the others have a turn: try again in {left} s.")


def ask_prompt(prompts: list[str], name: str) -> str:
    choices = [*filter(is_allowed, prompts), *[OWN_PROMPT] * may_type()]
    choice = st.selectbox("Prompt", choices, key=visitor.key(name), **KEPT)
    if choice not in choices:
        raise InputError("This study has no prompt that can be used here.")
    if choice != OWN_PROMPT:
        return choice
    return st.text_input("The start of a sentence", key=visitor.key(f"own_{name}"), **KEPT)


def ask_model() -> str:
    models = list(inventory.language_models(visitor.language()))
    if visitor.is_pupil() and models:
        return classroom.rules().models.get(visitor.language(), models[0])
    chosen = st.selectbox(
        "Model",
        models,
        key=visitor.key("model"),
        persist_state="session",
        accept_new_options=visitor.is_host(),
        help="The host can also type a name from the Hugging Face hub, or a folder.",
    )
    if chosen is None:
        raise UnavailableError("teenlens lists no model for this language. The host can name one.")
    return chosen if chosen in models or visitor.is_host() else models[0]


def ask_source() -> Source:
    left, right = st.columns(2)
    with left:
        model = ask_model()
    if not visitor.is_host():
        return Source(model)
    server = right.text_input(
        "Or a server's address",
        key="server",
        persist_state="session",
        placeholder="http://localhost:8080",
        help="vLLM, llama.cpp or Ollama. A key is read from TEENLENS_API_KEY.",
    ).strip()
    as_chat = left.toggle(
        "Ask it as a chat",
        key="chat",
        persist_state="session",
        help="Through its chat template. Otherwise it simply goes on with the text.",
    )
    chat = Chat() if as_chat else None
    if server:
        name = right.text_input("Its model", key="served", placeholder="The first that it lists")
        return Source(name.strip() or None, chat=chat, server=server)
    four_bit = right.toggle(
        "In 4 bits",
        inventory.is_four_bit(model),
        key=f"four_bit_{model}",
        persist_state="session",
        help="Takes far less memory, and changes the texts a little.",
    )
    return Source(model, four_bit, chat)


def ask_temperature(name: str) -> float:
    return st.slider(
        "Temperature",
        0.1,
        2.0,
        Settings.temperature,
        0.1,
        key=name,
        persist_state="session",
        help="Low keeps to the likeliest words; high evens out the chances.",
    )


def ask_settings() -> tuple[int, Settings]:
    """The number of samples for each prompt, and how they are drawn."""
    if visitor.is_pupil():
        if classroom.rules().writing == classroom.READ_TEXTS:
            return PAPER_SAMPLES, Settings()
        seed = st.number_input("Seed", 0, 2**32 - 1, Settings.seed, key="seed", **KEPT)
        return PAPER_SAMPLES, Settings(temperature=ask_temperature("temperature"), seed=seed)
    left, right = st.columns(2)
    n = left.number_input("Samples a prompt", 1, MAX_SAMPLES, PAPER_SAMPLES, key="samples", **KEPT)
    about = "Another seed gives other texts."
    seed = right.number_input("Seed", 0, 2**32 - 1, Settings.seed, key="seed", help=about, **KEPT)
    left, middle, right = st.columns(3)
    with left:
        temperature = ask_temperature("temperature")
    about = "How many of the likeliest next words it picks from; 0 is all."
    top_k = middle.slider("Top-k", 0, 200, Settings.top_k, key="top_k", help=about, **KEPT)
    about, usual = "A token is a word or a piece of one.", Settings.max_new_tokens
    length = right.slider("New tokens", 5, 200, usual, 5, key="length", help=about, **KEPT)
    return n, Settings(temperature=temperature, top_k=top_k, max_new_tokens=length, seed=seed)


# For a name outside the catalogue, it asks the hub.
_notice = lru_cache(maxsize=32)(inventory.download_notice)


def require_ready(source: Source) -> None:
    """Leave the section, with the offer of a download, unless the model is at hand."""
    model = str(source.model)
    if source.server or inventory.language_model_is_ready(model):
        return
    if not visitor.is_host():
        raise UnavailableError(
            f"{model} is not on this computer. The host can get it with `{COMMAND} fetch {model}`."
        )
    st.info(
        messages.escaped(_notice(model, four_bit=source.four_bit) or ""), icon=":material/info:"
    )
    job = live.download_of(model)
    if job is None and model == next(iter(inventory.language_models(visitor.language())), ""):
        live.download(model)  # the small default, so that the page opens on an example
        job = live.download_of(model)
    if job and not job.finished():
        waiting.watch_with_stop(job, key="model")
    else:
        if job and job.error:
            messages.error(job.error)
        st.button("Download it", icon=":material/download:", on_click=live.download, args=(model,))
    raise messages.NotReadyError


def question_for(prompt: str | None, model: str) -> Question:
    asked = question(prompt, model, visitor.language(), visitor.study())
    require_ready(asked.source)
    return asked
