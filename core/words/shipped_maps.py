"""The opening maps of the built-in embeddings, which would otherwise wait for UMAP to compile.

The file holds no word. A place goes with the first few numbers of its word's vector, so it is
found for the same vectors under any name, and for no others.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..files import Shipped
from ..stats import layout, place_among

SHIPPED = Shipped("maps")
SEED = 0
QUESTION = (layout.NEIGHBOURS, layout.EPOCHS, SEED)
_KEY_NUMBERS = 6
# Wider than any two computers' rounding, and far narrower than two words' difference.
_SAME_WITHIN = 1e-4
_LEAST_SHARE_BORROWED = 0.5


def as_shipped(unit: np.ndarray, places: np.ndarray) -> list:
    return np.column_stack([places, unit[:, :_KEY_NUMBERS]]).tolist()


@cache
def _maps() -> list[np.ndarray]:
    return [np.array(each.value) for each in SHIPPED.all(*QUESTION).values()]


def _matches(unit: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, bool]]:
    """For each map: which of the words it has, their places, and whether it has no others."""
    own = unit[:, :_KEY_NUMBERS].astype(np.float64)
    for table in _maps() if own.shape[1] == _KEY_NUMBERS else []:
        places, keys = table[:, :2], table[:, 2:]
        nearest = (own @ keys.T - (keys**2).sum(axis=1) / 2).argmax(axis=1)
        known = np.abs(own - keys[nearest]).max(axis=1) < _SAME_WITHIN
        yield known, places[nearest[known]], len(set(nearest[known].tolist())) == len(table)


def shipped_places(unit: np.ndarray) -> np.ndarray | None:
    """UMAP's places for just these vectors, with the usual seed."""
    return next((own for known, own, is_all in _matches(unit) if is_all and known.all()), None)


def borrowed_places(unit: np.ndarray) -> np.ndarray | None:
    """From a map that has most of them, as another cut of GloVe does. The rest go among those."""
    best = max(_matches(unit), key=lambda match: match[0].sum(), default=None)
    if best is None or best[0].mean() < _LEAST_SHARE_BORROWED:
        return None
    known, theirs, _is_all = best
    places = place_among(unit, unit[known], theirs)
    places[known] = theirs
    return places
