"""A result in, a plotly figure out."""

from .association import cosine_dots, effect_bars, permutation_histogram, scan_scatter
from .bars import neighbor_bars, problem_bars
from .codes import code_grid, share_bars
from .expectations import ending_bars, next_word_bars
from .maps import cluster_map
from .ratings import ratings_scatter

__all__ = [
    "cluster_map",
    "code_grid",
    "ending_bars",
    "next_word_bars",
    "share_bars",
    "cosine_dots",
    "effect_bars",
    "neighbor_bars",
    "permutation_histogram",
    "problem_bars",
    "ratings_scatter",
    "scan_scatter",
]
