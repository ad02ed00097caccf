"""`nepali-news`: fastText vectors trained on Nepali news, and shipped in `assets/`."""

from collections.abc import Sequence

import numpy as np

from ...paths import ASSETS
from ...progress import Progress
from ...storage import fingerprint
from ..source import Source

FILE = ASSETS / "nepali-news.npz"


def recipe() -> object:
    return fingerprint(FILE.read_bytes())


def read(required: Sequence[str], progress: Progress) -> Source:
    with np.load(FILE) as shipped:
        words = shipped["words"].tobytes().decode().split("\n")
        composed = [words[row] for row in np.flatnonzero(shipped["composed"])]
        return Source([(words, shipped["vectors"])], composed=composed)
