"""Tests, intervals, agreement, clusters and layouts: arrays in, numbers out."""

from .agreement import correlate, krippendorff_alpha
from .comparison import (
    CANNOT_TELL,
    FEWEST_UNITS,
    HIGHER,
    NOT_HIGHER,
    Cause,
    Comparison,
    Doubt,
    Gap,
    Group,
    GroupShare,
    compare,
    gap_columns,
)
from .kmeans import Clustering, cluster
from .layout import densest, place_among, warm_up_umap, without_gaps
from .paired import detectable_gap
from .prediction_powered import (
    NO,
    NOT_ASKED,
    SKIPPED,
    YES,
    Items,
    checked_comparison,
    corrected_gap,
    corrected_share,
)
from .robustness import weakest_effects
from .scan import Exclusive, exclusive_words
from .shares import Share, kappa, list_share, nearest_without_each, numbered, share_of
from .two_targets import lean
from .weat import Association, effect_sizes, sc_weat
