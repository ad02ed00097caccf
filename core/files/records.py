"""JSON, Parquet and Common Crawl's WET: one record at a time, as texts by field."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import Any, NamedTuple

from ..base import InputError, Progress, say
from .decoding import MAX_LINE_CHARACTERS
from .unpacking import File

PARQUET_START = b"PAR1\x15"
ROLE, SYSTEM, USER, ASSISTANT = "role", "system", "user", "assistant"
ROLES = {
    **dict.fromkeys(["system", "developer", "tool", "function"], SYSTEM),
    **dict.fromkeys(["user", "human"], USER),
    **dict.fromkeys(["assistant", "gpt", "model", "bot", "ai"], ASSISTANT),
}
# A comment, or a Markdown fence.
_ASIDE = re.compile(r"[ \t]*(?:#|//|```)")
JSON_START = re.compile(rf'(?:{_ASIDE.pattern}.*\n|\s)*+(?:\[\s*)?\{{\s*"[^"\n]*"\s*:')
WET_START = re.compile(r"WARC/1\.[01]\n")
_WET_FIELDS = {"WARC-Target-URI": "url", "WARC-Date": "date", "WARC-Record-ID": "id"}
# Half an emoji, which JSON can escape and UTF-8 cannot hold.
_SURROGATE, _ESCAPED_SURROGATE = re.compile("[\ud800-\udfff]"), re.compile(r"\\u[dD][89a-fA-F]")
_BATCH_ROWS = 64
_decode = json.JSONDecoder(strict=False).decode


class Record(NamedTuple):
    # As a spreadsheet would number it; and where it starts, in a file that has lines.
    number: int
    line: int
    # A nested one is named `outer.inner`.
    fields: dict[str, str]
    # Why it could not be read, if so.
    problem: str = ""


def cell_text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | dict):
        return "\n".join(map(cell_text, value.values() if isinstance(value, dict) else value))
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _flattened(values: dict[str, Any], outer: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{outer}{key}.")
        else:
            yield outer + key, value


def _turn(item: object) -> tuple[str, str] | None:
    """A role and its words, as OpenAI, Anthropic, Gemini or ShareGPT store them."""
    match item:
        case {"message": dict(message)}:
            return _turn(message)
        case {"role": str(role), **rest} | {"from": str(role), **rest} if role.lower() in ROLES:
            said = next(filter(None, map(rest.get, ("content", "value", "text", "parts"))), "")
            parts = said if isinstance(said, list) else [said]
            texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
            return ROLES[role.lower()], cell_text(list(filter(None, texts)))
    return None


def _records(number: int, values: dict[str, Any]) -> Iterator[Record]:
    """One, unless it holds a conversation: then one for each turn, after one that opens it."""
    fields: dict[str, str] = {}
    turns: list[tuple[str, str]] = []
    if set(map(type, values.values())) <= {str, int}:  # the usual case, made quick
        yield Record(number, number, {name: str(value) for name, value in values.items()})
        return
    for name, value in _flattened(values):
        if isinstance(value, list) and (own := list(filter(None, map(_turn, value)))):
            # A request repeats the conversation so far, of which only the last question is new.
            turns = [*(turns[-1:] if name.endswith("choices") else turns), *own]
        else:
            fields[name] = value if isinstance(value, str) else cell_text(value)
    if not turns:
        yield Record(number, number, fields)
        return
    if turns[-1][0] == USER and (reply := fields.pop("response", None)):
        turns = [turns[-1], (ASSISTANT, reply)]
    fields.pop(SYSTEM, None)
    for role, text in [(SYSTEM, ""), *turns]:
        yield Record(number, number, fields | {ROLE: role, "text": text})


def _parsed(text: str) -> object:
    try:
        value = _decode(text)
        if _ESCAPED_SURROGATE.search(text):
            return _decode(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except (ValueError, RecursionError):
        return None
    return value


def json_records(name: str, lines: Iterator[str]) -> Iterator[Record]:
    """pyarrow's reader would refuse a field whose type varies, and turn some texts into dates."""
    numbered = (
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.startswith("{") or not (line.isspace() or _ASIDE.match(line))
    )
    if not (first := next(numbered, None)):
        return
    if re.match(r"\s*(?:\[|\{\s*$)", first[1]):
        values = _whole_file(name, (line for _, line in chain([first], numbered)))
    else:
        values = ((number, _parsed(line)) for number, line in chain([first], numbered))
    for number, value in values:
        if isinstance(value, dict):
            yield from _records(number, value)
        else:
            yield Record(number, number, {}, say("it is not a whole JSON object"))


def _whole_file(name: str, lines: Iterable[str]) -> Iterable[tuple[int, object]]:
    """An array of objects or of texts, or one object over many lines."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line)) > MAX_LINE_CHARACTERS:
            raise InputError("{name} is too large as JSON. Save it as JSON Lines.", name=name)
    value = _parsed("".join(kept))
    items = value if isinstance(value, list) else [value]
    return enumerate(({"text": item} if isinstance(item, str) else item for item in items), 1)


def wet_records(lines: Iterable[str]) -> Iterator[Record]:
    """A record for each page."""
    numbered = enumerate(lines, 1)
    next(numbered)
    for number, first in numbered:
        rest = (line for _, line in numbered)
        headers = dict(h.strip().partition(": ")[::2] for h in [first, *takewhile(str.strip, rest)])
        text = "".join(takewhile(lambda line: not WET_START.match(line), rest))
        if headers.get("WARC-Type") == "conversion":
            fields = {ours: headers.get(theirs, "") for theirs, ours in _WET_FIELDS.items()}
            yield Record(number - 1, number - 1, fields | {"text": text})


def parquet_records(file: File, progress: Progress) -> Iterator[Record]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    # With a buffer, a row group is not read whole.
    options = {"buffer_size": 1 << 20, "pre_buffer": False, "page_checksum_verification": True}
    done = 0
    try:
        with file.unpacked() as (content, _), ParquetFile(content, **options) as source:
            for batch in source.iter_batches(_BATCH_ROWS, use_threads=False):
                for number, values in enumerate(batch.to_pylist(), done + 1):
                    yield from _records(number, values)
                done += batch.num_rows
                progress(say("Reading {name}", name=file.name), done / source.metadata.num_rows)
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(
            "{name} is cut short or damaged: {error}.", name=file.name, error=str(error).rstrip(".")
        ) from None
