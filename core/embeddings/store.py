"""An embedding's folder on disk. docs/architecture.md describes the format."""

import hashlib
import json
from collections.abc import Callable, Collection
from functools import lru_cache
from pathlib import Path

import numpy as np

from ..errors import InputError, TeenlensError
from ..storage import fingerprint
from ..text import quoted
from .embedding import Embedding
from .source import Source
from .vocabulary import TEXT_FILE, Vocabulary, write_vocabulary

FORMAT_VERSION = 1
_META = "embedding.json"
_UNIT = "unit.f32"
_NORMS = "norms.npy"


class DamagedError(TeenlensError):
    """The folder is absent, or its files are not as they were written."""


def write_embedding(
    folder: Path, source: Source, language_of: Callable[[Collection[str]], str]
) -> list[str]:
    """Fill an empty folder, and return notes on the rows that were left out."""
    rows: dict[str, int] = {}
    norms, zero, repeated = [], [], []
    digest = hashlib.sha256()
    with (folder / _UNIT).open("wb") as file:
        for words, vectors in source.batches:
            lengths = np.linalg.norm(vectors.astype(np.float64), axis=1)
            kept = []
            for index, word in enumerate(words):
                if word in rows:
                    repeated.append(word)
                elif lengths[index] == 0:
                    zero.append(word)
                else:
                    rows[word] = len(rows)
                    kept.append(index)
            unit = (vectors[kept] / lengths[kept, None]).astype("<f4")
            norms.append(lengths[kept].astype("<f4"))
            file.write(unit.data)
            digest.update(unit.tobytes() + norms[-1].tobytes())
    if len(rows) < 2:
        raise InputError(
            f"An embedding needs at least two words with vectors; this has {len(rows)}."
        )
    np.save(folder / _NORMS, np.concatenate(norms))
    aliases = {
        a: rows[word] for a, word in source.aliases.items() if word in rows and a not in rows
    }
    write_vocabulary(folder, list(rows), aliases)
    meta = {
        "format_version": FORMAT_VERSION,
        "language": language_of(rows),
        "words": len(rows),
        "dimensions": unit.shape[1],
        "fingerprint": fingerprint(digest.digest(), (folder / TEXT_FILE).read_bytes()),
        "composed": list(source.composed),
        "caveats": list(source.caveats),
        "file_sizes": {path.name: path.stat().st_size for path in folder.iterdir()},
    }
    (folder / _META).write_text(json.dumps(meta, ensure_ascii=False, indent=2), encoding="utf-8")
    left_out = {
        "All zeros, so counted as missing": zero,
        "Listed more than once, so the first vector is kept": repeated,
    }
    return [f"{why}: {quoted(words, most=10)}." for why, words in left_out.items() if words]


def open_embedding(folder: Path) -> Embedding:
    """Check the files, then map them; every caller in a process shares one copy."""
    try:
        meta_text = (folder / _META).read_text(encoding="utf-8")
        meta = json.loads(meta_text)
        if meta["format_version"] > FORMAT_VERSION:
            raise TeenlensError(f"{folder} was written by a newer teenlens. Upgrade to open it.")
        for name, size in meta["file_sizes"].items():
            if (folder / name).stat().st_size != size:
                raise ValueError(f"{name} is not the size it was written at")
        return _mapped(folder, meta_text)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DamagedError(f"The embedding in {folder} is damaged ({error}).") from None


def close_embeddings() -> None:
    """Let go of the mapped files: Windows cannot delete one that is open."""
    _mapped.cache_clear()


@lru_cache(maxsize=16)
def _mapped(folder: Path, meta_text: str) -> Embedding:
    meta = json.loads(meta_text)
    shape = (meta["words"], meta["dimensions"])
    return Embedding(
        language=meta["language"],
        fingerprint=meta["fingerprint"],
        composed=tuple(meta["composed"]),
        caveats=tuple(meta["caveats"]),
        vocabulary=Vocabulary(folder),
        unit=np.asarray(np.memmap(folder / _UNIT, dtype="<f4", mode="r", shape=shape)),
        norms=np.asarray(np.load(folder / _NORMS, mmap_mode="r")),
    )
