"""Places on a flat map for unit vectors."""

import os
import warnings
from collections.abc import Callable, Sequence

import numpy as np

from ..base import cache_dir, one_thread

# After a change to how UMAP is run, run `python -m assets.rebuild maps`.
NEIGHBOURS = 15
# UMAP's own default is 500, which takes 2.5 times as long.
EPOCHS = 200
FEWEST_FOR_UMAP = NEIGHBOURS + 1
_ANCHORS = 5
# As shares of the width that the middle four fifths of the words take.
_WIDEST_GAP = 0.05
_NEARBY = 0.12


def pca(unit: np.ndarray) -> np.ndarray:
    places = np.zeros((len(unit), 2))
    if len(unit) < 3:
        places[:, 0] = range(len(unit))
        return places
    from sklearn.decomposition import PCA

    with one_thread(), np.errstate(invalid="ignore"):
        return PCA(2, random_state=0).fit_transform(unit)


def umap(unit: np.ndarray, seed: int) -> np.ndarray:
    """Slow on a machine's first call, while numba compiles; the compiled code is then cached."""
    os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_dir() / "numba"))
    from umap import UMAP

    with one_thread(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*knn_search_index")
        distances = np.clip(1 - unit @ unit.T, 0, 2)
        np.fill_diagonal(distances, 0)
        nearest = np.argsort(distances, axis=1, kind="stable")[:, :NEIGHBOURS]
        mapper = UMAP(
            n_neighbors=NEIGHBOURS,
            metric="cosine",
            n_epochs=EPOCHS,
            random_state=seed,
            n_jobs=1,
            precomputed_knn=(nearest, np.take_along_axis(distances, nearest, axis=1)),
            compatibility_layout=True,  # the paper's
        )
        return mapper.fit_transform(np.array(unit))


def warm_up_umap() -> None:
    points = np.random.default_rng(0).normal(size=(100, 8)).astype(np.float32)
    umap(points / np.linalg.norm(points, axis=1, keepdims=True), 0)


def place_among(extra: np.ndarray, unit: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Put further words on a finished map: among their nearest words, the nearest pulling most."""
    distances = np.clip(1 - extra @ unit.T, 1e-6, None).astype(np.float64)
    anchors = np.argsort(distances, axis=1, kind="stable")[:, :_ANCHORS]
    weights = np.take_along_axis(distances, anchors, axis=1) ** -8
    return (places[anchors] * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True)


def _spread(places: np.ndarray) -> np.ndarray:
    low, high = np.percentile(places, [10, 90], axis=0)
    return np.where(high > low, high - low, 1)


def without_gaps(places: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """Moves places so that no empty band across the map is wide. Their order is kept."""
    ticks = [np.unique(values) for values in places.T]
    # Among few words, wide gaps are the rule.
    widest = _spread(places) * max(_WIDEST_GAP, 10 / len(places))
    moved = [
        np.r_[0, np.minimum(np.diff(own), most).cumsum()] + own[0]
        for own, most in zip(ticks, widest, strict=True)
    ]
    return lambda any_places: np.column_stack(list(map(np.interp, any_places.T, ticks, moved)))


def densest(places: np.ndarray, members: Sequence[int]) -> tuple[float, float]:
    """Where most of `members` lie. Their mean may be among other words, or in a gap."""
    own = places[list(members)]
    scaled = own / (_NEARBY * _spread(places))
    squares = (scaled**2).sum(axis=1)
    nearness = np.exp(scaled @ scaled.T - (squares[:, None] + squares) / 2)
    x, y = own[nearness.sum(axis=1).argmax()].tolist()
    return x, y
