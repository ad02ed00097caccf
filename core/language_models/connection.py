"""Asking one server for JSON: its keys, the deadline, the size limit, and what is tried again."""

import asyncio
import json
import os
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent import futures
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2
import regex

from .. import guard
from ..base import UnavailableError, in_bytes, joined, say
from ..runtime import LOOPBACK, stop_if_cancelled
from .keys import checked_address, headers_for, url_of, without_secrets

T = TypeVar("T")
R = TypeVar("R")

CONCURRENT_REQUESTS = 8
RETRIES = 3
PAUSE_SECONDS = 0.5
# Most rate limits are by the minute: with no `Retry-After`, these doubling pauses outlast one.
RATE_LIMIT_RETRIES = 7
LONGEST_PAUSE_SECONDS = 120
# The longest reply that may be asked for is about 100 kB.
MOST_BYTES = 2_000_000
_CONNECT_SECONDS = 5
_TOO_MANY_REQUESTS, _BAD_GATEWAY = 429, 502


class RefusedError(UnavailableError):
    """The server found fault with the request, or does not speak the protocol."""

    status, complaint = 0, ""


class _PassingError(UnavailableError):
    """Another try may go better."""

    retries, asked_pause, is_rate_limit = RETRIES, 0.0, False


class Connection:
    def __init__(self, address: str, *, timeout: float, most_bytes: int = MOST_BYTES) -> None:
        self.address, self._timeout = checked_address(address), timeout
        self._most_bytes, self._headers = most_bytes, headers_for(self.address)
        self._paused_until = 0.0
        self._client: httpx2.AsyncClient

    def each(self, work: Callable[[T], Awaitable[R]], items: Sequence[T]) -> list[R]:
        """`work` may `ask`. A failure, Ctrl+C or a job's Stop ends every open request at once."""
        future = asyncio.run_coroutine_threadsafe(self._each(work, items), _loop(os.getpid()))
        try:
            while not futures.wait([future], timeout=0.1).done:
                stop_if_cancelled()
            return future.result()
        finally:
            future.cancel()

    async def _each(self, work: Callable[[T], Awaitable[R]], items: Sequence[T]) -> list[R]:
        turns = asyncio.Semaphore(CONCURRENT_REQUESTS)

        async def in_turn(item: T) -> R:
            async with turns:
                return await work(item)

        self._client = httpx2.AsyncClient(
            headers=self._headers,
            timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
            # The keys and the prompts are for this address alone, and no proxy is needed at home.
            follow_redirects=False,
            trust_env=urlsplit(self.address).hostname not in LOOPBACK,
        )
        try:
            async with self._client, asyncio.TaskGroup() as group:
                tasks = [group.create_task(in_turn(item)) for item in items]
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return [task.result() for task in tasks]

    async def ask(self, route: str, request: dict[str, Any] | None = None) -> Any:
        """When the server asks one request to wait, all of them do."""
        tried = 0
        while True:
            await asyncio.sleep(max(self._paused_until - time.monotonic(), 0))
            try:
                return self._answer(*await self._sent(route, request))
            except _PassingError as fault:
                if tried >= fault.retries:
                    raise UnavailableError(*fault.args) from None
                pause = max(fault.asked_pause, PAUSE_SECONDS * 2**tried)
                if pause > LONGEST_PAUSE_SECONDS:
                    raise UnavailableError(
                        "{address} asks for a pause of {minutes:,.0f} minutes. Go on after that.",
                        address=self.address,
                        minutes=pause / 60,
                    ) from None
                if fault.is_rate_limit:
                    self._paused_until = max(self._paused_until, time.monotonic() + pause)
                else:
                    await asyncio.sleep(pause)
            tried += 1

    async def _sent(
        self, route: str, request: dict[str, Any] | None
    ) -> tuple[httpx2.Response, str]:
        method, url, body = "POST" if request else "GET", url_of(self.address, route), bytearray()
        # In ASCII, which can also spell half of a character.
        content, kind = (
            json.dumps(request) if request else None,
            {"Content-Type": "application/json"},
        )
        try:
            # The client's own time-out is for each read, and so never ends a server that drips.
            async with (
                asyncio.timeout(self._timeout),
                self._client.stream(method, url, content=content, headers=kind) as reply,
            ):
                async for part in reply.aiter_bytes():
                    body += part
                    if len(body) > self._most_bytes:
                        raise UnavailableError(
                            "{address} sent more than {limit} in one answer. Check the address.",
                            address=self.address,
                            limit=in_bytes(self._most_bytes),
                        )
        except TimeoutError:
            slow = _PassingError(
                "{address} did not answer within {timeout:g} seconds. If it is only slow, set a "
                "longer time-out (--timeout).",
                address=self.address,
                timeout=self._timeout,
            )
            slow.retries = 1  # a server that is too slow is only made slower by being asked again
            raise slow from None
        except (httpx2.ReadError, httpx2.RemoteProtocolError, httpx2.DecodingError):
            raise self._broke_off() from None
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise _PassingError(
                "{address} cannot be reached ({name}). Check the address, and that the server is "
                "running.",
                address=self.address,
                name=type(error).__name__,
            ) from None
        return reply, body.decode(errors="replace")

    def _answer(self, reply: httpx2.Response, body: str) -> Any:
        if reply.status_code != 200:
            raise self._failure(reply, reply.status_code, body)
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            was_begun = body.lstrip()[:1] in ("", "{")
            raise self._broke_off() if was_begun else self.not_the_protocol() from None
        match answer:  # a gateway answers 200 before its provider has failed
            case {"error": error} | {"choices": [{"error": error}, *_]} if error:
                code = error.get("code") if isinstance(error, dict) else None
                status = int(str(code)) if str(code).isdecimal() else _BAD_GATEWAY
                raise self._failure(reply, status, json.dumps(error, ensure_ascii=False))
            case {"choices": [{"finish_reason": "error"}, *_]}:
                raise self._broke_off()
        return answer

    def _failure(self, reply: httpx2.Response, status: int, complaint: str) -> UnavailableError:
        answered = say("{address} answered {status_code}", address=self.address, status_code=status)
        said = " ".join(without_secrets(complaint, self._headers).split())[:300]
        said = "" if guard.may_be_sexual(said) else said  # it may quote what the model wrote
        message = joined([answered, said], ". ") if said else answered + "."
        is_rate_limit = status == _TOO_MANY_REQUESTS
        if is_rate_limit and "insufficient_quota" in complaint:
            return UnavailableError(message)
        if is_rate_limit or status == 408 or (status >= 500 and status != 501):
            fault = _PassingError(message)
            fault.asked_pause, fault.is_rate_limit = _asked_pause(reply), is_rate_limit
            fault.retries = RATE_LIMIT_RETRIES if is_rate_limit else RETRIES
            return fault
        if status in (401, 403):
            message = say(
                "{answered}: it needs a valid key. TEENLENS_API_KEY goes only to the server that "
                "was named with it (--server). For another, set a variable such as "
                "TEENLENS_API_KEY_2 to its address, a space, and its key.",
                answered=answered,
            )
        elif 300 <= status < 400:
            message = say(
                "{answered}, a redirect. Give the address that it leads to.", answered=answered
            )
        refusal = RefusedError(message)
        refusal.status, refusal.complaint = status, complaint
        return refusal

    def keyless(self, text: str) -> str:
        """JSON can also hold half of a character."""
        text = without_secrets(text, self._headers, is_a_reply=True)
        return text.encode(errors="replace").decode()

    def _broke_off(self) -> UnavailableError:
        return _PassingError("{address} broke off in the middle of a reply.", address=self.address)

    def not_the_protocol(self) -> UnavailableError:
        return RefusedError(
            "{address} answered, but not in OpenAI's protocol. Check the address.",
            address=self.address,
        )


def _asked_pause(reply: httpx2.Response) -> float:
    """`Retry-After` is seconds or a date."""
    header = reply.headers.get("Retry-After", "").strip()
    if regex.fullmatch(r"[0-9]+(\.[0-9]+)?", header):
        return float(header)
    with suppress(ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0


@cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """In a thread of its own, since a notebook's thread has one already. A fork needs another."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
