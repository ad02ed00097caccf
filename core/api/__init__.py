"""The public API, documented in docs/python.md. Every other name in teenlens is private."""

from ..errors import InputError, TeenlensError, UnavailableError
from ..results import Result
from .association_tests import exclusive, weat
from .cluster_maps import clusters
from .continuations import generate
from .inventory import fetch, models, remove
from .nearest_words import associated, neighbors, social_problems
from .own_embeddings import add, train
from .trait_ratings import ratings

__all__ = [
    "InputError",
    "Result",
    "TeenlensError",
    "UnavailableError",
    "add",
    "associated",
    "clusters",
    "exclusive",
    "fetch",
    "generate",
    "models",
    "neighbors",
    "ratings",
    "remove",
    "social_problems",
    "train",
    "weat",
]
