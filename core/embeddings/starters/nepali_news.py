"""`nepali-news`: fastText vectors trained on Nepali news, and shipped in `assets/`."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from ...base import ASSETS, Progress
from ...files import fingerprint
from ..raw_vectors import RawVectors, centred

FILE = ASSETS / "nepali-news.npz"
# Otherwise all rare words are each other's neighbours, whatever they mean.
DROPPED_COMPONENTS = 1


def recipe() -> object:
    return fingerprint(FILE.read_bytes(), DROPPED_COMPONENTS)


def words() -> list[str]:
    """The most frequent first."""
    with np.load(FILE) as shipped:
        return shipped["words"].tobytes().decode().split("\n")


def read(required: Sequence[str], progress: Progress) -> RawVectors:
    listed = words()
    with np.load(FILE) as shipped:
        composed = [listed[row] for row in np.flatnonzero(shipped["composed"])]
        vectors = centred(shipped["vectors"], dropped=DROPPED_COMPONENTS)
    # What starts with a vowel sign is a piece that a stray space broke off a word.
    whole = [row for row, word in enumerate(listed) if unicodedata.category(word[0])[0] != "M"]
    return RawVectors([([listed[row] for row in whole], vectors[whole])], composed=composed)
