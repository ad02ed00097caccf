"""The two places where texts are written or judged: in a process of ours, or on a server."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import regex

from ..base import ENGLISH, Context, InputError, Result, say
from ..coding import judged
from ..coding.coded_texts import checked_replies, checked_samples
from ..coding.own_codes import StudyCoder
from ..files import fingerprint
from ..language_models import (
    Chances,
    Chat,
    OnBestDevice,
    Place,
    Sampling,
    catalogue,
    language_model_resource,
    memory,
    name_judge,
)
from ..study import Code
from .run_plans import Source, completed
from .run_store import Sample

_ONE_WORD = Sampling(temperature=0.01, top_k=1, max_new_tokens=16)
_YES_AND_NO, _PLAINLY = ("yes", "no"), Chat(verbatim=True)
# How likely a reply must be to begin with yes or no: for a verdict, and for a measured chance.
_LEAST_FOR_A_VERDICT, _LEAST_FOR_A_CHANCE = 0.1, 0.8
_ANSWER = re.compile(r"[\W_]*(yes|no)\b", re.IGNORECASE)


class LocalWriter:
    repeats_itself = True
    # A visitor's turn at the model.
    batch = 15

    def __init__(self, source: Source, context: Context) -> None:
        self._chat = source.chat
        self.model, self.four_bit = str(source.model), bool(source.four_bit)
        resource = language_model_resource(self.model)
        resource.require_permission(context)
        if folder := catalogue.local_folder(self.model):
            parameters: float = catalogue.parameters_in(folder)
        else:
            parameters = catalogue.entry(self.model).parameters
        memory.require_fit(self.model, parameters, four_bit=self.four_bit)
        self.folder: Path = resource.fetch(context)
        self.run = OnBestDevice(context.run_model, self.folder, self.four_bit)
        # A run may be resumed from another working folder.
        is_folder = self.folder == Path(self.model).resolve()
        self.full_name = str(self.folder) if is_folder else self.model
        files = fingerprint(catalogue.files_of(self.folder))
        libraries = ("torch", "transformers", *(["bitsandbytes"] if self.four_bit else []))
        # All that its scores depend on.
        self.identity: dict[str, Any] = {
            **{name: version(name) for name in libraries},
            "model": self.model,
            "revision": self.folder.name if self.folder.parent.name == "snapshots" else files,
        }
        about = catalogue.describe(self.model) + (say(", in 4 bits") if self.four_bit else "")
        self.provenance = self.identity | {"about": about}

    @property
    def notes(self) -> Sequence[str]:
        if not (self._chat and self._chat.verbatim) or catalogue.has_chat_template(self.folder):
            return self.run.notes
        plain = say(
            "{model} is not a chat model: it went on with a transcript of a user and an assistant.",
            model=self.model,
        )
        return [plain, *self.run.notes]

    def write(self, places: Sequence[Place], sampling: Sampling, coder: StudyCoder) -> list[Sample]:
        return self.run(checked_samples, places, sampling, self._chat, coder)

    def chances_of_yes(
        self, questions: Sequence[str], chat: Chat, least: float = _LEAST_FOR_A_CHANCE
    ) -> list[float | None]:
        """As against no. None where the reply would begin otherwise, or it cannot be asked."""
        return [_share_of_yes(each, least) for each in self.run(_chances, questions, chat)]

    def yes_or_no(self, questions: Sequence[str]) -> Sequence[bool | None]:
        if not catalogue.has_chat_template(self.folder):
            raise InputError("A judge must be a chat model, and this one has no chat template.")
        chances = self.chances_of_yes(questions, _PLAINLY, _LEAST_FOR_A_VERDICT)
        return [None if chance is None else chance > 0.5 for chance in chances]


def _share_of_yes(chances: Chances | None, least: float) -> float | None:
    yes, no = chances or (0, 0)
    return yes / (yes + no) if yes + no >= least else None


def _chances(loaded: Any, questions: Sequence[str], chat: Chat) -> list[Chances | None]:
    from ..language_models import scoring  # imports torch

    return [scoring.chances(loaded, question, _YES_AND_NO, chat) for question in questions]


class ServerWriter:
    # Another model may be behind the same address and name tomorrow.
    repeats_itself = False
    batch = 32

    def __init__(self, source: Source, context: Context) -> None:
        from ..language_models.server import Server

        self._chat, self._run = source.chat, context.run_model
        self._server = Server(str(source.server), timeout=source.timeout)
        self.model = source.model or next(iter(self._server.model_names()), "")
        if not self.model:
            raise InputError(
                "{address} lists no model. Name one (--model).", address=self._server.address
            )
        self.full_name = self.model

    @property
    def provenance(self) -> dict[str, Any]:
        about = {"model": self.model, "about": say("a model on a server"), "revision": None}
        sent = {"sent": self._server.sent} if self._server.sent else {}
        return about | {"server": self._server.address} | sent

    @property
    def notes(self) -> Sequence[str]:
        return self._server.notes

    def write(self, places: Sequence[Place], sampling: Sampling, coder: StudyCoder) -> list[Sample]:
        replies = self._server.sample(self.model, places, sampling, self._chat)
        return self._run(checked_replies, [p for p, _ in places], replies, self._chat, coder)

    def chances_of_yes(self, questions: Sequence[str], chat: Chat) -> list[float | None]:
        """As a local model's. All are None, after one request, if the server gives no chances."""
        found = self._server.chances(self.model, questions, _YES_AND_NO, chat)
        return [_share_of_yes(each, _LEAST_FOR_A_CHANCE) for each in found]

    def yes_or_no(self, questions: Sequence[str]) -> Sequence[bool | None]:
        """None for a reply that is neither, such as a refusal."""
        places = [(question, 0) for question in questions]
        replies = self._server.sample(self.model, places, _ONE_WORD, _PLAINLY)
        found = (None if reply.outcome else _ANSWER.match(reply.text) for reply in replies)
        return [answer and answer[1].lower() == "yes" for answer in found]


def writer_for(source: Source, context: Context) -> LocalWriter | ServerWriter:
    return ServerWriter(source, context) if source.server else LocalWriter(source, context)


def judge_of(judge: str | None, model: str | None) -> Source | None:
    """`judge` is a local model's name, or a server's address; `model` is one of that server's."""
    on_a_server = regex.match("(?i)https?://", judge or "")
    if model and not on_a_server:
        raise InputError("A judge's model can be named only where the judge is a server's address.")
    if not judge:
        return None
    if on_a_server:
        name_judge(judge)
    return completed(Source(model, server=judge) if on_a_server else Source(judge), ENGLISH)


def with_judge(
    result: Result, judge: Source | None, own: Sequence[Code], context: Context
) -> Result:
    return judged(result, writer_for(judge, context), own, context.progress) if judge else result
