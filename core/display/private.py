"""Taking what is the host's out of a result or a message that a guest may otherwise see."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from ..base import Result, say, started_with, with_values
from ..files import Item, fingerprint

PRIVATE = say("(private)")
_ADDRESS_OR_PATH = re.compile(r"\w://|(?<![\w.)/])(~?/[^\s/]+/|[A-Za-z]:\\|\\\\\w)")


def system_prompt_item(text: str) -> Item:
    return Item(say("system prompt"), "", fingerprint(text))


def _unless_private(text: str) -> str:
    server = urlsplit(started_with().server).hostname
    names_server = server and server in re.findall(r"[\w.-]*\w", text)
    return PRIVATE if names_server or _ADDRESS_OR_PATH.search(text) else text


def _for_guest(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _for_guest(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_for_guest(each, key) for each in value]
    if not (value and isinstance(value, str)):
        return value
    if key == "server":
        return None
    if key == "instruction":
        return value if system_prompt_item(value).is_shared else PRIVATE
    return with_values(value, _unless_private)


def _row_for_guest(row: dict[str, Any]) -> dict[str, Any]:
    """A model may be named by its folder. Texts are left alone, as they may quote an address."""
    return row | {key: _for_guest(row[key]) for key in ("model", "audit") if key in row}


def for_guest(result: Result) -> Result:
    return replace(
        result,
        rows=list(map(_row_for_guest, result.rows)),
        summary=_for_guest(result.summary),
        provenance=_for_guest(result.provenance),
        finding=_for_guest(result.finding),
        notes=tuple(_for_guest(result.notes)),
    )
