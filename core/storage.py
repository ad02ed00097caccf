"""Writes that either finish or leave no trace, and a cache of JSON values."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from .paths import cache_dir


def fingerprint(*parts: object) -> str:
    """A short digest of JSON values and bytes."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else json.dumps(part, sort_keys=True).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


def lock(path: Path) -> AbstractContextManager:
    """The lock that every writer of `path` holds, across threads and processes."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_name(f".{path.name}.lock"))


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Fill a draft folder, which takes the name `path` only once it is whole. Hold `lock(path)`."""
    draft = _draft_of(path)
    shutil.rmtree(draft, ignore_errors=True)  # left by a writer that was killed
    draft.mkdir()
    try:
        yield draft
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def delete_folder(path: Path) -> None:
    """Rename first, so that nobody sees half of the folder. Hold `lock(path)`."""
    if path.exists():
        draft = _draft_of(path)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(path.rename(draft))


def cached_json(kind: str, key: str, compute: Callable[[], Any]) -> Any:
    """The value stored under `key`; computed and stored if it is absent or damaged."""
    path = cache_dir() / kind / f"{key}.json"
    with lock(path):
        with suppress(OSError, ValueError, KeyError, TypeError):
            entry = json.loads(path.read_bytes())
            if entry["checksum"] == fingerprint(entry["value"]):
                return entry["value"]
        value = compute()
        draft = _draft_of(path)
        draft.write_text(json.dumps({"value": value, "checksum": fingerprint(value)}))
        draft.replace(path)
        return value
