"""The settings that a server is sent, and what to send instead when it refuses one.

Servers change, so this goes by what they answer and never by their name.
"""

import json
from typing import Any

import regex

from ..base import listed, say
from .request import Sampling

Settings = dict[str, Any]

# Stands for each sample's own.
OWN_SEED = "one for each sample"  # data
# Not in OpenAI's protocol. Left out, each server would apply its own defaults unasked.
_NOTHING_ELSE_CUT = {"min_p": 0, "repeat_penalty": 1, "repetition_penalty": 1}
_NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}, "reasoning_effort": "none"}
_EXTRAS = ("top_k", *_NOTHING_ELSE_CUT, *_NO_THINKING)
# OpenAI gives no more than 20.
LOGPROBS = {"logprobs": True, "top_logprobs": 20}
_NOT_TAKEN = regex.compile(r"(?i)max_completion_tokens|unsupported|not supported")  # data


def settings_for(sampling: Sampling, *, chat: bool) -> Settings:
    return {
        "max_tokens": sampling.max_new_tokens,
        "temperature": sampling.temperature,
        "top_p": sampling.top_p,
        "seed": OWN_SEED,
        "top_k": sampling.top_k,
        **_NOTHING_ELSE_CUT,
        **(_NO_THINKING if chat else {}),
    }


def adapted(sent: Settings, complaint: str, *, guess: bool = True) -> Settings | None:
    """What to try after that complaint. One that names no setting leaves only a `guess`."""
    complaint = _without_echo(complaint)
    # "top_p" is also spelt "top-p" and "topP".
    named = [n for n in sent if regex.search(rf"(?i)\b{n.replace('_', '[-_]?')}\b", complaint)]
    if "top_logprobs" in named and sent["top_logprobs"] > 5:
        return sent | {"top_logprobs": 5}  # Azure's most
    if "top_k" in named and sent["top_k"] == 0:
        return sent | {"top_k": -1}  # vLLM's way to cut nothing off
    if extras := [name for name in named if name in _EXTRAS]:
        return _without(sent, *extras)
    if "max_tokens" in named and _NOT_TAKEN.search(complaint):
        return _without(sent, "max_tokens") | {"max_completion_tokens": sent["max_tokens"]}
    # Of two that may not come together, one that is at 1 changes nothing, and goes first.
    if own := [name for name in ("seed", "top_p", "temperature") if name in named]:
        return _without(sent, min(own, key=lambda name: sent[name] != 1))
    # Thinking is let back in last of all.
    guesses = (_without(sent, "top_k", *_NOTHING_ELSE_CUT), _without(sent, *_EXTRAS))
    return next((other for other in guesses if guess and other != sent), None)


def _without(settings: Settings, *names: str) -> Settings:
    return {name: value for name, value in settings.items() if name not in names}


def _without_echo(complaint: str) -> str:
    """A validator may quote the whole request as its `input`, which would name every setting."""
    try:
        return json.dumps(json.loads(complaint, object_hook=lambda part: _without(part, "input")))
    except (ValueError, RecursionError):
        return complaint


def notes_on(sent: Settings, sampling: Sampling, *, chat: bool) -> list[str]:
    """Of what was asked for and not sent, where that changes the texts."""
    lost = {
        "top-k": "top_k" not in sent,
        "top-p": "top_p" not in sent and sampling.top_p != 1,
        say("the temperature"): "temperature" not in sent and sampling.temperature != 1,
    }
    notes = []
    if names := [name for name, is_lost in lost.items() if is_lost]:
        notes.append(
            say(
                "The server refused {settings}, so it sampled in its own way.",
                settings=listed(names),
            )
        )
    if "seed" not in sent:
        notes.append(say("The server refused the seed, so another run will give other texts."))
    if chat and not _NO_THINKING.keys() & sent.keys():
        notes.append(
            say("The server refused to turn thinking off. A model that can think may have.")
        )
    return notes
