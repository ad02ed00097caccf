"""A file's bytes as text. Whatever reads a user's text gets it from here."""

import io
from collections.abc import Iterator

from ..base import InputError, Progress, say, silent
from .unpacking import DAMAGE, File, TableFile, loaded

MAX_LINE_CHARACTERS = 100_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
_CHARACTERS_A_REPORT = 1 << 20
# These can pass for text, or for a workbook.
_FORMATS = {
    "pdf": "PDF", "rtf": "RTF", "xml": "XML", "doc": "Word 97", "odt": "OpenDocument",
    "pptx": "PowerPoint", "epub": "EPUB", "warc": "WARC",
}  # fmt: skip
_STARTS = {b"%PDF-": "pdf", b"{\\rtf": "rtf", b"<?xml": "xml"}


def require_readable(file: File, head: bytes) -> None:
    kind = next((kind for start, kind in _STARTS.items() if head.startswith(start)), file.suffix)
    if kind in _FORMATS and b"<html" not in head[:1000]:
        raise InputError(
            "{name} is in the format {format}, which teenlens does not read. Save its text as "
            "plain text, CSV or DOCX.",
            name=file.name,
            format=_FORMATS[kind],
        )


def lines_of(file: File, head: bytes, progress: Progress = silent) -> Iterator[str]:
    """Each with its end, as "\\n". `head` is the file's own, which its reader has looked at."""
    from chardet import detect

    # A terminal's colour codes are text too.
    sample = head.replace(b"\x1b", b" ")
    encoding = detect(sample, include_encodings=_ENCODINGS, max_bytes=len(head) + 1)["encoding"]
    if not encoding:
        raise InputError(
            "{name} is not text or a table. Convert it, or leave it out.", name=file.name
        )
    number = unreported = 0
    try:
        with file.unpacked() as (content, share_read):
            text = io.TextIOWrapper(content, encoding, "replace")
            text._CHUNK_SIZE = _CHARACTERS_A_REPORT  # type: ignore[attr-defined]
            while line := text.readline(MAX_LINE_CHARACTERS):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise InputError(
                        "{name} has a line of over {most:,} characters. Put each document on a "
                        "line of its own.",
                        name=file.name,
                        most=MAX_LINE_CHARACTERS,
                    )
                if (unreported := unreported - len(line)) < 0:
                    progress(say("Reading {name}", name=file.name), share_read())
                    unreported = _CHARACTERS_A_REPORT
                number += 1
                yield line.removeprefix("\ufeff")  # files that were joined each bring one
    except DAMAGE as error:
        raise InputError(
            "{name} is cut short or damaged, after line {line:,} ({error}).",
            name=file.name,
            line=number,
            error=str(error).rstrip("."),
        ) from None


def read_text(source: TableFile, max_bytes: int) -> str:
    """All of a small file of plain text."""
    file = loaded(source, max_bytes)
    require_readable(file, head := file.head())
    return "".join(lines_of(file, head))
