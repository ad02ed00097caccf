"""The dashboard's slow work: started once for all visitors, and run away from their pages."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from core.base import Context, InputError, Result, TeenlensError, say, started_with
from core.coding import Pairs, coded, encoder_resource
from core.embeddings import default_embedding
from core.files import serving
from core.guard import in_classroom
from core.inventory import resource_called
from core.language_models import local_folder
from core.runtime import Job, Worker
from core.stats import warm_up_umap
from core.words import MapWords, shipped_places, umap_places, until_umap, with_umap
from core.writing import (
    Plan,
    Question,
    results_so_far,
)

from . import visitor

T = TypeVar("T")
# One that yields lets the page show each value as it comes.
Work = Callable[[Context], T | Iterator[T]]

_JOBS_KEPT = 64
_JOBS_A_GUEST = 4
_MOST_TEXTS_FOR_A_GUEST, _MOST_CHARACTERS_FOR_A_GUEST = 2_000, 500_000

# Politely, as it would otherwise take every core from the page that is showing its samples.
_language_model = Worker(say("language model"), niceness=10)
_map_maker = Worker(say("map maker"))
# By whether it is the host's, and its key: a guest never gets what was made with the host's things.
_jobs: dict[tuple[bool, Hashable], Job] = {}
# For each of the guests' jobs, the sessions that wait for it, the latest job last.
_waiting: dict[Job, set[str]] = {}
_lock = threading.RLock()
_try = partial(results_so_far, saved=False, watched=True)


def _wait_for(job: Job) -> None:
    """A guest waits for only so many jobs. One that nobody waits for stops."""
    with _lock:
        _waiting[job] = _waiting.pop(job, set()) | {visitor.session()}
        for ended in [each for each in _waiting if each.finished()]:
            del _waiting[ended]
        own = [sessions for sessions in _waiting.values() if visitor.session() in sessions]
        for sessions in own[:-_JOBS_A_GUEST]:
            sessions.remove(visitor.session())


def _is_awaited(job: Job) -> bool:
    with _lock:
        return any(map(visitor.is_still_here, _waiting.get(job, ())))


def _started(work: Work[T], *, outlives_guests: bool = False) -> Job[T]:
    """With the permissions of the visitor who asks for it."""
    context = replace(visitor.context(), run_map=_map_maker)
    goes_on = context.policy.is_host or outlives_guests

    def run(job: Job[T]) -> T | None:
        def report(step: str, share: float) -> None:
            if not (goes_on or _is_awaited(job)):
                job.error = TeenlensError("This was stopped, as nobody was waiting for it.")
                job.cancel()
            job.report(step, share)

        def run_model(function: Callable[..., Any], /, *arguments: Any) -> Any:
            report(job.step, job.share)
            return _language_model(function, *arguments)

        with serving(host=context.policy.is_host):
            made = work(replace(context, progress=report, run_model=run_model))
            for value in made if isinstance(made, Iterator) else [made]:
                job.value = value
        return job.value

    with _lock:
        job = Job(run)
        if not goes_on:
            _wait_for(job)
    return job


def shared(
    key: Hashable, work: Work[T], *, keep_value: bool = True, outlives_guests: bool = False
) -> Job[T]:
    """A failed job stays, so that it is not tried again on every click, until `forget`."""
    with _lock:
        job = _jobs.pop((visitor.is_host(), key), None)
        if job is None or job.cancelled or (job.finished() and not (job.error or keep_value)):
            job = _started(work, outlives_guests=outlives_guests)
        elif job in _waiting:
            _wait_for(job)
        _jobs[visitor.is_host(), key] = job
        for old in [old for old, each in _jobs.items() if each.finished()][:-_JOBS_KEPT]:
            del _jobs[old]
        return job


def forget(job: Job) -> None:
    with _lock:
        for key in [key for key, each in _jobs.items() if each is job]:
            del _jobs[key]


def job_under(key: Hashable) -> Job | None:
    return _jobs.get((visitor.is_host(), key))


def afresh(key: Hashable, work: Work[T]) -> Job[T]:
    """The job that is running under `key`; else a new one, however the last one ended."""
    if (last := job_under(key)) and last.finished():
        forget(last)
    return shared(key, work)


def _of_kind(kind: str) -> list[Job]:
    """The host sees everyone's, and a guest only guests'."""
    return [
        job
        for (is_hosts, key), job in list(_jobs.items())
        if isinstance(key, tuple) and key[0] == kind
        if visitor.is_host() or not is_hosts
    ]


def running(kind: str) -> list[Job]:
    return [job for job in _of_kind(kind) if not job.finished()]


def failures(kind: str) -> list[tuple[Job, TeenlensError]]:
    return [(job, job.error) for job in _of_kind(kind) if job.error and not job.cancelled]


def first_use(language: str) -> Job[str]:
    def work(context: Context) -> str:
        may_download = context.may_download or started_with().is_public
        return default_embedding(language, replace(context, may_download=may_download))

    return shared(("first use", language), work, keep_value=False, outlives_guests=True)


def download(name: str) -> None:
    """One job for each model, so that a reloaded page finds it. Asking again tries again."""
    afresh(("fetch", name), lambda context: resource_called(name).fetch(context))


def download_of(name: str) -> Job | None:
    return job_under(("fetch", name))


def in_umap(words: MapWords, mapped: Result) -> tuple[Result, Job | None]:
    """The map in UMAP if that is ready; else a sketch, with the job that is not done or failed."""
    if not words.suit_umap:
        return mapped, None
    if (places := shipped_places(words)) is not None:
        return with_umap(mapped, places), None
    job = shared(words, partial(umap_places, words))
    # A warm worker is about as quick as drawing the map twice.
    is_done = job.finished(wait_seconds=2 if _map_maker.has_answered else 0.05)
    if is_done and job.value is not None:
        return with_umap(mapped, job.value), None
    return until_umap(words, mapped), job


def continuations(asked: Plan) -> Job[Result]:
    """One visitor's try, which is not saved."""
    return _started(partial(_try, asked))


def answer(work: Callable[..., T | Iterator[T]], asked: Question | Plan, *more: str) -> Job[T]:
    """Once for all visitors, until the model's files or the coder changes."""
    folder = None if asked.source.server else local_folder(str(asked.source.model))
    files = sorted(folder.iterdir()) if folder else []
    version = (encoder_resource().ready, *(file.lstat().st_mtime_ns for file in files))
    return shared((work, asked, more, version), partial(work, asked, *more))


def shared_try(asked: Plan) -> Job[Result]:
    """For a view that every visitor asks for alike. It is cached, and not saved."""
    return answer(_try, asked)


def requests_waiting() -> int:
    return _language_model.calls_waiting


def coding(pairs: Pairs, notes: list[str]) -> Job[Result]:
    characters = sum(len(prompt) + len(text) for prompt, text in pairs)
    is_large = len(pairs) > _MOST_TEXTS_FOR_A_GUEST or characters > _MOST_CHARACTERS_FOR_A_GUEST
    if is_large and not visitor.is_host():
        raise InputError(
            "A guest can code up to {texts:,} texts and {characters:,} characters at a time. Use "
            "fewer, or run teenlens on your own computer.",
            texts=_MOST_TEXTS_FOR_A_GUEST,
            characters=_MOST_CHARACTERS_FOR_A_GUEST,
        )
    return _started(partial(coded, pairs, notes))


def forget_workshop(workshop: str) -> None:
    """Its pupils' texts go from memory too."""
    for (_is_hosts, key), job in list(_jobs.items()):
        if isinstance(key, tuple) and key[0] == workshop:
            job.cancel()
            forget(job)


def warm_up() -> None:
    """Have UMAP compiled before anyone asks for a map, and a classroom's coder loaded."""
    with suppress(TeenlensError):  # the first real map reports it
        _map_maker(warm_up_umap)
        if in_classroom():  # the class's own sentences cannot be coded ahead
            coded([("", "A class")], [], Context(may_download=False, run_model=_language_model))


def shut_down() -> None:
    _language_model.stop()
    _map_maker.stop()
