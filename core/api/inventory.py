"""Listing, getting, adding and removing models."""

from collections.abc import Collection
from pathlib import Path

from .. import __version__, hub
from ..embeddings import catalogue as embeddings
from ..errors import InputError, UnavailableError
from ..generation import catalogue as generators
from ..paths import COMMAND
from ..progress import Progress, silent
from ..results import Result
from ..study import load_study

CATALOGUE = embeddings.Catalogue(lambda language: load_study().instrument(language).all_words())
_PROVENANCE = {"teenlens": __version__}


def models() -> Result:
    """Every model that has a name, and whether it can be used without a download."""
    found = [(e.name, "embedding", e.language, e.ready, e.description) for e in CATALOGUE.entries()]
    for name, model in generators.LANGUAGE_MODELS.items():
        found.append(
            (name, "language model", model.language, generators.is_ready(name), model.description)
        )
    columns = ("name", "kind", "language", "ready", "about")
    rows = [dict(zip(columns, values, strict=True)) for values in found]
    ready = sum(bool(row["ready"]) for row in rows)
    return Result(rows, {}, dict(_PROVENANCE), f"Ready to use: {ready} of {len(rows)} models.")


def ready_embeddings(language: str) -> list[str]:
    """The best built-in one first, then the other built-in ones, then the user's own."""
    return [e.name for e in CATALOGUE.entries() if e.ready and e.language == language]


def _starters(language: str) -> list[str]:
    return [name for name, s in embeddings.STARTERS.items() if s.language == language]


def default_embedding(language: str, progress: Progress = silent) -> str:
    """The best built-in embedding that is ready; with none ready, the best that can be had."""
    starters = _starters(language)
    ready = ready_embeddings(language)
    if ready and (ready[0] in starters or not starters):
        return ready[0]
    failures = []
    for name in starters:
        try:
            CATALOGUE.open(name, progress)
        except UnavailableError as error:
            failures.append(str(error))
        else:
            return name
    if ready:
        return ready[0]
    cure = "Connect to the internet and try again, or add" if starters else "Add"
    raise UnavailableError(
        " ".join(
            [
                f"No embedding is ready for “{language}”.",
                *failures,
                f"{cure} one with `{COMMAND} add`.",
            ]
        )
    )


def missing_best(language: str, ready: Collection[str]) -> str | None:
    """The best built-in embedding of a language, if it is not among those that are ready."""
    names = _starters(language)
    return names[0] if names and names[0] not in ready else None


def language_models(language: str) -> dict[str, bool]:
    """Whether each is ready; the default comes first."""
    known = generators.LANGUAGE_MODELS.items()
    return {name: generators.is_ready(name) for name, model in known if model.language == language}


def fetch(*names: str, progress: Progress = silent) -> Result:
    """Download or build models now, so that they work later with no network."""
    known = [row["name"] for row in models().rows]
    for name in names:
        if name not in known:
            raise InputError(f"There is no model called “{name}”. Choose from: {', '.join(known)}.")
    for name in names:
        if name in generators.LANGUAGE_MODELS:
            generators.model_folder(name, progress)
        else:
            CATALOGUE.open(name, progress)
    rows = [row for row in models().rows if row["name"] in names]
    return Result(rows, {}, dict(_PROVENANCE), f"Ready to use: {', '.join(names)}.")


def add(
    path: str | Path, *, name: str, language: str | None = None, progress: Progress = silent
) -> Result:
    """Import GloVe text, a `.vec` file or a spaCy model's folder as an embedding of your own."""
    if name in generators.LANGUAGE_MODELS:
        raise InputError(f"“{name}” is reserved for a language model. Choose another name.")
    try:
        added, notes = embeddings.add(
            Path(path).expanduser(), name, language, _best_covered, progress
        )
    except OSError as error:
        raise InputError(f"{path} cannot be added: {error}.") from None
    words, dimensions = added.unit.shape
    summary = {"words": words, "dimensions": dimensions}
    return Result(
        [{"name": name, "language": added.language, **summary}],
        summary,
        {**_PROVENANCE, "source": str(path), "fingerprint": added.fingerprint},
        f"Added {name}: {words:,} words in {dimensions} dimensions.",
        (*notes, *added.caveats),
    )


def _best_covered(words: Collection[str]) -> str:
    """The study's language of which a vocabulary holds the most words; on a tie, the first."""
    languages = load_study().languages
    return max(languages, key=lambda code: sum(w in words for w in languages[code].all_words()))


def remove(name: str) -> Result:
    """Delete a model from this computer. The file that it was added from is left alone."""
    model = generators.LANGUAGE_MODELS.get(name)
    if name in embeddings.STARTERS and embeddings.STARTERS[name].shipped:
        raise InputError(f"{name} is part of teenlens, and cannot be removed.")
    if not (hub.delete_model(model.repo) if model else embeddings.remove(name)):
        raise InputError(
            f"There is no model called “{name}” on this computer. See `{COMMAND} models`."
        )
    return Result([], {"removed": name}, dict(_PROVENANCE), f"Removed {name}.")
