"""Finding a study: shipped, saved in the data folder, or in any file."""

import re
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..i18n import say
from ..paths import ASSETS, data_dir
from ..storage import lock, write_whole
from ..text import listed
from .file_format import parse, written
from .model import Study

DEFAULT_STUDY = "teenagers"
MAX_BYTES = 1_000_000
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")

StudyChoice = str | Path | Study


@cache
def shipped() -> dict[str, Study]:
    files = sorted((ASSETS / "studies").glob("*.toml"), key=lambda f: (f.stem != DEFAULT_STUDY, f))
    return {path.stem: _read(path) for path in files}


def saved() -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_dir() / "studies").glob("*.toml"))}


def names() -> list[str]:
    return list(dict.fromkeys([*shipped(), *saved()]))


def load_study(choice: StudyChoice = DEFAULT_STUDY) -> Study:
    """A shipped study is read once; a user's file on every call, as it may have been edited."""
    if isinstance(choice, Study):
        return choice
    return shipped().get(str(choice)) or _read(saved().get(str(choice), Path(choice).expanduser()))


def _read(path: Path) -> Study:
    try:
        with path.open("rb") as file:
            return from_bytes(file.read(MAX_BYTES + 1), str(path))
    except OSError:
        raise InputError(
            say(
                "There is no study called “{path}”. Give a TOML file, or one of: {names}.",
                path=path,
                names=listed(names()),
            )
        ) from None


def from_bytes(data: bytes, name: str) -> Study:
    if len(data) > MAX_BYTES:
        raise InputError(say("{name} is too large for a study file: the limit is 1 MB.", name=name))
    try:
        return parse(data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError:
        raise InputError(
            say("{name} is not in UTF-8, as TOML must be. Save it so.", name=name)
        ) from None
    except InputError as error:
        raise InputError(say("In {name}, {error}", name=name, error=error)) from None


def save(study: Study) -> None:
    if not _NAME.fullmatch(study.name):
        raise InputError(
            say(
                "To be saved, `name` must be up to 60 lower-case letters, digits, - and _, such "
                "as “my-study”."
            )
        )
    if study.name in shipped():
        raise InputError(
            say("“{name}” is part of teenlens. Give your study another name.", name=study.name)
        )
    with lock(path := data_dir() / "studies" / f"{study.name}.toml"):
        write_whole(path, written(study.tables).encode())


def delete(name: str) -> None:
    if path := saved().get(name):
        path.unlink(missing_ok=True)
