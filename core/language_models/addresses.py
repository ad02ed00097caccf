"""A server's address. It is stored with a run, so it may hold no secret."""

from urllib.parse import parse_qs, urlsplit

import regex

from ..base import InputError

_ROUTE = regex.compile(r"(/chat)?/completions$|/embeddings$")
_HARMLESS_IN_A_QUERY = {"api-version"}  # Azure's


def checked_address(address: str) -> str:
    """As it was given, except that a bare host gets /v1."""
    try:
        parts = urlsplit(address.strip())
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or regex.search(r"[\s\p{C}]", address.strip()):
        raise InputError("A server's address looks like http://localhost:8080. Check yours.")
    query = parse_qs(parts.query, keep_blank_values=True)
    if "@" in parts.netloc or parts.fragment or query.keys() - _HARMLESS_IN_A_QUERY:
        raise InputError(
            "A server's address may not hold a password, nor any query but `api-version`. Give a "
            "key in TEENLENS_API_KEY, or with --header."
        )
    path = parts.path.rstrip("/") or "/v1"
    # The route stays where it is all of the path, which would otherwise read as a bare host.
    return parts._replace(netloc=parts.netloc.lower(), path=_ROUTE.sub("", path) or path).geturl()


def url_of(address: str, route: str) -> str:
    parts = urlsplit(checked_address(address))
    return parts._replace(path=f"{_ROUTE.sub('', parts.path)}/{route}").geturl()
