"""Choosing a language model and its settings, and getting it onto this computer."""

from functools import lru_cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import api, guard
from core.base import InputError, UnavailableError, _, started_with
from core.display import Recipe
from core.guard import is_allowed
from core.language_models import (
    MAX_NEW_TOKENS,
    MAX_SAMPLES,
    Chat,
    Headers,
    Sampling,
    as_header,
    is_four_bit,
    is_ready,
    language_model_resource,
    language_models_in,
    name_server,
)
from core.runtime import Waits
from core.writing import Plan, Question, Source, question

from . import fields, links, live, messages, visitor, waiting

OWN_PROMPT = "my-own-prompt"
_MOST_TOKENS_FOR_A_GUEST = 200
_tries = Waits()
# The host's server and its model outlive a reload here, and not in the address: a link could
# otherwise send the host's prompts to any server.
hosts_choices: dict[str, str] = {}


def may_type() -> bool:
    """Whether this visitor may put words of their own to the model."""
    return not visitor.is_pupil() or guard.class_rules().writing == guard.FREE


def take_turn() -> None:
    """A pupil waits between two tries, so that one cannot keep the model from the rest."""
    if visitor.is_pupil():
        seconds = guard.class_rules().seconds_between_tries
        if left := _tries.take_turn(visitor.browser(), seconds):
            raise InputError("Let the others have a turn: try again in {left} s.", left=left)


def ask_prompt(prompts: list[str], name: str) -> str:
    choices = [*filter(is_allowed, prompts), *([OWN_PROMPT] if may_type() else [])]
    linked = links.in_address("prompt", visitor.key(name), options=choices)
    wording = {OWN_PROMPT: _("My own prompt")}
    choice = st.selectbox(_("Prompt"), choices, format_func=lambda c: wording.get(c, c), **linked)
    if choice not in choices:
        raise InputError("This study has no prompt that can be used here.")
    if choice != OWN_PROMPT:
        return choice
    return st.text_input(
        _("The start of a sentence"), **links.in_address("text", visitor.key(f"own_{name}"))
    )


def ask_model() -> str:
    models = list(language_models_in(visitor.language()))
    if visitor.is_pupil() and models:
        return guard.class_rules().models.get(visitor.language(), models[0])
    chosen = st.selectbox(
        _("Model"),
        models,
        **links.in_address("model", visitor.key("model"), options=models),
        accept_new_options=visitor.is_host(),
        help=_("The host can also type a name from the Hugging Face hub, or a folder."),
    )
    if chosen is None:
        raise UnavailableError("teenlens lists no model for this language. The host can name one.")
    return chosen if chosen in models or visitor.is_host() else models[0]


def usual_source() -> Source:
    """For a view that has no settings to offer."""
    return Source(server=server) if (server := started_with().server) else Source(ask_model())


def settings() -> DeltaGenerator:
    """The place for `ask_source` and `ask_sampling`. Its label tells of a server in use."""
    usual = started_with().server
    own = st.session_state.get("server", hosts_choices.get("server", usual))
    on_a_server = (own if visitor.is_host() else usual).strip()
    label = _("Settings: on a server") if on_a_server else _("Settings")
    return st.popover(label, icon=":material/tune:", key="model_settings")


def remembered(key: str, usual: str = "") -> dict[str, Any]:
    def remember() -> None:
        hosts_choices[key] = st.session_state[key]

    return {"value": hosts_choices.get(key, usual), "on_change": remember, **links.kept(key)}


def ask_key(server: str) -> Headers:
    """Each address has a field of its own, so that a key never follows an edit of the address."""
    if not server:
        return ()
    typed = st.text_input(
        _("Its key"),
        type="password",
        key=f"key_for_{server}",
        placeholder=_("Optional"),
        autocomplete="off",
        help=_(
            "It goes to this address alone, and is kept only until the dashboard stops. For "
            "another header, type `Name: value`."
        ),
    )
    # An empty field takes back only what this page gave: after a reload, the key still holds.
    if typed or st.session_state.get("key_typed_for") == server:
        name_server(server, as_header(typed))
        st.session_state["key_typed_for"] = typed and server
    return as_header(typed)


def ask_source() -> Source:
    if not visitor.is_host():
        return usual_source()
    left, right = st.columns(2)
    with left:
        model = ask_model()
    with right:
        server = st.text_input(
            _("Or a server's address"),
            **remembered("server", started_with().server),
            placeholder="http://localhost:8080",
            help=_("vLLM, llama.cpp or Ollama."),
        ).strip()
        ask_key(server)
    as_chat = left.toggle(
        _("Ask it as a chat"),
        **links.in_address("chat", options=links.YES_OR_NO),
        help=_("Through its chat template. Otherwise it simply goes on with the text."),
    )
    chat = Chat() if as_chat else None
    if server:
        name = right.text_input(
            _("Its model"), **remembered("served"), placeholder=_("The first that it lists")
        )
        return Source(name.strip() or None, chat=chat, server=server)
    four_bit = right.toggle(
        _("In 4 bits"),
        is_four_bit(model),
        key=f"four_bit_{model}",
        persist_state="session",
        help=_("Takes far less memory, and changes the texts a little."),
    )
    return Source(model, four_bit, chat)


def ask_temperature(name: str) -> float:
    return st.slider(
        _("Temperature"),
        0.1,
        2.0,
        Sampling.temperature,
        0.1,
        **links.in_address("temperature", name, within=(0.1, 2.0)),
        help=_("Low keeps to the likeliest words; high evens out the chances."),
    )


def ask_sampling() -> Sampling:
    if visitor.is_pupil():
        if guard.class_rules().writing == guard.READ_TEXTS:
            return Sampling()
        seed = fields.seed(Sampling.seed, "seed")
        return Sampling(temperature=ask_temperature("temperature"), seed=seed)
    left, right = st.columns(2)
    linked = links.in_address("samples", within=(1, MAX_SAMPLES))
    n = left.number_input(_("Samples a prompt"), 1, MAX_SAMPLES, Sampling.n, **linked)
    with right:
        seed = fields.seed(Sampling.seed, "seed")
    left, middle, right = st.columns(3)
    with left:
        temperature = ask_temperature("temperature")
    about = _("How many of the likeliest next words it picks from; 0 is all.")
    top_k = middle.slider(
        "Top-k", 0, 200, Sampling.top_k, help=about, **links.in_address("top_k", within=(0, 200))
    )
    about, usual = _("A token is a word or a piece of one."), Sampling.max_new_tokens
    most = MAX_NEW_TOKENS if visitor.is_host() else _MOST_TOKENS_FOR_A_GUEST
    linked = links.in_address("length", within=(1, most))
    length = right.number_input(_("New tokens"), 1, most, usual, 5, help=about, **linked)
    return Sampling(temperature, top_k, max_new_tokens=length, seed=seed, n=n)


@lru_cache(maxsize=32)  # for a name outside the catalogue, it asks the hub
def _notice(model: str, *, four_bit: bool | None) -> str:
    return language_model_resource(model, four_bit=four_bit).notice()


def require_ready(source: Source) -> None:
    """Leave the section, with the offer of a download, unless the model is at hand."""
    model = str(source.model)
    if source.server or is_ready(model):
        return
    language_model_resource(model).require_permission(visitor.context())
    st.info(messages.escaped(_notice(model, four_bit=source.four_bit)), icon=":material/info:")
    is_default = model == next(iter(language_models_in(visitor.language())), "")
    if is_default and not live.download_of(model):
        live.download(model)  # it is small, and the page then opens on an example
    waiting.offer_download(model, _("Download it"))
    raise messages.NotReadyError


def is_at_hand(source: Source) -> bool:
    """As `require_ready`, for a view that has an example to show meanwhile."""
    with messages.section():
        require_ready(source)
        return True
    return False


def question_for(prompt: str | None, model: str) -> Question:
    asked = question(prompt, model, visitor.context())
    require_ready(asked.source)
    return asked


def recipe_for(asked: Plan, prompt: str | None = None) -> Recipe:
    source = asked.source
    # Only the host may learn the server's address.
    server = source.server and (source.server if visitor.is_host() else "URL")
    is_usual = source.server or source.four_bit == is_four_bit(str(source.model))
    return Recipe(
        api.generate,
        *filter(None, [prompt]),
        model=source.model,
        language=asked.language,
        study=visitor.study(),
        **vars(asked.sampling),
        four_bit=None if is_usual else source.four_bit,
        controls=asked.has_controls,
        chat=bool(source.chat),
        server=server,
    )
