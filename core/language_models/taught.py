"""Taught models on disk: a small adapter, and the name of the model that it goes on top of."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import regex

from ..base import InputError, TeenlensError, data_dir
from ..files import (
    damaged,
    delete_folder,
    fingerprint,
    lock,
    new_folder,
    removing,
    saving_in,
    serves_host,
)

FORMAT = 1
WEIGHTS, SETTINGS, _RECORD = "adapter_model.safetensors", "adapter_config.json", "taught.json"
NAME = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,59}")


class Sentence(NamedTuple):
    # It is only read, and the ending is learned. It may be empty.
    prompt: str
    ending: str


@dataclass(frozen=True)
class Taught:
    base: str
    language: str
    sentences: int
    seed: int

    def write(self, folder: Path) -> None:
        """Last, as it makes a folder with an adapter into a model."""
        own = asdict(self)
        record = {"format_version": FORMAT, **own, "checksum": _checksum(folder, own)}
        (folder / _RECORD).write_text(json.dumps(record, indent=2), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Taught":
        try:
            record = json.loads((folder / _RECORD).read_bytes())
            if record.pop("format_version") > FORMAT:
                raise TeenlensError(
                    "{path} was written by a newer teenlens. Upgrade this one.", path=folder
                )
            if record.pop("checksum") == _checksum(folder, record):
                return cls(**record)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise damaged(folder) from error
        raise damaged(folder)


def _checksum(folder: Path, record: dict) -> str:
    settings = json.loads((folder / SETTINGS).read_bytes())
    return fingerprint(record, settings, (folder / WEIGHTS).read_bytes())


def is_taught(folder: Path) -> bool:
    return (folder / _RECORD).is_file()


def taught_home() -> Path:
    return data_dir() / "taught"


def taught_folders() -> dict[str, Path]:
    """By name. They are the host's alone, as a model can repeat what it was taught."""
    folders = sorted(taught_home().glob("*")) if serves_host() else []
    return {folder.name: folder for folder in folders if NAME.fullmatch(folder.name)}


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For a model that is being taught. If we are killed, it goes with other writers' drafts."""
    with saving_in(home := taught_home()):
        home.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".draft", ".", home) as draft:
            try:
                with lock(home / Path(draft).stem[1:]):
                    yield Path(draft)
            finally:
                Path(draft).with_suffix(".lock").unlink(missing_ok=True)


def require_unused_name(name: str) -> None:
    if (taught_home() / name).exists():
        raise InputError(
            "There is already a model called “{name}”. Choose another name, or `{command} remove "
            "{name}` first.",
            name=name,
        )


def remove_taught(name: str) -> bool:
    with removing(path := taught_home() / name, name):
        delete_folder(path)
    return True


def keep(scratch: Path, name: str) -> None:
    with lock(path := taught_home() / name):
        require_unused_name(name)
        with new_folder(path) as draft:
            shutil.copytree(scratch, draft, dirs_exist_ok=True)
