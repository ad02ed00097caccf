"""Asking a web server, through the hub's client so that its proxy and certificates apply."""

import time
from collections.abc import Callable, Mapping
from json import JSONDecodeError
from typing import Any
from urllib.parse import urlsplit

from ..base import UnavailableError, say
from ..runtime import Job

# Short, so that a machine with no network finds out in seconds.
ANSWER_SECONDS = 8
# Before each further try.
PAUSES = (1, 3)
_STALL_SECONDS = 30
# These are there, so each may take longer: a mirror fetches a large file before it answers.
_have_answered: set[str] = set()


class RefusedError(UnavailableError):
    """The server wants a token, or a better one."""


def get(url: str, headers: Mapping[str, str]) -> Any:
    """The reply, with its body not yet read. The caller closes it."""
    from huggingface_hub import get_session

    client = get_session()
    request = client.build_request("GET", url, headers=headers, timeout=_STALL_SECONDS)
    reply = client.send(request, stream=True, follow_redirects=True)
    if not (reply.is_success or reply.status_code == 416):
        reply.close()
        reply.raise_for_status()
    return reply


def answer(request: Callable[[], Any], url: str, name: str, *, was_reached: bool = False) -> Any:
    """Make a request, and again while the server is busy. Having no network costs only one try."""
    from httpx2 import ReadError, RemoteProtocolError
    from huggingface_hub import constants

    if constants.HF_HUB_OFFLINE:
        raise UnavailableError("{name} cannot be downloaded: HF_HUB_OFFLINE is set.", name=name)

    def outcome(_: Job) -> Any:
        try:
            return request()
        except Exception as error:  # the client, its proxies and the hub each raise their own
            return error

    server = urlsplit(url).netloc
    patience = _STALL_SECONDS if server in _have_answered else ANSWER_SECONDS
    for pause in (0, *PAUSES):
        time.sleep(pause)
        # In a thread: the client's time-out leaves out the look-up, and restarts for each address.
        asking = Job(outcome)
        found: Any = asking.value if asking.finished(wait_seconds=patience) else TimeoutError()
        if not isinstance(found, Exception):
            _have_answered.add(server)
            return found
        if reply := getattr(found, "response", None):
            may_pass = reply.status_code in (408, 429) or reply.status_code >= 500
        else:
            may_pass = was_reached or isinstance(found, ReadError | RemoteProtocolError)
        if not may_pass:
            break
    raise failure(found, name, url) from found


def failure(error: Exception, name: str, url: str) -> UnavailableError:
    kind, host = UnavailableError, urlsplit(url).hostname
    if reply := getattr(error, "response", None):
        cause = say("{host} answered {status}", host=reply.url.host, status=reply.status_code)
        kind = RefusedError if reply.status_code in (401, 403) else kind
    elif isinstance(error, JSONDecodeError | UnicodeError | KeyError | TypeError):
        return something_else(name)
    else:
        why = str(error) or say("it does not answer")
        cause = say("{host} cannot be reached ({why})", host=host, why=why)
    return kind(say("{name} cannot be downloaded: {cause}.", name=name, cause=cause))


def something_else(name: str) -> UnavailableError:
    return UnavailableError(
        "{name} cannot be downloaded: a web page or something else came in its place. Does this "
        "network want you to sign in?",
        name=name,
    )
