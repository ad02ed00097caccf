"""Which embeddings are ready, and which one a language uses unless it is told."""

import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ..base import Context, TeenlensError, UnavailableError, joined, say
from ..files import download_folder
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from .built_in import DEFAULTS, built_in
from .catalogue import built_in_resource, embedding_resources

# After each failure in a row, so that a computer with no network seldom waits for one.
_SECONDS_TO_WAIT = (0, 3_600, 86_400)


def ready_embeddings(language: str, study: StudyChoice = DEFAULT_STUDY) -> dict[str, str]:
    """Each with its language: the default first, and last those in one that the study lacks."""
    ready = [(entry.name, entry.language) for entry in embedding_resources() if entry.ready]
    foreign = {name: own for name, own in ready if own not in load_study(study).languages}
    return {name: own for name, own in ready if own == language} | foreign


def ready_in(language: str) -> list[str]:
    """The embeddings of that very language, the default first."""
    return [name for name, own in ready_embeddings(language).items() if own == language]


def default_embedding(language: str, context: Context) -> str:
    """The best built-in embedding that is ready; with none ready, the best that can be had."""
    defaults = DEFAULTS.get(language, ())
    ready = ready_in(language)
    names = _starters(language)
    if ready and (ready[0] in defaults or not defaults):
        if not ((best := missing_best(language, ready)) and is_due_again(best)):
            return ready[0]
        names = [best]
    failures, context = [], context.between(0, 1)
    for resource in filter(None, map(built_in_resource, names)):
        try:
            resource.fetch(context)
        except TeenlensError as error:
            failures.append(error.args[0])
            if context.may_download:
                _note_failure(resource.name)
        else:
            return resource.name
    if ready:
        return ready[0]
    cure = (
        say("Connect to the internet and try again")
        if defaults
        else say("Run `{command} fetch fasttext-{language}`", language=language)
    )
    raise UnavailableError(
        joined(
            [
                say("No embedding is ready for “{language}”.", language=language),
                *failures,
                say("{cure}, or add one with `{command} add`.", cure=cure),
            ]
        )
    )


def _failures(name: str) -> Path:
    """An empty file for each. They go when its download ends, or is removed."""
    return download_folder(name) / "failures"


def _note_failure(name: str) -> None:
    with suppress(OSError):
        _failures(name).mkdir(parents=True, exist_ok=True)
        (_failures(name) / str(time.time_ns())).touch()


def is_due_again(name: str) -> bool:
    """Whether a first download failed, and long enough ago to be tried again unasked."""
    times = sorted(path.stat().st_mtime for path in _failures(name).glob("*"))
    return bool(times) and abs(time.time() - times[-1]) >= _SECONDS_TO_WAIT[: len(times)][-1]


def _starters(language: str) -> list[str]:
    names = DEFAULTS.get(language, ())
    return [name for name in names if (model := built_in(name)) and model.is_starter]


def is_stand_in(name: str) -> bool:
    return any(name == names[-1] for names in DEFAULTS.values())


def missing_best(language: str, ready: Collection[str]) -> str | None:
    """The smallest download of the paper's model for a language, if no form of it is ready."""
    of_the_paper = DEFAULTS.get(language, ())[:-1]  # the last is the stand-in
    return None if not of_the_paper or set(of_the_paper) & set(ready) else of_the_paper[-1]
