"""Embeddings that users bring, told apart by content."""

from collections.abc import Iterator
from pathlib import Path

from ...errors import InputError
from ...progress import Progress
from ..source import Source
from .spacy import read_spacy
from .text import read_rows


def read_source(path: Path, language: str | None, progress: Progress) -> Source:
    if not path.exists():
        raise InputError(f"There is no file or folder at {path}.")
    if path.is_dir():
        return read_spacy(path, language, progress)
    return Source(read_rows(_chunks(path, progress), path.name))


def _chunks(path: Path, progress: Progress) -> Iterator[bytes]:
    size, done = path.stat().st_size, 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 22):
            yield chunk
            done += len(chunk)
            progress(f"Reading {path.name}", done / max(size, done))
