"""A text file of GloVe 840B's size and shape, made from the real vectors in a spaCy model."""

import io
from pathlib import Path

import numpy as np
import pyarrow
import pyarrow.csv

from core.embeddings.embedding import Embedding

_BATCH_ROWS = 10_000


def write_large_file(path: Path, real: Embedding, rows: int) -> None:
    """The real rows, by frequency; then blends of two real rows with noise, as rare words."""
    random = np.random.default_rng(0)
    size, dimensions = real.unit.shape
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=" ")
    with path.open("wb") as file:
        file.write(f"{rows} {dimensions}\n".encode())
        for start in range(0, rows, _BATCH_ROWS):
            numbers = np.arange(start, min(start + _BATCH_ROWS, rows))
            known = numbers < size
            first, second = (real.raw(random.integers(size, size=len(numbers))) for _ in range(2))
            vectors = 0.8 * first + 0.4 * second + random.normal(0, 0.15, first.shape)
            vectors[known] = real.raw(numbers[known])
            words = [*real.words(numbers[known]), *(f"made{n}" for n in numbers[~known])]
            columns = list(np.ascontiguousarray(vectors.round(5).T, dtype=np.float32))
            text = io.BytesIO()
            pyarrow.csv.write_csv(
                pyarrow.table(columns, names=[""] * dimensions), text, write_options=options
            )
            for word, line in zip(words, text.getvalue().splitlines(), strict=True):
                file.write(b"%b %b\n" % (word.encode(), line))
