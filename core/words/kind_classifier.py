"""The kinds that a classifier gave to words outside the lexicon. It is a fixed table.

`benchmarks/theme_classifier.py` trains the classifier on the lexicon, and writes the table.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np

from .word_forms import loose


def _digest(word: str) -> int:
    return crc32(loose(word).encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class ClassifiedWords:
    kinds: np.ndarray
    # Of the words, in order, so that the file spells none of them out.
    digests: np.ndarray
    # Each word's place in `kinds`.
    places: np.ndarray
    # The fingerprint of the lexicon that it learned from.
    trained_on: np.ndarray

    @classmethod
    def of(cls, answers: Mapping[str, str], trained_on: str) -> "ClassifiedWords":
        kinds, places = np.unique([*answers.values()], return_inverse=True)
        digests, firsts = np.unique(
            np.array([*map(_digest, answers)], np.uint32), return_index=True
        )
        return cls(kinds, digests, places[firsts].astype(np.uint8), np.array(trained_on))

    @classmethod
    def load(cls, path: Path) -> "ClassifiedWords":
        with np.load(path) as arrays:
            return cls(**arrays)

    def __call__(self, word: str) -> str | None:
        at = self.digests.searchsorted(digest := np.uint32(_digest(word)))
        is_there = at < len(self.digests) and self.digests[at] == digest
        return str(self.kinds[self.places[at]]) if is_there else None
