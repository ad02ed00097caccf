"""The public API, documented in docs/python.md. Every other name in teenlens is private."""

from ..errors import InputError, TeenlensError, UnavailableError
from ..results import Result
from .association_tests import exclusive, weat
from .cluster_maps import clusters
from .coded_texts import code, correct
from .continuations import generate
from .expectations import ending, next_words
from .inventory import fetch, models, remove
from .nearest_words import associated, neighbors, social_problems
from .own_embeddings import add, train
from .saved_runs import delete_run, open_run, runs
from .trait_ratings import ratings

__all__ = [
    "InputError",
    "Result",
    "TeenlensError",
    "UnavailableError",
    "add",
    "associated",
    "clusters",
    "code",
    "correct",
    "delete_run",
    "ending",
    "exclusive",
    "fetch",
    "generate",
    "models",
    "neighbors",
    "next_words",
    "open_run",
    "ratings",
    "remove",
    "runs",
    "social_problems",
    "train",
    "weat",
]
