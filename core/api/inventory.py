"""Listing, getting and removing models."""

from collections.abc import Collection
from dataclasses import dataclass

from .. import __version__, hub
from ..coding import coder
from ..downloads import bytes_in
from ..embeddings import catalogue as embeddings
from ..embeddings.built_in import DEFAULTS, built_in
from ..embeddings.index import build_index
from ..errors import InputError, UnavailableError
from ..generation import catalogue as generators
from ..generation import memory
from ..i18n import joined, say
from ..participants import lexicon
from ..paths import COMMAND
from ..progress import Progress, silent
from ..published import download as authors
from ..published import released
from ..results import Result, Row
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..text import in_bytes

CATALOGUE = embeddings.Catalogue(lambda language: load_study().instrument(language).all_words())
_PROVENANCE = {"teenlens": __version__}


@dataclass(frozen=True)
class Terms:
    """What someone should know before a download."""

    size: str
    licence: str
    removable: bool = True
    # Of a download that broke off.
    bytes_so_far: int = 0
    # Whether a language model fits.
    memory: str = ""


def terms(name: str) -> Terms | None:
    """None for an embedding of the user's own."""
    if model := built_in(name):
        so_far = bytes_in(embeddings.download_folder(name))
        return Terms(model.size, model.licence, not model.shipped, so_far)
    if name == lexicon.NAME:
        return Terms(lexicon.SIZE, lexicon.LICENCE)
    if name == released.NAME:
        return Terms(authors.SIZE, authors.LICENCE)
    if name == coder.NAME:
        return Terms(
            say("about {encoder_bytes} to download", encoder_bytes=in_bytes(coder.ENCODER_BYTES)),
            coder.ENCODER_LICENCE,
        )
    return _language_model_terms(name) if name in generators.LANGUAGE_MODELS else None


def _language_model_terms(name: str, four_bit: bool | None = None) -> Terms:
    model = generators.entry(name)
    fit = memory.fit(model.parameters, four_bit=model.four_bit if four_bit is None else four_bit)
    return Terms(
        say("about {download_bytes} to download", download_bytes=in_bytes(model.download_bytes)),
        model.licence,
        memory=fit,
    )


def _repo_of(name: str) -> str | None:
    """None for an embedding, whose name holds no slash."""
    if name == coder.NAME:
        return coder.ENCODER
    return generators.repo_of(name) if name in generators.LANGUAGE_MODELS or "/" in name else None


def download_notice(name: str, *, four_bit: bool | None = None) -> str | None:
    """Its size, licence and need of memory; None if there is nothing to download."""
    if name != coder.NAME and _repo_of(name):
        known = None if generators.is_ready(name) else _language_model_terms(name, four_bit)
    else:
        is_ready = any(row["ready"] for row in models().rows if row["name"] == name)
        known = None if is_ready else terms(name)
    if known is None:
        return None
    needs = say(" It {memory}.", memory=known.memory) if known.memory else ""
    return say(
        "{name}: {size}. Licence: {licence}.{needs}",
        name=name,
        size=known.size,
        licence=known.licence,
        needs=needs,
    )


def models() -> Result:
    """Every model that has a name, and whether it can be used without a download."""
    found = [(e.name, "embedding", e.language, e.ready, e.description) for e in CATALOGUE.entries()]
    for name, model in generators.LANGUAGE_MODELS.items():
        found.append(
            (
                name,
                say("language model"),
                model.language,
                generators.is_ready(name),
                model.description,
            )
        )
    about = say("the sentence encoder with which English texts are coded")
    found.append((coder.NAME, "coder", "en", hub.local_model(coder.ENCODER) is not None, about))
    about = say("the results that the paper's authors released")
    found.append((released.NAME, "results", "", released.folder_of(None) is not None, about))
    about = say("the paper's lexicon of valence, arousal and dominance")
    found.append((lexicon.NAME, "lexicon", "en", lexicon.is_fetched(), about))
    columns = ("name", "kind", "language", "ready", "about")
    rows = [dict(zip(columns, values, strict=True)) for values in found]
    ready = sum(bool(row["ready"]) for row in rows)
    return Result(
        rows,
        {},
        dict(_PROVENANCE),
        say("Ready to use: {ready} of {n} models.", ready=ready, n=len(rows)),
    )


def unlisted(name: str) -> Row | None:
    """A row like those of `models`, for fastText in a language that has not been fetched."""
    if not (model := built_in(name)):
        return None
    return {"name": name, "language": model.language, "ready": False, "about": model.description}


def ready_embeddings(language: str, study: StudyChoice = DEFAULT_STUDY) -> dict[str, str]:
    """Each with its language: the default first, and last those in one that the study lacks."""
    ready = [(entry.name, entry.language) for entry in CATALOGUE.entries() if entry.ready]
    foreign = {name: code for name, code in ready if code not in load_study(study).languages}
    return {name: code for name, code in ready if code == language} | foreign


def ready_in(language: str) -> list[str]:
    """The embeddings of that very language, the default first."""
    return [name for name, code in ready_embeddings(language).items() if code == language]


def default_embedding(language: str, progress: Progress = silent) -> str:
    """The best built-in embedding that is ready; with none ready, the best that can be had."""
    defaults = DEFAULTS.get(language, ())
    ready = ready_in(language)
    if ready and (ready[0] in defaults or not defaults):
        return ready[0]
    failures = []
    for name in _starters(language):
        try:
            CATALOGUE.open(name, progress)
        except UnavailableError as error:
            failures.append(error.args[0])
        else:
            return name
    if ready:
        return ready[0]
    cure = (
        say("Connect to the internet and try again")
        if defaults
        else say("Run `{command} fetch fasttext-{language}`", command=COMMAND, language=language)
    )
    raise UnavailableError(
        joined(
            [
                say("No embedding is ready for “{language}”.", language=language),
                *failures,
                say("{cure}, or add one with `{command} add`.", cure=cure, command=COMMAND),
            ]
        )
    )


def _starters(language: str) -> list[str]:
    names = DEFAULTS.get(language, ())
    return [name for name in names if (model := built_in(name)) and model.is_starter]


def missing_best(language: str, ready: Collection[str]) -> str | None:
    """The smallest download of the paper's model for a language, if no form of it is ready."""
    of_the_paper = DEFAULTS.get(language, ())[:-1]  # the last is the stand-in
    return None if not of_the_paper or set(of_the_paper) & set(ready) else of_the_paper[-1]


def language_models(language: str) -> dict[str, bool]:
    """Whether each is ready; the default comes first."""
    known = generators.LANGUAGE_MODELS.items()
    return {name: generators.is_ready(name) for name, model in known if model.language == language}


def language_model_is_ready(name: str) -> bool:
    return generators.is_ready(name)


def chat_models() -> list[str]:
    return [name for name, model in generators.LANGUAGE_MODELS.items() if model.is_chat]


def is_four_bit(name: str) -> bool:
    return name in generators.LANGUAGE_MODELS and generators.LANGUAGE_MODELS[name].four_bit


def fetch(*names: str, progress: Progress = silent) -> Result:
    """Download or build models now, so that they work later with no network."""
    known = [row["name"] for row in models().rows]
    for name in names:
        if name not in known and not built_in(name) and not _repo_of(name):
            raise InputError(
                say(
                    "There is no model called “{name}”. Choose from: {known}; fasttext- and a "
                    "language's code, such as fasttext-fr; or a language model's name on the hub, "
                    "as OWNER/NAME.",
                    name=name,
                    known=", ".join(known),
                )
            )
    for name in names:
        if name == released.NAME:
            if not released.folder_of(None) or released.Released.find(None).altered():
                authors.download(progress)
        elif name == lexicon.NAME:
            lexicon.fetch(progress)
        elif name == coder.NAME:
            hub.fetch_model(coder.ENCODER, progress)
        elif _repo_of(name):
            generators.model_folder(name, progress)
        else:
            build_index(CATALOGUE.open(name, progress, fetch=True), progress)
    rows = [row for row in models().rows if row["name"] in names]
    return Result(
        rows, {}, dict(_PROVENANCE), say("Ready to use: {names}.", names=", ".join(names))
    )


def remove(name: str) -> Result:
    """Delete a model from this computer. The file that it was added from is left alone."""
    repo = _repo_of(name)
    if (known := terms(name)) and not known.removable:
        raise InputError(say("{name} is part of teenlens, and cannot be removed.", name=name))
    own_way = {released.NAME: authors.remove, lexicon.NAME: lexicon.remove}.get(name)
    # An embedding of the user's may have had that name first.
    was_there = own_way is not None and own_way()
    if not (was_there or (hub.delete_model(repo) if repo else embeddings.remove(name))):
        raise InputError(
            say(
                "There is no model called “{name}” on this computer. See `{command} models`.",
                name=name,
                command=COMMAND,
            )
        )
    return Result([], {"removed": name}, dict(_PROVENANCE), say("Removed {name}.", name=name))
