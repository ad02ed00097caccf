"""A vector for each word of a passage, as it was before any training on codes."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...base import fold, silent
from ...embeddings.starters import nepali_news
from .passages import Passage, batches_by_length

_SHORTEST_STEM, _LONGEST_STEM = 3, 30


@cache
def news_vectors() -> tuple[dict[str, int], np.ndarray]:
    """Each word's row, and the unit vectors. The last is all zeros."""
    ((words, vectors),) = nepali_news.read((), silent).batches
    # Of two spellings that fold alike, the commoner comes first, and wins.
    rows = {fold(word).strip(): row for row, word in reversed(list(enumerate(words)))}
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return rows, np.vstack([unit, np.zeros(unit.shape[1])]).astype(np.float32)


def news_row(word: str) -> int:
    """An unknown word takes that of its longest known beginning, since endings vary."""
    rows, _ = news_vectors()
    ends = range(min(len(word), _LONGEST_STEM), _SHORTEST_STEM - 1, -1)
    return next((rows[stem] for stem in (word, *(word[:end] for end in ends)) if stem in rows), -1)


def nepali_vectors(parts: Sequence[Passage]) -> list[np.ndarray]:
    return [news_vectors()[1][list(map(news_row, part.words))] for part in parts]


@cache
def _pretrained(folder: Path) -> Any:
    from .readers import EnglishReader

    return EnglishReader(folder).eval().requires_grad_(False)


def english_vectors(parts: Sequence[Passage], folder: Path) -> list[np.ndarray]:
    found = {
        part: states[: len(part.words)].numpy()
        for batch in batches_by_length(parts)
        for part, states in zip(batch, _pretrained(folder)(batch, None), strict=True)
    }
    return [found[part] for part in parts]
