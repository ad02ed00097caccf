"""An embedding's folder on disk. docs/formats.md describes the format."""

import json
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import xxhash

from ..base import InputError, TeenlensError, quoted, say
from ..files import fingerprint
from .embedding import Embedding
from .encoders.encoder import Encoder
from .encoders.models import kept_in
from .raw_vectors import BATCH_ROWS, RawVectors
from .study_words import best_covered
from .subwords import Subwords
from .vocabulary import TEXT_FILE, Vocabulary, write_vocabulary

FORMAT_VERSION = 2
_META = "embedding.json"
_UNIT = "unit.f32"
_NORMS = "norms.npy"
_COUNTS = "counts.npy"
_SUBWORDS = "subwords.f32"
_TEXTS = "texts.json"
_TEXT_VECTORS = "texts.npy"
_MOST_REPEATS = 100_000
_NAMED_CHARACTERS = 60
_folders: WeakKeyDictionary[Embedding, Path] = WeakKeyDictionary()


class DamagedError(TeenlensError):
    """The folder is absent, or its files are not as they were written."""


@dataclass(frozen=True)
class _Meta:
    """`embedding.json`."""

    format_version: int
    language: str
    words: int
    dimensions: int
    fingerprint: str
    composed: list[str]
    caveats: list[str]
    file_sizes: dict[str, int]
    about: str = ""
    subword_lengths: tuple[int, int] | None = None
    corpus: tuple[str, str] | None = None
    encoder: dict[str, Any] | None = None


def write_embedding(folder: Path, source: RawVectors, language: str | None) -> list[str]:
    """Fill an empty folder, and return notes on the rows that were left out."""
    rows: dict[str, int] = {}
    norms, masks, zero, repeated = [], [], [], []
    digest, done = xxhash.xxh3_128(), 0
    with (folder / _UNIT).open("wb") as file:
        for words, vectors in source.batches:
            lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))
            if len(wrong := np.flatnonzero(~np.isfinite(lengths))):
                raise InputError(
                    "{where}: the vector holds NaN or infinity. Remove or correct that row.",
                    where=say("The vectors, row {row}", row=done + wrong[0] + 1),
                )
            kept = lengths > 0
            for index, (word, has_length) in enumerate(zip(words, kept.tolist(), strict=True)):
                if word in rows:
                    repeated.append(word[:_NAMED_CHARACTERS])
                    kept[index] = False
                elif has_length:
                    rows[word] = len(rows)
                else:
                    zero.append(word[:_NAMED_CHARACTERS])
            if len(repeated) > max(len(rows), _MOST_REPEATS):
                raise InputError(
                    "Most rows repeat an earlier word, such as “{word}”, so this is no embedding.",
                    word=repeated[0],
                )
            if not kept.all():
                vectors, lengths = vectors[kept], lengths[kept]
            unit = np.divide(vectors, lengths[:, None], out=np.empty(vectors.shape, "<f4"))
            file.write(unit.data)
            digest.update(unit.data)
            norms.append(lengths.astype("<f4"))
            masks.append(kept)
            done += len(kept)
    if len(rows) < 2:
        raise InputError(
            "An embedding needs at least two words with vectors; this has {n}.", n=len(rows)
        )
    np.save(folder / _NORMS, np.concatenate(norms))
    if source.counts is not None:
        np.save(folder / _COUNTS, source.counts[np.concatenate(masks)].astype("<i8"))
    if subwords := source.subwords:
        digest.update(_write_subwords(folder, subwords))
    aliases = {
        a: rows[word] for a, word in source.aliases.items() if word in rows and a not in rows
    }
    write_vocabulary(folder, list(rows), aliases)
    parts = [(folder / name).read_bytes() for name in (_NORMS, TEXT_FILE)]
    encoder = _write_encoder(folder, source.encoder) if source.encoder else None
    parts += [(folder / name).read_bytes() for name in (_TEXTS, _TEXT_VECTORS) if encoder]
    files = filter(Path.is_file, [*folder.glob("[!.]*"), *folder.glob("[!.]*/**/*")])
    meta = _Meta(
        format_version=FORMAT_VERSION,
        language=language or source.language or best_covered(rows),
        words=len(rows),
        dimensions=unit.shape[1],
        fingerprint=fingerprint(digest.digest(), *parts),
        composed=list(source.composed),
        caveats=list(source.caveats),
        file_sizes={path.relative_to(folder).as_posix(): path.stat().st_size for path in files},
        about=source.about,
        subword_lengths=(subwords.shortest, subwords.longest) if subwords else None,
        corpus=source.corpus,
        encoder=encoder,
    )
    given = {name: value for name, value in vars(meta).items() if value is not None}
    (folder / _META).write_text(json.dumps(given, ensure_ascii=False, indent=2), encoding="utf-8")
    left_out = {
        say("All zeros, so counted as missing"): zero,
        say("Listed more than once, so the first vector is kept"): repeated,
    }
    return [why + ": " + quoted(words, most=10) + "." for why, words in left_out.items() if words]


def _write_subwords(folder: Path, subwords: Subwords) -> bytes:
    """Return the table's digest."""
    digest = xxhash.xxh3_128()
    with (folder / _SUBWORDS).open("wb") as file:
        for start in range(0, len(subwords.table), BATCH_ROWS):
            block = np.ascontiguousarray(subwords.table[start : start + BATCH_ROWS], "<f4")
            if not np.isfinite(block).all():
                raise InputError("The model's subword vectors hold NaN or infinity.")
            file.write(block.data)
            digest.update(block.data)
    return digest.digest()


def _write_encoder(folder: Path, encoder: Encoder) -> dict[str, object]:
    (folder / _TEXTS).write_text(json.dumps(list(encoder.stored)))
    np.save(folder / _TEXT_VECTORS, np.array(list(encoder.stored.values()), "<f4"))
    return {**encoder.model.keep_in(folder), "ignores_case": encoder.ignores_case}


def _read_encoder(folder: Path, version: str, ignores_case: bool, **model: str) -> Encoder:
    texts, vectors = json.loads((folder / _TEXTS).read_bytes()), np.load(folder / _TEXT_VECTORS)
    stored = dict(zip(texts, vectors, strict=True))
    return Encoder(kept_in(folder, version, **model), stored, ignores_case)


def open_embedding(folder: Path) -> Embedding:
    """Check the files, then map them; every caller in a process shares one copy."""
    try:
        meta_text = (folder / _META).read_text(encoding="utf-8")
        fields = json.loads(meta_text)
        if fields["format_version"] > FORMAT_VERSION:
            raise TeenlensError(
                "{folder} was written by a newer teenlens. Upgrade to open it.", folder=folder
            )
        for name, size in _Meta(**fields).file_sizes.items():
            if (folder / name).stat().st_size != size:
                raise ValueError(say("{name} is not the size it was written at", name=name))
        return _mapped(folder, meta_text)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DamagedError(
            "The embedding in {folder} is damaged ({error}).", folder=folder, error=error
        ) from None


def close_embeddings(folder: Path) -> None:
    """Unmap all in a folder, whoever has cached it: Windows cannot delete a mapped file."""
    if closed := [each for each, at in _folders.copy().items() if at.is_relative_to(folder)]:
        _mapped.cache_clear()
    for embedding in closed:
        embedding.close()


@lru_cache(maxsize=16)
def _mapped(folder: Path, meta_text: str) -> Embedding:
    meta = _Meta(**json.loads(meta_text))
    shape = (meta.words, meta.dimensions)
    counts = subwords = None
    if _COUNTS in meta.file_sizes:
        counts = np.asarray(np.load(folder / _COUNTS, mmap_mode="r"))
    if meta.subword_lengths:
        table = np.asarray(np.memmap(folder / _SUBWORDS, dtype="<f4", mode="r"))
        subwords = Subwords(*meta.subword_lengths, table.reshape(-1, meta.dimensions))
    embedding = Embedding(
        language=meta.language,
        about=meta.about,
        fingerprint=meta.fingerprint,
        composed=tuple(meta.composed),
        caveats=tuple(meta.caveats),
        vocabulary=Vocabulary(folder),
        unit=np.asarray(np.memmap(folder / _UNIT, dtype="<f4", mode="r", shape=shape)),
        norms=np.asarray(np.load(folder / _NORMS, mmap_mode="r")),
        counts=counts,
        subwords=subwords,
        corpus=(meta.corpus[0], meta.corpus[1]) if meta.corpus else None,
        encoder=_read_encoder(folder, meta.fingerprint, **meta.encoder) if meta.encoder else None,
    )
    _folders[embedding] = folder
    return embedding
