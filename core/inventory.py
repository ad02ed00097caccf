"""Listing, getting and removing models."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .base import Context, Holds, InputError, Progress, Result, say, silent
from .coding import encoder_resource
from .corpora import PREFIX, corpus_resources
from .embeddings import built_in_resource, embedding_resources
from .embeddings import catalogue as embeddings
from .files import Resource
from .language_models import LANGUAGE_MODELS, language_model_resource
from .language_models.taught import taught_folders
from .people import lexicon_resource
from .published import authors_results

_COLUMNS = ("name", "kind", "language", "ready", "about")
_HOLDS = dict.fromkeys([*_COLUMNS, "removed"], Holds.PLAIN) | {"kind": Holds.NAME}


def _models() -> Iterator[Resource]:
    yield from embedding_resources()
    yield from map(language_model_resource, [*LANGUAGE_MODELS, *taught_folders()])
    yield from (listed() for listed in (encoder_resource, authors_results, lexicon_resource))


def resources() -> Iterator[Resource]:
    """A corpus that has a model's name is listed as `corpus:NAME`."""
    taken = set()
    for each in _models():
        taken.add(each.name)
        yield each
    for corpus in corpus_resources():
        yield replace(corpus, name=PREFIX + corpus.name) if corpus.name in taken else corpus


def _corpus_called(name: str) -> Resource | None:
    return next((r for r in corpus_resources() if r.name == name.removeprefix(PREFIX)), None)


def resource_called(name: str) -> Resource:
    named = [each for each in resources() if each.name == name]
    # An embedding of the user's may have the name of something that can be fetched.
    found = min(named, key=lambda each: each.terms is None, default=None)
    if found := found or built_in_resource(name) or _corpus_called(name):
        return found
    if "/" in name:
        return language_model_resource(name)
    raise InputError(
        "There is no model called “{name}”. Choose from: {known}; fasttext- and a language's code, "
        "such as fasttext-fr; or a language model's name on the hub, as OWNER/NAME.",
        name=name,
        known=", ".join(each.name for each in resources()),
    )


def _listed(found: Iterable[Resource], finding: str) -> Result:
    rows = [{column: getattr(each, column) for column in _COLUMNS} for each in found]
    return Result(rows, finding=finding, holds=_HOLDS)


def models() -> Result:
    """Every model and corpus that has a name, and whether it can be used without a download.

    A row has a `name`, its `kind` and `language`, whether it is `ready`, and a line `about` it.
    """
    found = list(resources())
    ready = sum(each.ready for each in found)
    return _listed(found, say("Ready to use: {ready} of {n} models.", ready=ready, n=len(found)))


def fetch(*names: str, progress: Progress = silent) -> Result:
    """Download or build models now, so that they work later with no network.

    The rows are as those of `models`.
    """
    context = Context(progress=progress)
    wanted = list(map(resource_called, names))
    for at, resource in enumerate(wanted):
        resource.fetch(context.between(at / len(names), (at + 1) / len(names)))
    fetched = (each for each in resources() if each.name in {r.name for r in wanted})
    return _listed(fetched, say("Ready to use: {names}.", names=", ".join(names)))


def remove(name: str) -> Result:
    """Delete a model or a corpus from this computer. The file that it came from is left alone.

    Where both have the name, the model goes; `corpus:NAME` always means the corpus. The summary has
    the name as `removed`.
    """
    # An embedding of the user's may have had the name first, and then goes last.
    named = [each for each in _models() if each.name == name][::-1]
    if "/" in name or name in taught_folders():
        named = [language_model_resource(name)]
    is_ours = any(each.delete is None for each in named)
    # A training that was stopped is in no list.
    is_gone = not is_ours and (
        any(each.delete() for each in named if each.delete) or embeddings.remove(name)
    )
    if not is_gone and (corpus := _corpus_called(name)) and corpus.delete:
        is_gone = corpus.delete()
    if is_ours and not is_gone:
        raise InputError("{name} is part of teenlens, and cannot be removed.", name=name)
    if not is_gone:
        raise InputError(
            "There is no model called “{name}” on this computer. See `{command} models`.", name=name
        )
    finding = say("Removed {name}.", name=name)
    return Result([], {"removed": name}, {}, finding, holds=_HOLDS)
