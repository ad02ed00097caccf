"""The user's own embeddings, added or trained. They live in the data folder."""

from collections.abc import Callable
from pathlib import Path

from ..base import InputError, Progress, cache_dir, data_dir, require_language_code, say
from ..files import Item, lock, may_see, new_folder, require_folder_name
from ..language_models import LANGUAGE_MODELS
from .built_in import built_in
from .embedding import Embedding
from .index import build_index
from .raw_vectors import RawVectors
from .readers import Workspace, workspace_in
from .store import open_embedding, write_embedding


def own_folder(name: str) -> Path:
    return data_dir() / "embeddings" / name


def embedding_item(name: str) -> Item:
    return Item.described_in(own_folder(name) / "embedding.json", say("embedding"), name)


def own_folders() -> dict[str, Path]:
    folders = sorted((data_dir() / "embeddings").glob("[!.]*"))
    return {f.name: f for f in folders if f.is_dir() and may_see(embedding_item(f.name))}


def training_folder(name: str) -> Path:
    return cache_dir() / "training" / name


def create(
    name: str,
    read: Callable[[Workspace], RawVectors],
    language: str | None,
    progress: Progress,
) -> tuple[Embedding, list[str]]:
    """Store what `read` gives, whole or not at all. Return it with notes on what was left out."""
    require_folder_name(name)
    if name in LANGUAGE_MODELS:
        raise InputError(
            "“{name}” is reserved for a language model. Choose another name.", name=name
        )
    if built_in(name):
        raise InputError(
            "“{name}” is reserved for a built-in embedding. Choose another name.", name=name
        )
    require_language_code(language)
    folder = own_folder(name)
    with lock(folder):
        if folder.exists():
            raise InputError(
                "There is already an embedding called “{name}”. Choose another name, or run "
                "`{command} remove {name}` first.",
                name=name,
            )
        with new_folder(folder) as draft, workspace_in(draft, progress) as workspace:
            # The source is let go at once: it may map a scratch file, which Windows must delete.
            notes = write_embedding(draft, read(workspace), language)
    build_index(created := open_embedding(folder), progress)
    return created, notes
