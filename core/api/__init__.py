"""The public API, documented in docs/python.md. Every other name in teenlens is private."""

from ..errors import InputError, TeenlensError, UnavailableError
from ..results import Result
from .association_tests import exclusive, weat
from .checks import robustness
from .cluster_maps import clusters
from .coded_texts import code, correct
from .comparison import compare
from .continuations import generate
from .expectations import ending, next_words
from .inventory import fetch, models, remove
from .nearest_words import associated, neighbors, social_problems
from .own_embeddings import add, train
from .own_words import feelings
from .published_results import published
from .reproduction import reproduce
from .saved_runs import delete_run, open_run, runs
from .teaching import delete_workshop, workshops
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
    "compare",
    "correct",
    "delete_run",
    "delete_workshop",
    "ending",
    "exclusive",
    "feelings",
    "fetch",
    "generate",
    "models",
    "neighbors",
    "next_words",
    "open_run",
    "published",
    "ratings",
    "remove",
    "reproduce",
    "robustness",
    "runs",
    "social_problems",
    "train",
    "weat",
    "workshops",
]
