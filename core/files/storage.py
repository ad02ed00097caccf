"""Writes that either finish or leave no trace, and a cache of JSON values."""

import errno
import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any, BinaryIO

import regex

from ..base import (
    InputError,
    TeenlensError,
    UnavailableError,
    cache_dir,
    data_dir,
    in_bytes,
    joined,
    say,
)

# For each kind of cached result.
MOST_CACHED_FILES, MOST_CACHED_BYTES = 1_000, 100_000_000
# An experiment's finished steps, which only the host can add to, and which took minutes each.
_KINDS_KEPT = ("what-if",)
# What a user may call an embedding or a corpus, and so its folder.
FOLDER_NAME = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,59}(?<!\.)")


def require_folder_name(name: str) -> None:
    if not FOLDER_NAME.fullmatch(name):
        raise InputError(
            "“{name}” cannot be a name. Use up to 60 letters, digits, dots, dashes and "
            "underscores, and start with a letter or digit.",
            name=name,
        )


def fingerprint(*parts: object) -> str:
    """A short digest of JSON values and bytes."""
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else json.dumps(part, sort_keys=True).encode()
        digest.update(hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


def lock(path: Path, *, wait: bool = True) -> AbstractContextManager:
    """The lock that every writer of `path` holds, across threads and processes."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(_lock_of(path), blocking=wait)


def _lock_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Fill a draft folder, which takes the name `path` only once it is whole. Hold `lock(path)`."""
    draft = draft_of(path)
    shutil.rmtree(draft, ignore_errors=True)
    _sweep(path.parent)
    draft.mkdir()
    try:
        yield draft
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _sweep(folder: Path) -> None:
    """Delete the drafts of writers that were killed: a living one holds its lock."""
    for draft in folder.glob(".*.draft"):
        with suppress(TimeoutError), lock(draft.with_name(draft.stem[1:]), wait=False):
            shutil.rmtree(draft, ignore_errors=True)


def hub_cache() -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE)


def _how_to_make_room(folder: Path) -> str:
    variables = {
        Path(gettempdir()): "TMPDIR",
        cache_dir(): "TEENLENS_HOME",
        data_dir(): "TEENLENS_HOME",
        hub_cache(): "HF_HUB_CACHE",
    }
    for each in (folder, *folder.parents):
        if each in variables:
            return say("Make room, or set {variable} to a larger disk.", variable=variables[each])
    return say("Make room there.")


def require_space(folder: Path, needed: float, what: str) -> None:
    existing = next(each for each in (folder, *folder.parents) if each.exists())
    if (free := shutil.disk_usage(existing).free) < needed:
        raise TeenlensError(
            "{what} needs about {needed} of disk space in {existing}, and {free} is free. {cure}",
            what=what,
            needed=in_bytes(needed),
            existing=existing,
            free=in_bytes(free),
            cure=_how_to_make_room(folder),
        )


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Explain a disk that fills up on the way, or cannot be written to."""
    try:
        yield
    except OSError as error:
        failure = say("Nothing more can be saved in {folder}: {error}.", folder=folder, error=error)
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        cure = _how_to_make_room(folder) if is_full else ""
        raise UnavailableError(joined(filter(None, [failure, cure]))) from error


@contextmanager
def removing(path: Path, name: str) -> Iterator[None]:
    """Hold `lock(path)`, but do not wait for a writer, which may take an hour."""
    try:
        with lock(path, wait=False):
            yield
    except TimeoutError:
        raise InputError(
            "{name} is being made just now. Stop that, then remove it.", name=name
        ) from None


def _set_aside(folder: Path) -> Path:
    """Windows renames no folder in which a file is open or mapped, so this fails or all can go."""
    shutil.rmtree(draft := draft_of(folder), ignore_errors=True)
    try:
        return folder.rename(draft)
    except PermissionError:
        raise InputError(
            "{folder} is in use or protected, so nothing was deleted. Close the dashboard and any "
            "other program that uses it, and try again.",
            folder=folder,
        ) from None


def require_unused(folder: Path) -> None:
    _set_aside(folder).rename(folder)


def delete_folder(path: Path) -> None:
    """Rename first, so that nobody sees half of the folder. Hold `lock(path)`."""
    if path.exists():
        shutil.rmtree(_set_aside(path))


@contextmanager
def on_disk(upload: BinaryIO) -> Iterator[Path]:
    """An uploaded file, for a while. Its name is the browser's, so only plain letters are kept."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / (re.sub(r"[^\w.-]", "_", upload.name).lstrip(".")[-100:] or "upload")
        with path.open("wb") as file:
            shutil.copyfileobj(upload, file)
        yield path


def write_whole(path: Path, data: bytes) -> None:
    """Hold `lock(path)`."""
    (draft := draft_of(path)).write_bytes(data)
    draft.replace(path)


def cached_json(kind: str, key: str, compute: Callable[[], Any]) -> Any:
    """The value stored under `key`; computed and stored if it is absent or damaged."""
    path = cache_dir() / kind / f"{key}.json"
    with lock(path):
        with suppress(OSError, ValueError, KeyError, TypeError):
            entry = json.loads(path.read_bytes())
            if entry["checksum"] == fingerprint(entry["value"]):
                path.touch()
                return entry["value"]
        value = compute()
        write_whole(path, json.dumps({"value": value, "checksum": fingerprint(value)}).encode())
    if kind not in _KINDS_KEPT:
        trim(path.parent)
    return value


def trim(folder: Path) -> None:
    """Keep a cache's folder within its limits, by deleting the files that were used longest ago."""
    with suppress(OSError):  # another process is trimming it too
        entries = [each for each in os.scandir(folder) if each.is_file() and each.name[0] != "."]
        entries.sort(key=lambda each: each.stat().st_mtime_ns, reverse=True)
        sizes = accumulate(each.stat().st_size for each in entries)
        for newer, (entry, size) in enumerate(zip(entries, sizes, strict=True)):
            if newer and (newer >= MOST_CACHED_FILES or size > MOST_CACHED_BYTES):
                with suppress(TimeoutError), lock(path := Path(entry.path), wait=False):
                    path.unlink()
                    with suppress(PermissionError):  # Windows deletes it itself
                        _lock_of(path).unlink(missing_ok=True)
