"""Which embeddings there are: the built-in ones in the cache, the user's own in the data folder."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from ..errors import InputError, TeenlensError
from ..paths import COMMAND, cache_dir, data_dir
from ..progress import Progress
from ..storage import delete_folder, fingerprint, lock, new_folder
from ..text import WORD
from .embedding import Embedding
from .readers import read_source
from .starters import glove_top, gpt2_words, nepali_news
from .store import FORMAT_VERSION, DamagedError, close_embeddings, open_embedding, write_embedding


@dataclass(frozen=True)
class Starter:
    language: str
    description: str
    module: ModuleType
    shipped: bool = False


# For each language, the best comes first.
STARTERS = {
    "glove-cc-top": Starter(
        "en", "the paper's GloVe 840B, cut to its most frequent words", glove_top
    ),
    "gpt2-words": Starter(
        "en", "a small stand-in made from GPT-2, not one of the paper's models", gpt2_words
    ),
    "nepali-news": Starter(
        "ne",
        "a small stand-in trained on Nepali news, not one of the paper's models",
        nepali_news,
        shipped=True,
    ),
}
_PAPER_NAMES = re.compile(r"glove-cc|glove-6b|fasttext-[a-z]{2,3}")


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    ready: bool
    description: str


def describe(name: str) -> str:
    return STARTERS[name].description if name in STARTERS else "an embedding that you added"


def _added_folders() -> dict[str, Path]:
    folders = sorted((data_dir() / "embeddings").glob("[!.]*"))
    return {folder.name: folder for folder in folders if folder.is_dir()}


def _opened(folder: Path) -> Embedding | None:
    with suppress(DamagedError):
        return open_embedding(folder)
    return None


class Catalogue:
    def __init__(self, required_words: Callable[[str], Sequence[str]]) -> None:
        """`required_words` gives, for a language, the words that a starter must cover."""
        self._required_words = required_words
        self._key = cache(self._recipe_key)

    def _recipe_key(self, name: str) -> str:
        starter = STARTERS[name]
        required = sorted(self._required_words(starter.language))
        return fingerprint(FORMAT_VERSION, starter.module.recipe(), required)

    def _starter_folder(self, name: str) -> Path:
        return cache_dir() / "embeddings" / name / self._key(name)

    def entries(self) -> list[Entry]:
        entries = []
        for name, starter in STARTERS.items():
            ready = starter.shipped or _opened(self._starter_folder(name)) is not None
            entries.append(Entry(name, starter.language, ready, starter.description))
        for name, folder in _added_folders().items():
            try:
                entries.append(Entry(name, open_embedding(folder).language, True, describe(name)))
            except TeenlensError as error:
                entries.append(Entry(name, "", False, str(error)))
        return entries

    def open(self, name: str, progress: Progress) -> Embedding:
        """Open an embedding; a built-in one is first made, if it is absent or damaged."""
        if name in STARTERS:
            folder = self._starter_folder(name)
            return _opened(folder) or self._build(STARTERS[name], folder, progress)
        added = _added_folders()
        if name not in added:
            raise InputError(
                f"There is no embedding called “{name}”. Choose from: "
                f"{', '.join([*STARTERS, *added])}; or add one with `{COMMAND} add`."
            )
        try:
            return open_embedding(added[name])
        except DamagedError as error:
            raise InputError(f"{error} Run `{COMMAND} remove {name}`, and add it again.") from None

    def _build(self, starter: Starter, folder: Path, progress: Progress) -> Embedding:
        with lock(folder.parent):
            if built_meanwhile := _opened(folder):
                return built_meanwhile
            source = starter.module.read(self._required_words(starter.language), progress)
            delete_folder(folder.parent)  # damaged, or made by another recipe
            with new_folder(folder.parent) as draft:
                (draft / folder.name).mkdir()
                write_embedding(draft / folder.name, source, lambda _: starter.language)
        return open_embedding(folder)


def add(
    path: Path,
    name: str,
    language: str | None,
    guess_language: Callable[[Collection[str]], str],
    progress: Progress,
) -> tuple[Embedding, list[str]]:
    """Import a file or folder, and return it with notes on what was left out."""
    if len(name) > 60 or not WORD.match(name) or not WORD.fullmatch(re.sub("[-_.]", "", name)):
        raise InputError(
            f"“{name}” cannot be a name. Use up to 60 letters, digits, dots, dashes and "
            "underscores, and start with a letter or digit."
        )
    if name in STARTERS or _PAPER_NAMES.fullmatch(name):
        raise InputError(f"“{name}” is reserved for a built-in embedding. Choose another name.")
    if language is not None and not re.fullmatch("[a-z]{2,3}(-[A-Za-z0-9]+)*", language):
        raise InputError(f"“{language}” is not a language code. Give one such as en or ne.")
    folder = data_dir() / "embeddings" / name
    with lock(folder):
        if folder.exists():
            raise InputError(
                f"There is already an embedding called “{name}”. Choose another name, or run "
                f"`{COMMAND} remove {name}` first."
            )
        source = read_source(path, language, progress)
        stated = language or source.language
        with new_folder(folder) as draft:
            notes = write_embedding(draft, source, lambda words: stated or guess_language(words))
    return open_embedding(folder), notes


def remove(name: str) -> bool:
    """Delete an embedding, and say whether it was there."""
    folder = cache_dir() / "embeddings" / name if name in STARTERS else _added_folders().get(name)
    if folder is None or not folder.exists():
        return False
    close_embeddings()
    with lock(folder):
        delete_folder(folder)
    return True
