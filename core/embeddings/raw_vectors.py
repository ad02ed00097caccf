"""What a reader hands to the store."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..base import InputError, one_thread
from .encoders.encoder import Encoder
from .subwords import Subwords

BATCH_ROWS = 10_000
MAX_DIMENSIONS = 20_000

Batch = tuple[Sequence[str], np.ndarray]


@dataclass(frozen=True)
class RawVectors:
    """Words with their raw vectors, most frequent first, in batches that may be read lazily."""

    batches: Iterable[Batch]
    # Further spellings, each with the word whose vector it shares.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # Words whose vectors were put together from pieces.
    composed: Sequence[str] = ()
    # What anyone who reads a result from these vectors should know.
    caveats: Sequence[str] = ()
    language: str | None = None
    # What it is, to follow "NAME is".
    about: str = ""
    # How often each word of the batches occurred in training.
    counts: np.ndarray | None = None
    subwords: Subwords | None = None
    encoder: Encoder | None = None
    # The indexed corpus that it was trained on: its name and fingerprint.
    corpus: tuple[str, str] | None = None


def in_batches(words: Sequence[str], vectors: np.ndarray) -> Iterator[Batch]:
    for start in range(0, len(words), BATCH_ROWS):
        with np.errstate(over="ignore"):
            block = vectors[start : start + BATCH_ROWS].astype(np.float32, copy=False)
        yield words[start : start + BATCH_ROWS], block


def require_dimensions(dimensions: int, name: str) -> None:
    if not 2 <= dimensions <= MAX_DIMENSIONS:
        raise InputError(
            "{name} has {dimensions:,} dimensions; an embedding needs 2 to {max_dimensions:,}.",
            name=name,
            dimensions=dimensions,
            max_dimensions=MAX_DIMENSIONS,
        )


@one_thread()
def centred(vectors: np.ndarray, *, dropped: int) -> np.ndarray:
    """Without their mean and `dropped` strongest components, which say how frequent a word is."""
    vectors = vectors - vectors.mean(axis=0, dtype=np.float64)
    strongest = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, ::-1][:, :dropped]
    return vectors - vectors @ strongest @ strongest.T
