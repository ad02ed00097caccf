"""Vectors that a Python program already holds: a gensim object, or words with an array."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ...base import InputError, say
from ..raw_vectors import RawVectors, in_batches, require_dimensions
from ..subwords import Subwords


def read_array(words: Iterable[Any], vectors: Any) -> RawVectors:
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError("With an array of vectors, give a list of words, one for each row.")
    listed = list(words)
    try:
        matrix = np.asarray(vectors)
    except ValueError as error:
        raise InputError("The vectors are not a table: {error}", error=error) from None
    if matrix.ndim != 2 or len(matrix) != len(listed) or matrix.dtype.kind not in "fiu":
        raise InputError(
            "The vectors must be numbers, with a row for each of the {n:,} words. These are "
            "{dtype}, in the shape {shape}.",
            n=len(listed),
            dtype=matrix.dtype,
            shape=matrix.shape,
        )
    require_dimensions(matrix.shape[1], say("The array"))
    for row, word in enumerate(listed, 1):
        if not (isinstance(word, str) and word.strip()):
            raise InputError(
                "Word {row} is {word}; each must be a text that is not empty.",
                row=row,
                word=repr(word),
            )
    spelt = [word.encode(errors="replace").decode() for word in listed]
    return RawVectors(in_batches(spelt, matrix))


def read_gensim(model: Any) -> RawVectors:
    """A `KeyedVectors`, or a model that has them as `wv`."""
    keyed = getattr(model, "wv", model)
    if not hasattr(keyed, "index_to_key"):
        raise InputError(
            "Give a path, a gensim model or KeyedVectors, or a list of words and an array of their "
            "vectors; not this {name} alone.",
            name=type(model).__name__,
        )
    # gensim keeps empty places for the words that a file repeats.
    words = [str(key) for key in keyed.index_to_key if key is not None]
    source = read_array(words, keyed.vectors[: len(words)])
    counts = keyed.expandos.get("count")
    # For a file without counts, gensim makes up a countdown.
    if counts is not None and (np.diff(counts[: len(words)]) != -1).mean() > 0.1:
        source = replace(source, counts=counts[: len(words)])
    if getattr(keyed, "bucket", 0) and keyed.max_n:
        source = replace(source, subwords=Subwords(keyed.min_n, keyed.max_n, keyed.vectors_ngrams))
    return source
