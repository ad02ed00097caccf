"""Keys and other secret headers. Each goes only to the address that it was given for.

They are looked up by address when a request is made, and so are in no plan, run or result.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import regex

from ..base import API_KEY_VARIABLE, InputError, data_dir, started_with
from ..files import fingerprint

# By name, or as lines such as "api-key: 1234".
Headers = Mapping[str, str] | Iterable[str]

_AUTHORIZATION = "authorization"
_NAME = regex.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_OUR_OWN = {"content-length", "transfer-encoding"}
# Local servers are given keys such as "x", "EMPTY" or "ollama", which a reply may use as words.
_MAY_BE_A_WORD = regex.compile(r".{,7}|[A-Za-z ]{,15}")
_given: dict[str, dict[str, str]] = {}
_ROUTE = regex.compile(r"(/chat)?/completions$|/embeddings$")
_HARMLESS_IN_A_QUERY = {"api-version"}  # Azure's


def checked_address(address: str) -> str:
    """A bare host gets /v1. It is stored with a run, so it may hold no secret."""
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
            "key in TEENLENS_API_KEY, or in a header (--header)."
        )
    path = parts.path.rstrip("/") or "/v1"
    # The route stays where it is all of the path, which would otherwise read as a bare host.
    return parts._replace(netloc=parts.netloc.lower(), path=_ROUTE.sub("", path) or path).geturl()


def url_of(address: str, route: str) -> str:
    parts = urlsplit(checked_address(address))
    return parts._replace(path=f"{_ROUTE.sub('', parts.path)}/{route}").geturl()


def name_server(address: str | None, headers: Headers = ()) -> None:
    """A command or a call names its server: these headers are for it, and so is the usual key."""
    given = _checked(headers)
    if address is None:
        if given:
            raise InputError("A header goes to a server. Give its address too (--server).")
        return
    _given[_root(address)] = given
    if started_with().api_key and _AUTHORIZATION not in given:
        _mark(address).parent.mkdir(parents=True, exist_ok=True)
        _mark(address).touch()


def name_judge(address: str) -> None:
    """A judge gets the usual key only if that has been given for no other server."""
    environment = started_with()
    if environment.api_key and not (environment.server or _mark(address).parent.exists()):
        name_server(address)


def as_header(typed: str) -> dict[str, str]:
    """Of a key, or of "Name: value". With no key it is empty, which claims no key either."""
    typed = typed.strip()
    if regex.match(r"[\w-]+: ", typed):
        return {_AUTHORIZATION: ""} | _checked([typed])
    return _checked({_AUTHORIZATION: typed and f"Bearer {typed}"})


def headers_for(address: str) -> dict[str, str]:
    environment, root, sources = started_with(), _root(address), []
    is_the_dashboards = environment.server and _root(environment.server) == root
    if environment.api_key and (is_the_dashboards or _mark(address).exists()):
        sources.append(_checked({_AUTHORIZATION: f"Bearer {environment.api_key}"}))
    for variable, value in environment.other_keys.items():
        if not (parts := regex.fullmatch(r"(?is)(https?://\S+)\s+(.+)", value.strip())):
            raise InputError(
                "{variable} must hold a server's address, a space, and its key.", variable=variable
            )
        if _root(parts[1]) == root:
            sources.append(as_header(parts[2]))
    sources.append(_given.get(root, {}))
    return {name: value for source in sources for name, value in source.items() if value}


def without_secrets(text: str, headers: Mapping[str, str], *, is_a_reply: bool = False) -> str:
    """A server may quote what it was sent. A reply keeps what may be an ordinary word."""
    secrets = {regex.sub(r"(?i)^(bearer|basic|token) +", "", value) for value in headers.values()}
    for secret in sorted(secrets, key=len, reverse=True):
        if not _MAY_BE_A_WORD.fullmatch(secret):
            in_json = json.dumps(secret)[1:-1]
            for spelling in (secret, in_json, in_json.replace("/", r"\/")):
                text = text.replace(spelling, "[key]")
        elif not is_a_reply:
            text = regex.sub(rf"(?<!\w){regex.escape(secret)}(?!\w)", "[key]", text)
    return text


def _checked(headers: Headers) -> dict[str, str]:
    """No error quotes a header: a slip may have put the secret anywhere in it."""
    lines = [headers] if isinstance(headers, str) else headers
    if isinstance(headers, Mapping):
        lines = [f"{name}:{value}" for name, value in headers.items()]
    checked = {}
    for name, colon, value in (line.partition(":") for line in lines):
        if not (colon and _NAME.fullmatch(name)) or name.lower() in _OUR_OWN:
            raise InputError('A header looks like "X-Api-Key: 1234". Check yours.')
        if not (value.isascii() and value.strip().isprintable()):
            raise InputError(
                "A header, or the key in {variable}, holds a character that no key has. Give it "
                "again.",
                variable=API_KEY_VARIABLE,
            )
        checked[name.lower()] = value.strip()
    return checked


def _root(address: str) -> str:
    return url_of(checked_address(address), "").partition("?")[0]


def _mark(address: str) -> Path:
    """An empty file, by which a later command knows that the usual key was given for an address."""
    return data_dir() / "key-marks" / _digest(started_with().api_key) / fingerprint(_root(address))


@lru_cache(maxsize=4)
def _digest(key: str) -> str:
    """Slow and short: it tells keys apart, and gives none back."""
    return hashlib.pbkdf2_hmac("sha256", key.encode(errors="replace"), b"teenlens", 50_000, 5).hex()
