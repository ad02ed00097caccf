"""The trained part of the coder: a few small networks that score each word for each code.

A passage's score is that of its strongest word, plus one for the passage as a whole. So the words
that are highlighted are the very ones that decided.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .lexicon import FOLDER


@dataclass(frozen=True)
class Head:
    """Each array has one network's weights in each row, and their scores are averaged."""

    to_hidden: np.ndarray
    hidden_bias: np.ndarray
    to_word: np.ndarray
    list_to_word: np.ndarray
    to_passage: np.ndarray
    bias: np.ndarray

    def scores(self, vectors: np.ndarray, listed: np.ndarray) -> np.ndarray:
        """For each word and code; a passage has the codes for which some word is above 0."""
        inputs = np.hstack([vectors, listed], dtype=np.float32)
        hidden = np.maximum(inputs @ self.to_hidden + self.hidden_bias, 0)
        whole = hidden.mean(axis=1, keepdims=True) @ self.to_passage + self.bias
        return (hidden @ self.to_word + listed @ self.list_to_word + whole).mean(axis=0)


@cache
def trained_head(language: str) -> Head:
    with np.load(FOLDER / f"{language}.npz") as arrays:
        return Head(**{name: arrays[name].astype(np.float32) for name in arrays})
