"""Sampling continuations from a language model."""

from .catalogue import (
    LANGUAGE_MODELS,
    chat_models,
    default_model,
    is_four_bit,
    is_ready,
    language_model_resource,
    language_models_in,
    local_folder,
    repo_of,
)
from .devices import OnBestDevice
from .keys import Headers, as_header, checked_address, name_judge, name_server
from .memory import has_torch
from .replies import CUT_OFF, REFUSAL, UNANSWERED, Chances, Reply
from .request import (
    MAX_INSTRUCTION_CHARACTERS,
    MAX_NEW_TOKENS,
    MAX_SAMPLES,
    Chat,
    Place,
    Sampling,
    check_prompt,
    require_text,
)
