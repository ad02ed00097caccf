"""Adding an embedding of your own, or training one."""

import re
import shutil
from collections.abc import Callable
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..base import (
    Holds,
    InputError,
    Progress,
    Result,
    UnavailableError,
    joined,
    part_of,
    require_between,
    say,
    silent,
)
from ..files import hub
from ..language_models import LANGUAGE_MODELS, Headers, checked_address, name_server
from . import own, training
from .embedding import Embedding
from .encoders.models import Served
from .encoders.reading import LEAST_VOCABULARY, MOST_VOCABULARY, VOCABULARY, read_encoder
from .raw_vectors import RawVectors
from .readers import Workspace, read_source
from .readers.in_memory import read_array, read_gensim
from .study_words import study_words
from .training.settings import DIMENSIONS, MIN_COUNT, X_MAX, settings_for

_HUB_NAME = re.compile(r"[\w-]+/[\w.-]+(?<!\.txt|\.vec|\.bin|\.zip|\.bz2)(?<!\.gz|\.xz)", re.ASCII)


def add(
    path: Any,
    vectors: Any = None,
    *,
    name: str,
    language: str | None = None,
    member: str | None = None,
    server: str | None = None,
    headers: Headers = (),
    prefix: str = "",
    vocabulary: int = VOCABULARY,
    progress: Progress = silent,
) -> Result:
    """Import an embedding: a file, a folder, a model on the hub, or a gensim object.

    With `vectors`, an array, the first argument is the list of their words. `member` picks one file
    of an archive that holds several. With a `server`, it is the name of a model there. An encoder
    encodes `vocabulary` common words now, and any other text when it is asked for. A server's
    encoder gets the `prefix`, such as "query: ", before each text. `headers` go to the server
    alone, and are not stored: a later command takes them from TEENLENS_API_KEY_ variables. The one
    row has its `name`, `language`, `words` and `dimensions`.
    """
    require_between(say("The vocabulary"), vocabulary, LEAST_VOCABULARY, MOST_VOCABULARY)
    name_server(server, headers)
    if prefix and server is None:
        raise InputError("A prefix is for an encoder on a server. Give its address too (--server).")
    served = None if server is None else _served(path, server, vectors, member, prefix)
    on_disk = vectors is None and isinstance(path, str | PathLike)
    origin = str(path) if on_disk else say("a Python {name}", name=type(path).__name__)
    reading, indexing = part_of(progress, 0, 0.9), part_of(progress, 0.9, 1)

    def read(workspace: Workspace) -> RawVectors:
        if served:
            return read_encoder(served, language or "en", vocabulary, reading)
        if not on_disk:
            return read_gensim(path) if vectors is None else read_array(path, vectors)
        found = _located(origin, reading)
        is_on_hub = found != Path(origin).expanduser()
        return read_source(
            found,
            replace(workspace, progress=reading),
            member=member,
            language=language,
            encoder_name=origin if is_on_hub else found.resolve().name,
            vocabulary=vocabulary,
        )

    added, notes = _create(
        name, read, language, indexing, say("{origin} cannot be added", origin=origin)
    )
    return _result(say("Added"), name, added, notes, {}, {"source": origin})


def train(
    corpus: str | Path | training.Indexed,
    *,
    method: str,
    name: str,
    language: str | None = None,
    dimensions: int = DIMENSIONS,
    window: int | None = None,
    epochs: int | None = None,
    min_count: int = MIN_COUNT,
    x_max: float = X_MAX,
    keep_case: bool = False,
    seed: int = 0,
    threads: int | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Train GloVe or fastText on text. The same call again resumes a GloVe that was stopped.

    The row is as that of `add`. The summary also has `tokens`, and for GloVe `loss` and `losses`.
    """
    settings = settings_for(
        method,
        dimensions=dimensions,
        window=window,
        epochs=epochs,
        min_count=min_count,
        x_max=x_max,
        keep_case=keep_case,
        seed=seed,
        threads=threads,
    )
    report, kept = training.Report(), own.training_folder(name)

    def read(workspace: Workspace) -> RawVectors:
        return training.train(corpus, settings, kept, workspace, report, column)

    trained, notes = _create(
        name, read, language, progress, say("Training on {corpus} failed", corpus=corpus)
    )
    shutil.rmtree(kept, ignore_errors=True)
    measured: dict[str, Any] = {"tokens": report.tokens}
    if report.losses:
        measured |= {"loss": report.losses[-1], "losses": report.losses}
    made = {"source": str(corpus), "settings": asdict(settings)}
    return _result(say("Trained"), name, trained, [*notes, *report.notes], measured, made)


def _served(model: Any, server: str, vectors: Any, member: str | None, prefix: str) -> Served:
    if not (isinstance(model, str) and model.strip()) or vectors is not None or member:
        raise InputError("With a server, give the name of one of its models, and no file.")
    return Served(model.strip(), checked_address(server), prefix)


def _located(given: str, progress: Progress) -> Path:
    path = Path(given).expanduser()
    if given in LANGUAGE_MODELS and not path.exists():
        return hub.fetch_model(LANGUAGE_MODELS[given].repo, progress)
    if not given.strip():
        raise InputError("The path is empty. Give a file, a folder, or a model's name on the hub.")
    if path.parent.exists() or not _HUB_NAME.fullmatch(given):
        return path
    try:
        return hub.fetch_model(given, progress, as_encoder=True)
    except UnavailableError as error:
        raise InputError(
            "There is no file or folder at {given}. As a model, {error}", given=given, error=error
        ) from None


def _create(
    name: str,
    read: Callable[[Workspace], RawVectors],
    language: str | None,
    progress: Progress,
    failure: str,
) -> tuple[Embedding, list[str]]:
    try:
        return own.create(name, read, language, progress)
    except (OSError, MemoryError) as error:
        cause = str(error) or say("there is too little memory")
        message = joined([failure, cause], ": ") + "."
        raise InputError(message) from None


def _language_notes(name: str, embedding: Embedding) -> list[str]:
    wanted = study_words(embedding.language)
    if not wanted:
        return [
            say(
                "The study has no words in “{language}”, so {name} gives neighbours, and tests of "
                "your own groups. The rest needs a study file in that language.",
                language=embedding.language,
                name=name,
            )
        ]
    found = len(embedding.look_up(wanted, subwords=False).matches)
    if 2 * found < len(wanted):
        return [
            say(
                "{name} holds only {found} of the study's {n} “{language}” words. If it is in "
                "another language, remove it and add it with that language (--language).",
                name=name,
                found=found,
                n=len(wanted),
                language=embedding.language,
            )
        ]
    return []


def _result(
    verb: str,
    name: str,
    embedding: Embedding,
    notes: list[str],
    measured: dict[str, Any],
    made: dict[str, Any],
) -> Result:
    words, dimensions = embedding.unit.shape
    size = {"words": words, "dimensions": dimensions}
    return Result(
        [{"name": name, "language": embedding.language, **size}],
        size | measured,
        {**made, "fingerprint": embedding.fingerprint},
        say(
            "{verb} {name}: {words:,} words in {dimensions} dimensions.",
            verb=verb,
            name=name,
            words=words,
            dimensions=dimensions,
        ),
        (*notes, *embedding.caveats, *_language_notes(name, embedding)),
        holds={"name": Holds.PLAIN, "language": Holds.PLAIN},
    )
