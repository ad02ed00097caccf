import numpy as np

BASE = "cat 1 0 0\ndog 0.8 0.6 0\nsky 0 0 1\nsea 0 0.6 0.8\n"
# On the guard's list of sexual words, and meaningless: tests never use the real ones in a text.
MARKER = "xqzmarker"


def unit_vectors(count, dimensions=12, *, seed=0):
    vectors = np.random.default_rng(seed).normal(size=(count, dimensions))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def glove_text(words, vectors=None):
    vectors = unit_vectors(len(words)) if vectors is None else vectors
    rows = zip(words, vectors, strict=True)
    return "".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in rows)


def everything_in(folder):
    """The bytes of every file under a folder, as one text to search."""
    return "".join(p.read_bytes().decode("latin-1") for p in folder.rglob("*") if p.is_file())
