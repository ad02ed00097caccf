"""Exact nearest neighbours, through faiss."""

import numpy as np

# Candidates beyond those asked for, so that float32 rounding cannot decide who is last.
_MARGIN = 16


def nearest(unit: np.ndarray, group: np.ndarray, count: int) -> tuple[list[int], list[float]]:
    """The rows with the highest mean cosine to the rows of `group`, and those means."""
    import faiss

    query = group.astype(np.float64).mean(axis=0)
    # Never more than there are, or faiss pads with -1. It reads the mapped matrix in place.
    wanted = min(count + _MARGIN, len(unit))
    _, (rows,) = faiss.knn(query[None].astype(np.float32), unit, wanted, faiss.METRIC_INNER_PRODUCT)
    cosines = np.clip((unit[rows] * query).sum(axis=1), -1, 1)
    best = np.lexsort((rows, -cosines))[:count]
    return rows[best].tolist(), cosines[best].tolist()
