"""Finding a study: shipped, saved in the data folder, or in any file."""

import re
from functools import cache
from pathlib import Path

from ..base import InputError, data_dir, listed, say
from ..files import Item, lock, may_see, serves_host, write_whole
from .file_format import DEFAULT_STUDY, STUDIES, parse, written
from .model import Study

MAX_BYTES = 1_000_000
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")

StudyChoice = str | Path | Study


@cache
def shipped() -> dict[str, Path]:
    files = sorted(STUDIES.glob("*.toml"), key=lambda f: (f.stem != DEFAULT_STUDY, f))
    return {path.stem: path for path in files}


@cache
def _shipped_study(name: str) -> Study:
    return _read(shipped()[name])


def _path(name: str) -> Path:
    return data_dir() / "studies" / f"{name}.toml"


def study_item(name: str) -> Item:
    return Item.described_in(_path(name), say("study"), name)


def saved_studies() -> dict[str, Path]:
    files = sorted((data_dir() / "studies").glob("*.toml"))
    return {path.stem: path for path in files if may_see(study_item(path.stem))}


def study_names() -> list[str]:
    return list(dict.fromkeys([*shipped(), *saved_studies()]))


def load_study(choice: StudyChoice | None = None) -> Study:
    """A shipped study is read once; a user's file on every call, as it may have been edited."""
    if isinstance(choice, Study):
        return choice
    if (name := DEFAULT_STUDY if choice is None else str(choice)) in shipped():
        return _shipped_study(name)
    if not (path := saved_studies().get(name)) and not serves_host():
        raise _no_study(name)
    return _read(path or Path(name).expanduser())


def _no_study(choice: object) -> InputError:
    return InputError(
        "There is no study called “{path}”. Give a TOML file, or one of: {names}.",
        path=choice,
        names=listed(study_names()),
    )


def _read(path: Path) -> Study:
    try:
        with path.open("rb") as file:
            return study_from_bytes(file.read(MAX_BYTES + 1), str(path))
    except OSError:
        raise _no_study(path) from None


def study_from_bytes(data: bytes, name: str) -> Study:
    if len(data) > MAX_BYTES:
        raise InputError("{name} is too large for a study file: the limit is 1 MB.", name=name)
    try:
        return parse(data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n"))
    except UnicodeDecodeError:
        raise InputError(
            "{name} is not in UTF-8, as TOML must be. Save it so.", name=name
        ) from None
    except InputError as error:
        raise InputError("In {name}, {error}", name=name, error=error) from None


def save_study(study: Study, *, replace: bool = False) -> None:
    """With `replace`, in place of the saved study of that name."""
    if not _NAME.fullmatch(study.name):
        raise InputError(
            "To be saved, `name` must be up to 60 lower-case letters, digits, - and _, such as "
            "“my-study”."
        )
    if study.name in shipped():
        raise InputError(
            "“{name}” is part of teenlens. Give your study another name.", name=study.name
        )
    with lock(path := _path(study.name)):
        if path.exists() and not replace:
            raise InputError(
                "There is already a study called “{name}”. Give this one another name.",
                name=study.name,
            )
        write_whole(path, written(study.tables).encode())


def delete_study(name: str) -> None:
    if path := saved_studies().get(name):
        path.unlink(missing_ok=True)
