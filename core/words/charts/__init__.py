"""Charts of words. Apart from the rest, as plotly would slow every command."""

from .maps import STARS, Marks, map_chart
from .shares import interval_dots, problem_bars, share_dots, theme_bars, theme_dots
from .words import (
    cosine_dots,
    effect_bars,
    effect_dots,
    lean_dots,
    neighbor_bars,
    permutation_histogram,
    scan_scatter,
)
