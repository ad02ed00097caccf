"""Which embeddings there are: the built-in ones in the cache, the user's own in the data folder."""

import shutil
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import starmap
from pathlib import Path

from ..base import (
    Context,
    InputError,
    Progress,
    TeenlensError,
    UnavailableError,
    cache_dir,
    part_of,
    say,
)
from ..files import (
    FOLDER_NAME,
    Resource,
    Terms,
    bytes_in,
    delete_folder,
    download,
    download_folder,
    fingerprint,
    lock,
    new_folder,
    removing,
    require_space,
    saving_in,
)
from .built_in import BUILT_IN, Archive, BuiltIn, built_in
from .embedding import Embedding
from .encoders.models import Served
from .index import build_index, delete_index
from .own import own_folder, own_folders, training_folder
from .papers import papers_model
from .readers import read_source, token_table, workspace_in
from .starters import gpt2_words
from .store import DamagedError, close_embeddings, open_embedding, write_embedding
from .study_words import study_words

# Raising it has every built-in embedding downloaded and made again.
_RECIPES = 1


def describe(name: str, embedding: Embedding) -> str:
    if model := built_in(name):
        return model.description
    if embedding.encoder:
        encoder = embedding.encoder.model
        if isinstance(encoder, Served):
            return say("the encoder {name}, on a server", name=encoder.name)
        return say("the sentence encoder {name}", name=encoder.name)
    if original := papers_model(name, embedding):
        return say("a copy that you added of the paper's {original} vectors", original=original)
    return embedding.about or say("an embedding that you added")


def kind_of(name: str, embedding: Embedding) -> str:
    if embedding.encoder:
        return say("sentence encoder")
    is_gpt2 = (model := built_in(name)) is not None and model.origin is gpt2_words
    is_table = is_gpt2 or token_table.CAVEAT in embedding.caveats
    return say("token table") if is_table else say("word vectors")


def _built_folder(name: str) -> Path:
    return cache_dir() / "embeddings" / name


def _opened(folder: Path) -> Embedding | None:
    with suppress(DamagedError):
        return open_embedding(folder)
    return None


@cache
def _recipe_key(model: BuiltIn) -> str:
    if isinstance(model.origin, Archive):
        return fingerprint(_RECIPES, model.origin.url, model.origin.member)
    return fingerprint(_RECIPES, model.origin.recipe(), sorted(study_words(model.language)))


def embedding_resources() -> list[Resource]:
    """fastText's other languages are listed once their download has begun."""
    begun = sorted(path.name for path in cache_dir().glob("*/fasttext-*") if path.is_dir())
    built = filter(None, map(built_in_resource, dict.fromkeys([*BUILT_IN, *begun])))
    return [*built, *starmap(_own_resource, own_folders().items())]


def built_in_resource(name: str) -> Resource | None:
    if not (model := built_in(name)):
        return None
    ready = model.shipped or _opened(_built_folder(name) / _recipe_key(model)) is not None
    delete = None if model.shipped else partial(remove, name)
    about, terms = (
        (model.language, model.description, ready),
        partial(Terms, model.size, model.licence),
    )
    return Resource(name, "embedding", *about, partial(_fetch, name), delete, terms)


def _own_resource(name: str, folder: Path) -> Resource:
    try:
        opened = open_embedding(folder)
        about = (opened.language, describe(name, opened), True)
    except TeenlensError as error:
        about = ("", str(error), False)
    return Resource(name, "embedding", *about, partial(_fetch, name), partial(remove, name), None)


def _fetch(name: str, progress: Progress) -> None:
    build_index(_open(name, progress, fetch=True), progress)


def open_named(name: str, context: Context) -> Embedding:
    """A starter is fetched on first use; an archive waits to be asked for."""
    is_starter = (model := built_in(name)) is not None and model.is_starter
    return _open(name, context.progress, fetch=is_starter and context.may_download)


def _open(name: str, progress: Progress, *, fetch: bool) -> Embedding:
    """A built-in one that is absent or damaged is made if it is shipped, or with `fetch`."""
    if model := built_in(name):
        if opened := _opened(folder := _built_folder(name) / _recipe_key(model)):
            return opened
        if not (fetch or model.shipped):
            raise UnavailableError(
                "{name} is not on this computer. `{command} fetch {name}` gets it: {size}.",
                name=name,
                size=model.size,
            )
        return _build(name, model, folder, progress)
    if name not in (own := own_folders()):
        raise InputError(
            "There is no embedding called “{name}”. Choose from: {known}; or add one with "
            "`{command} add`.",
            name=name,
            known=", ".join([*BUILT_IN, *own]),
        )
    try:
        return open_embedding(own[name])
    except DamagedError as error:
        raise InputError(
            "{error} Run `{command} remove {name}`, and add it again.", error=error, name=name
        ) from None


def _build(name: str, model: BuiltIn, folder: Path, progress: Progress) -> Embedding:
    making = part_of(progress, 0, 0.9)
    with saving_in(folder), lock(folder.parent):
        if built_meanwhile := _opened(folder):
            return built_meanwhile
        close_embeddings(folder.parent)
        delete_folder(folder.parent)  # damaged, or made by another recipe
        with new_folder(folder.parent) as draft:
            (draft := draft / folder.name).mkdir()
            if isinstance(model.origin, Archive):
                _download_into(draft, name, model, model.origin, making)
            else:
                source = model.origin.read(study_words(model.language), making)
                write_embedding(draft, source, model.language)
        shutil.rmtree(download_folder(name), ignore_errors=True)
    build_index(opened := open_embedding(folder), part_of(progress, 0.9, 1))
    return opened


def _download_into(
    draft: Path, name: str, model: BuiltIn, archive: Archive, progress: Progress
) -> None:
    downloads = download_folder(name)
    if not model.at_most:  # else only the server knows its size, and `download` checks that
        needed = model.download_bytes + model.stored_bytes - bytes_in(downloads)
        require_space(draft, needed, say("Fetching {name}", name=name))
    room = 1 + model.stored_bytes / model.download_bytes
    remotes = [replace(remote, room_a_byte=room) for remote in archive.remotes()]
    path = download(remotes, downloads, part_of(progress, 0, 0.75))
    try:
        with workspace_in(draft, part_of(progress, 0.75, 1)) as workspace:
            source = read_source(path, workspace, member=archive.member)
            write_embedding(draft, source, model.language)
    except InputError as error:
        shutil.rmtree(downloads, ignore_errors=True)
        raise UnavailableError(
            "What arrived for {name} is deleted, because {error}", name=name, error=error
        ) from None


def remove(name: str) -> bool:
    """Delete an embedding, or what there is of its download or training. False if nothing is."""
    if built_in(name):
        folder, unfinished = _built_folder(name), download_folder(name)
        stored = list(folder.glob("*"))
    else:
        folder, unfinished = own_folder(name), training_folder(name)
        stored = [folder]
    # An earlier release let a name end in a dot.
    if not (FOLDER_NAME.fullmatch(name.rstrip(".")) and (folder.exists() or unfinished.exists())):
        return False
    fingerprints = []
    for each in stored:
        with suppress(TeenlensError):
            fingerprints.append(open_embedding(each).fingerprint)
    with removing(folder, name):
        close_embeddings(folder)
        delete_folder(folder)
        shutil.rmtree(unfinished, ignore_errors=True)
    for each_fingerprint in fingerprints:
        delete_index(each_fingerprint)
    return True
