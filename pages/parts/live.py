"""The dashboard's slow work: started once for all visitors, and run away from their pages."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO, TypeVar

from core.audits import audited
from core.base import Context, Policy, Result, TeenlensError, say, started_with
from core.coding import Pairs, stored_corrections
from core.embeddings import add, default_embedding
from core.files import fingerprint, on_disk
from core.guard import in_classroom
from core.inventory import models, resource_called
from core.people import TraitOdds, trait_odds
from core.people.teaching import Completions
from core.published import Released
from core.report import Request, html_report
from core.reproduction import checked_claims, published_texts
from core.runtime import Job, Worker, stop
from core.stats import warm_up_umap
from core.words import MapWords, shipped_places, umap_places, until_umap, with_umap
from core.writing import (
    NextWords,
    Plan,
    Question,
    coded,
    ending_result,
    recoded,
    results_so_far,
    runs,
    scored_words,
)

from . import visitor

T = TypeVar("T")
# One that yields lets the page show each value as it comes.
Work = Callable[[Context], T | Iterator[T]]

_JOBS_KEPT = 64

# Politely, as it would otherwise take every core from the page that is showing its samples.
_language_model = Worker(say("language model"), niceness=10)
_map_maker = Worker(say("map maker"))
_jobs: dict[Hashable, Job] = {}
_jobs_lock = threading.Lock()


def _started(work: Work[T]) -> Job[T]:
    """With the permissions of the visitor who asks for it."""
    context = replace(visitor.context(), run_model=_language_model, run_map=_map_maker)

    def run(job: Job[T]) -> T | None:
        made = work(replace(context, progress=job.report))
        for value in made if isinstance(made, Iterator) else [made]:
            job.value = value
        return job.value

    return Job(run)


def shared(key: Hashable, work: Work[T], *, keep_value: bool = True) -> Job[T]:
    """A failed job stays, so that it is not tried again on every click, until `forget`."""
    with _jobs_lock:
        job = _jobs.pop(key, None)
        if job is None or (job.finished() and not job.error and not keep_value):
            job = _started(work)
        _jobs[key] = job
        for old in [old for old, each in _jobs.items() if each.finished()][:-_JOBS_KEPT]:
            del _jobs[old]
        return job


def forget(job: Job) -> None:
    with _jobs_lock:
        for key in [key for key, each in _jobs.items() if each is job]:
            del _jobs[key]


def afresh(key: Hashable, work: Work[T]) -> Job[T]:
    """The job that is running under `key`; else a new one, however the last one ended."""
    if (last := _jobs.get(key)) and last.finished():
        forget(last)
    return shared(key, work)


def job_under(key: Hashable) -> Job | None:
    return _jobs.get(key)


def first_use(language: str) -> Job[str]:
    def work(context: Context) -> str:
        may_download = context.may_download or started_with().is_public
        return default_embedding(language, replace(context, may_download=may_download))

    return shared(("first use", language), work, keep_value=False)


def download(name: str) -> None:
    """One job for each model, so that a reloaded page finds it. Asking again tries again."""
    afresh(("fetch", name), lambda context: resource_called(name).fetch(context))


def download_of(name: str) -> Job | None:
    return _jobs.get(("fetch", name))


def start_import(source: str | BinaryIO, **options: Any) -> Job[Result]:
    """Add a path, or an uploaded file."""

    def work(context: Context) -> Result:
        with nullcontext(source) if isinstance(source, str) else on_disk(source) as path:
            return add(path, **options, progress=context.progress)

    return afresh("import", work)


def latest_import() -> Job[Result] | None:
    return _jobs.get("import")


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
    return _started(partial(results_so_far, asked, saved=False, watched=True))


def shared_try(asked: Plan) -> Job[Result]:
    """For a view that every visitor asks for alike. It is cached, and not saved."""
    return shared(("try", asked), partial(results_so_far, asked, saved=False, watched=True))


def start_run(asked: Plan) -> Job[Result]:
    """Visitors who ask for the same run share it, and it goes on when they leave."""
    if (last := _jobs.get(asked)) and (last.finished() or last.cancelled):
        forget(last)
    return shared(asked, partial(results_so_far, asked, saved=True, watched=True))


def running_runs() -> list[Job[Result]]:
    return [job for key, job in list(_jobs.items()) if isinstance(key, Plan) and not job.finished()]


def start_audit(asked: Plan) -> Job[Result]:
    """It goes on when its host leaves."""
    return afresh(("audit", asked), partial(audited, asked))


def running_audits() -> list[Job[Result]]:
    keyed = ((key, job) for key, job in list(_jobs.items()) if isinstance(key, tuple))
    return [job for key, job in keyed if key[0] == "audit" and not job.finished()]


def requests_waiting() -> int:
    return _language_model.calls_waiting


def coding(pairs: Pairs, notes: list[str]) -> Job[Result]:
    return _started(partial(coded, pairs, notes))


def recoding(run: int) -> Job[Result]:
    return afresh(("recode", run), partial(recoded, run))


def next_words(asked: Question) -> Job[NextWords]:
    return shared(("next", asked), partial(scored_words, asked))


def ending(asked: Question, words: str) -> Job[Result]:
    return shared(("ending", asked, words), partial(ending_result, asked, words))


def traits(asked: Question) -> Job[TraitOdds]:
    return shared(("traits", asked), partial(trait_odds, asked))


def reproduction(released: Released | None) -> Job[Result]:
    """Done again whenever there is more on this computer to compute it from."""
    at_hand = fingerprint(models().rows, runs().rows, repr(stored_corrections()))
    work = partial(checked_claims, released.folder if released else None, None)
    return shared(("reproduce", released, at_hand), work)


def authors_texts(released: Released, model: str) -> Job[Result]:
    return shared(("published", released, model), partial(published_texts, released, model))


def class_codes(workshop: str, texts: Completions) -> Job[Result]:
    return shared((workshop, texts), texts.coded)


def forget_workshop(workshop: str) -> None:
    """Its pupils' texts go from memory too."""
    for key, job in list(_jobs.items()):
        if isinstance(key, tuple) and key[0] == workshop:
            job.cancel()
            forget(job)


def report(key: Hashable, asked: Request, policy: Policy) -> Job[str]:
    return afresh(key, lambda context: html_report(asked, replace(context, policy=policy)))


def warm_up() -> None:
    """Have UMAP compiled before anyone asks for a map, and a classroom's coder loaded."""
    with suppress(TeenlensError):  # the first real map reports it
        _map_maker(warm_up_umap)
        if in_classroom():  # the class's own sentences cannot be coded ahead
            coded([("", "A class")], [], Context(may_download=False, run_model=_language_model))


def shut_down() -> None:
    stop(_language_model, _map_maker)
