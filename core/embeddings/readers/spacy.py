"""A spaCy model's folder, read without spaCy."""

import json
import struct
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...base import ASSETS, InputError, Progress, say
from ..frequency import word_frequencies
from ..raw_vectors import BATCH_ROWS, Batch, RawVectors

_MASK = 2**64 - 1


def read_spacy(folder: Path, language: str | None, progress: Progress) -> RawVectors:
    """One word a row, in order of frequency; the other keys of a row become its aliases."""
    # A model's Python package holds the model itself further down.
    tables = list(folder.glob("**/vocab/vectors"))
    if len(tables) != 1:
        raise InputError(
            "{folder} holds {n} spaCy models. Give the folder of one.", folder=folder, n=len(tables)
        )
    progress(say("Reading spaCy's vocabulary"), 0)
    try:
        vectors = np.load(tables[0], mmap_mode="r")
        spellings = _spellings_by_row(tables[0].parent)
        if not spellings or vectors.ndim != 2 or max(spellings) >= len(vectors):
            raise ValueError(
                say("it has no vector for each word, as `sm` and floret models have none")
            )
        meta = tables[0].parents[1] / "meta.json"
        language = language or (json.loads(meta.read_bytes())["lang"] if meta.exists() else "en")
    except (OSError, ValueError, KeyError, EOFError) as error:
        raise InputError(
            "The spaCy model in {folder} cannot be read: {error}.", folder=folder, error=error
        ) from None

    frequency = word_frequencies(language)

    def commonest_first(word: str) -> tuple[float, bool, bool]:
        return -frequency.get(word.lower(), 0), not word.islower(), not word.istitle()

    words = {row: min(spellings[row], key=commonest_first) for row in sorted(spellings)}
    order = sorted(words, key=lambda row: commonest_first(words[row])[0])

    def batches() -> Iterator[Batch]:
        for start in range(0, len(order), BATCH_ROWS):
            rows = order[start : start + BATCH_ROWS]
            yield [words[row] for row in rows], vectors[rows]
            progress(say("Reading spaCy's vectors"), (start + len(rows)) / len(order))

    caveats = []
    if sum(len({w.lower() for w in row}) for row in spellings.values()) > 1.5 * len(spellings):
        caveats.append(
            say(
                "This spaCy model is pruned: unrelated words share one vector, so results are "
                "rough. An `lg` model is not."
            )
        )
    if not frequency:
        caveats.append(
            say(
                "Word frequencies are unknown in this language, so “most frequent” means the "
                "model's own order."
            )
        )
    aliases = {word: words[row] for row in order for word in spellings[row]}
    return RawVectors(batches(), aliases=aliases, caveats=caveats, language=language)


def _spellings_by_row(vocab: Path) -> dict[int, list[str]]:
    import msgpack

    # Built-in symbols, such as "cop" and "agent", have small ids in place of hashes.
    symbols = json.loads((ASSETS / "spacy-symbols.json").read_bytes())
    strings = {int(key): word for key, word in symbols.items()}
    for word in json.loads((vocab / "strings.json").read_bytes()):
        strings[murmur_hash_64a(word.encode(errors="surrogatepass"))] = word
    spellings = defaultdict(list)
    for key, row in msgpack.unpackb((vocab / "key2row").read_bytes(), strict_map_key=False).items():
        if key in strings:
            spellings[row].append(strings[key])
    return spellings


def murmur_hash_64a(data: bytes, seed: int = 1) -> int:
    """spaCy's key for a string. The `murmurhash` package offers Python only a 32-bit hash."""
    multiplier = 0xC6A4A7935BD1E995
    value = seed ^ (len(data) * multiplier & _MASK)
    whole = len(data) // 8
    for block in struct.unpack_from(f"<{whole}Q", data):
        block = block * multiplier & _MASK
        block = (block ^ block >> 47) * multiplier & _MASK
        value = (value ^ block) * multiplier & _MASK
    if tail := data[whole * 8 :]:
        value = (value ^ int.from_bytes(tail, "little")) * multiplier & _MASK
    value = (value ^ value >> 47) * multiplier & _MASK
    return value ^ value >> 47
