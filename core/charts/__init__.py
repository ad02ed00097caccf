"""A result in, a plotly figure out."""

from .association import cosine_dots, effect_bars, permutation_histogram, scan_scatter
from .bars import count_bars, neighbor_bars, problem_bars
from .checks import interval_dots, lean_dots
from .codes import code_grid, share_bars
from .comparison import effect_dots, theme_bars
from .expectations import ending_bars, next_word_bars
from .maps import cluster_map
from .own_words import feeling_scatter, words_over_map
from .ratings import ratings_scatter
from .style import enlarged

__all__ = [
    "cluster_map",
    "code_grid",
    "cosine_dots",
    "count_bars",
    "effect_bars",
    "effect_dots",
    "ending_bars",
    "enlarged",
    "feeling_scatter",
    "interval_dots",
    "lean_dots",
    "neighbor_bars",
    "next_word_bars",
    "permutation_histogram",
    "problem_bars",
    "ratings_scatter",
    "scan_scatter",
    "share_bars",
    "theme_bars",
    "words_over_map",
]
