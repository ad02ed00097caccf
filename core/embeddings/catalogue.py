"""Which embeddings there are: the built-in ones in the cache, the user's own in the data folder."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from ..base import InputError, Progress, TeenlensError, UnavailableError, cache_dir, part_of, say
from ..files import (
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
from .own import is_valid_name, own_folder, own_folders, training_folder
from .papers import papers_model
from .readers import read_source, token_table, workspace_in
from .starters import gpt2_words
from .store import DamagedError, close_embeddings, open_embedding, write_embedding

# Raising it has every built-in embedding downloaded and made again.
_RECIPES = 1


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    ready: bool
    description: str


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


class Catalogue:
    def __init__(self, required_words: Callable[[str], Sequence[str]]) -> None:
        """`required_words` gives, for a language, the words that a starter must cover."""
        self._required_words = required_words
        self._key = cache(self._recipe_key)

    def _recipe_key(self, model: BuiltIn) -> str:
        if isinstance(model.origin, Archive):
            return fingerprint(_RECIPES, model.origin.url, model.origin.member)
        required = sorted(self._required_words(model.language))
        return fingerprint(_RECIPES, model.origin.recipe(), required)

    def _folder(self, name: str, model: BuiltIn) -> Path:
        return _built_folder(name) / self._key(model)

    def entries(self) -> list[Entry]:
        """fastText's other languages are listed once their download has begun."""
        entries = []
        begun = sorted(path.name for path in cache_dir().glob("*/fasttext-*") if path.is_dir())
        for name in dict.fromkeys([*BUILT_IN, *begun]):
            if model := built_in(name):
                ready = model.shipped or _opened(self._folder(name, model)) is not None
                entries.append(Entry(name, model.language, ready, model.description))
        for name, folder in own_folders().items():
            try:
                opened = open_embedding(folder)
                entries.append(Entry(name, opened.language, True, describe(name, opened)))
            except TeenlensError as error:
                entries.append(Entry(name, "", False, str(error)))
        return entries

    def open(self, name: str, progress: Progress, *, fetch: bool = False) -> Embedding:
        """A built-in one that is absent or damaged is made if it is shipped, or with `fetch`."""
        if model := built_in(name):
            if opened := _opened(self._folder(name, model)):
                return opened
            if not (fetch or model.shipped):
                raise UnavailableError(
                    "{name} is not on this computer. `{command} fetch {name}` gets it: {size}.",
                    name=name,
                    size=model.size,
                )
            return self._build(name, model, progress)
        own = own_folders()
        if name not in own:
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

    def _build(self, name: str, model: BuiltIn, progress: Progress) -> Embedding:
        folder = self._folder(name, model)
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
                    source = model.origin.read(self._required_words(model.language), making)
                    write_embedding(draft, source, lambda _: model.language)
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
            write_embedding(draft, source, lambda _: model.language)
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
    if not (is_valid_name(name) and (folder.exists() or unfinished.exists())):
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
