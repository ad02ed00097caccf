"""Asking a web server, through the hub's client so that its proxy and certificates apply."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

from .errors import UnavailableError
from .jobs import Job

# Short, so that a machine with no network finds out in seconds.
ANSWER_SECONDS = 8
_STALL_SECONDS = 30


class BrokenConnectionError(UnavailableError):
    """A failure that another try may get past."""


def ask(url: str, headers: Mapping[str, str], what: str) -> Any:
    """The reply, with its body not yet read. The caller closes it."""
    from huggingface_hub import constants, get_session

    failed, host = f"{what} cannot be downloaded:", urlsplit(url).hostname
    if constants.HF_HUB_OFFLINE:
        raise UnavailableError(f"{failed} HF_HUB_OFFLINE is set.")

    def send(_: Job) -> Any:
        client = get_session()
        try:
            request = client.build_request("GET", url, headers=headers, timeout=_STALL_SECONDS)
            return client.send(request, stream=True, follow_redirects=True)
        except Exception as error:
            raise BrokenConnectionError(f"{failed} {host} cannot be reached ({error}).") from error

    # In a thread: the client's time-out leaves out the name look-up, and restarts for each address.
    asking = Job(send)
    if not asking.finished(wait_seconds=ANSWER_SECONDS) or asking.value is None:
        raise asking.error or BrokenConnectionError(f"{failed} {host} does not answer.")
    return asking.value


def body(reply: Any, what: str, *, raw: bool = False) -> Iterator[bytes]:
    """The bytes of a successful reply. `raw` leaves them compressed, if that is how they came."""
    failed = f"{what} cannot be downloaded:"
    if not reply.is_success:
        kind = BrokenConnectionError if reply.is_server_error else UnavailableError
        raise kind(f"{failed} {reply.url.host} answered {reply.status_code}.")
    try:
        yield from reply.iter_raw() if raw else reply.iter_bytes(1 << 18)
    except Exception as error:
        raise BrokenConnectionError(f"{failed} the connection broke off ({error}).") from error
