"""Sampling from a server that speaks OpenAI's completions protocol: vLLM, llama.cpp, Ollama."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import regex

from ..base import say
from .connection import Connection, RefusedError
from .dialects import LOGPROBS, Settings, adapted, notes_on, settings_for
from .replies import CUT_OFF, FILTERED, Chances, Reply, chances_in, reply_in
from .request import Chat, Place, Sampling

_BAD_REQUEST = (400, 422)
_MODERATED = regex.compile(  # data
    r"(?i)content_?filter|content_?policy_?violation|invalid_prompt|moderation_blocked|was flagged"
    r"|data_?inspection_?failed|content exists risk"
)
_AT_THE_LIMIT = regex.compile(r"(?i)output limit was reached")  # data
_NO_LOGPROBS = regex.compile(r"(?i)\blogprobs\b")
# Room for Markdown's marks before the first word. Nothing is cut off, so the chances are its own.
_FIRST_WORD = Sampling(top_k=0, max_new_tokens=4)


class Server:
    """For one way of asking: it remembers which settings the server took."""

    def __init__(self, address: str, *, timeout: float) -> None:
        self._connection = Connection(address, timeout=timeout)
        self.address = self._connection.address
        self.notes: list[str] = []
        self._taken: dict[Sampling, Settings] = {}
        self._gives_chances = True

    @property
    def sent(self) -> Settings:
        """For texts, if any were asked for."""
        return next((self._taken[each] for each in self._taken if each is not _FIRST_WORD), {})

    def model_names(self) -> list[str]:
        """Empty if the server does not list them."""
        try:
            (listed,) = self._connection.each(self._connection.ask, ["models"])
            return [self._connection.keyless(model["id"]) for model in listed["data"]]
        except RefusedError as refusal:
            if refusal.status in (401, 403) or 300 <= refusal.status < 400:
                raise
        except (KeyError, TypeError, AttributeError):
            pass
        return []

    def sample(
        self, model: str, places: Sequence[Place], sampling: Sampling, chat: Chat | None
    ) -> list[Reply]:
        """A request for each sample, since each has its own seed."""
        ask = partial(self._reply, model, sampling, chat)
        # The very first goes alone, to find out which settings the server takes.
        replies = [] if sampling in self._taken else self._connection.each(ask, places[:1])
        replies += self._connection.each(ask, places[len(replies) :])
        if not chat and _begin_anew(places, replies):
            self._note(
                say(
                    "These read like replies, not continuations: the server may put each prompt "
                    "through a chat template, as Ollama does. Use a server that does not, or ask "
                    "as a chat."
                )
            )
        return replies

    def chances(
        self, model: str, messages: Sequence[str], words: Sequence[str], chat: Chat
    ) -> list[Chances | None]:
        """One request finds out that a server gives no log-probabilities, and no more are sent."""

        async def ask(message: str) -> Chances | None:
            if not self._gives_chances:
                return None
            try:
                answer = await self._answer(model, _FIRST_WORD, chat, (message, 0))
            except RefusedError:  # a fault of another kind shows again when a text is asked for
                answer = None
            if isinstance(answer, Reply) and answer.outcome == FILTERED:
                return None
            found = chances_in(answer, words)
            if found is None and is_first:
                self._gives_chances = False
            return found

        is_first = _FIRST_WORD not in self._taken
        found = self._connection.each(ask, messages[:1]) if is_first else []
        is_first = False
        return found + self._connection.each(ask, messages[len(found) :])

    async def _reply(
        self, model: str, sampling: Sampling, chat: Chat | None, place: Place
    ) -> Reply:
        answer = await self._answer(model, sampling, chat, place)
        if isinstance(answer, Reply):
            return answer
        try:
            reply = reply_in(answer, chat=bool(chat))
        except (LookupError, TypeError, AttributeError):
            raise self._connection.not_the_protocol() from None
        reply = replace(reply, text=self._connection.keyless(reply.text))
        self._note(*notes_on(self._taken[sampling], sampling, chat=bool(chat)))
        if answer.get("system_fingerprint") == "fp_ollama" and sampling.top_k:
            self._note(say("Ollama ignores top-k, and samples with the model's own."))
        return chat.continuation(place[0], reply) if chat else reply

    async def _answer(self, model: str, sampling: Sampling, chat: Chat | None, place: Place) -> Any:
        """The server's JSON, or the `Reply` that its complaint amounts to."""
        route = "chat/completions" if chat else "completions"
        asked = {"messages": chat.messages(place[0])} if chat else {"prompt": place[0]}
        usual = settings_for(sampling, chat=bool(chat))
        # Once the server has taken some settings, no complaint is about them.
        taken = self._taken.get(sampling)
        settings = taken or usual | (LOGPROBS if sampling is _FIRST_WORD else {})
        refused = None
        while True:
            seed = {"seed": sampling.seed_of(*place) % 2**31} if "seed" in settings else {}
            try:
                request = {"model": model, **asked, **settings, **seed}
                answer = await self._connection.ask(route, request)
            except RefusedError as refusal:
                if refusal.status in (*_BAD_REQUEST, 403) and _MODERATED.search(refusal.complaint):
                    return Reply("", FILTERED)
                if refusal.status not in _BAD_REQUEST or (
                    "logprobs" in settings and _NO_LOGPROBS.search(refusal.complaint)
                ):
                    raise
                if _AT_THE_LIMIT.search(refusal.complaint):
                    return Reply("", CUT_OFF)
                is_again, refused = refused == settings, settings
                other = None if taken else adapted(settings, refusal.complaint, guess=is_again)
                if is_again and not other:
                    raise
                settings = other or settings
            else:
                self._taken[sampling] = settings
                return answer

    def _note(self, *notes: str) -> None:
        self.notes += [note for note in notes if note not in self.notes]


def _begin_anew(places: Sequence[Place], replies: Sequence[Reply]) -> bool:
    """Whether most texts open with a capital, and no space, in the middle of a sentence."""
    anew = [
        reply.text[0].isupper()
        for (prompt, _), reply in zip(places, replies, strict=True)
        if reply.text and prompt[-1].isalpha()
    ]
    return sum(anew) > len(anew) / 2
