"""What all the charts share."""

from .labels import LABELS_SCRIPT, Label, labelled, readable
from .style import (
    BLUE,
    COLOURS,
    GREY,
    GUIDE,
    ORANGE,
    SYMBOLS,
    after_bar,
    bar_series,
    figure,
    grouped_bars,
    plain,
    row_words,
    titled,
    vertical_guide,
    with_gloss,
    with_intervals,
    with_words,
    word_axis,
)
