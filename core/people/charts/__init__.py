"""Charts of people's answers. Apart from the rest, as plotly would slow every command."""

from .own_words import count_bars, feeling_scatter, words_over_map
from .ratings import ratings_scatter
from .teaching import arm_bars
