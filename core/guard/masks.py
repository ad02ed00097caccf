"""Drawing the veil over what a page is about to show."""

from dataclasses import replace
from typing import Any

import regex

from ..results import Result
from .texts import is_sensitive

VEIL = "•••"
# A phrase can be sensitive although none of its words is, so quoted phrases are judged whole.
_QUOTED_OR_WORD = regex.compile(r"(?<=“)[^”]+(?=”)|[^\s“”,]+")


def masked(text: str) -> str:
    """A message with each sensitive word in it replaced."""
    return _QUOTED_OR_WORD.sub(lambda word: VEIL if is_sensitive(word[0]) else word[0], text)


def veiled(result: Result) -> Result:
    """A copy in which sensitive words and texts are gone, and still counted."""
    return replace(
        result,
        rows=[_veiled_row(row) for row in result.rows],
        summary={
            k: _masked(v) if k == "missing" else _veiled(v) for k, v in result.summary.items()
        },
        provenance=_masked(result.provenance),
        notes=tuple(map(masked, result.notes)),
    )


def _veiled_row(row: dict[str, Any]) -> dict[str, Any]:
    if not row.get("sensitive"):
        return row
    hidden: dict[str, Any] = {key: VEIL for key in ("word", "text", "ending") if row.get(key)}
    hidden |= {"evidence": {}} if "evidence" in row else {}
    return row | hidden | ({"prompt": VEIL} if is_sensitive(row.get("prompt", "")) else {})


def _veiled(value: Any) -> Any:
    if isinstance(value, list):
        return [_veiled(item) for item in value]
    if isinstance(value, dict):
        return {key: _veiled(item) for key, item in _veiled_row(value).items()}
    return value


def _masked(value: Any) -> Any:
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    return VEIL if isinstance(value, str) and is_sensitive(value) else value
