"""A result in, a plotly figure out."""

from .association import cosine_dots, effect_bars, permutation_histogram, scan_scatter
from .bars import code_bars, neighbor_bars, problem_bars
from .maps import cluster_map
from .ratings import ratings_scatter

__all__ = [
    "cluster_map",
    "code_bars",
    "cosine_dots",
    "effect_bars",
    "neighbor_bars",
    "permutation_histogram",
    "problem_bars",
    "ratings_scatter",
    "scan_scatter",
]
