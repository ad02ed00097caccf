"""What people say of themselves: the paper's cohorts, surveys made elsewhere, and workshops."""

from .agreement import Correlation, correlate, krippendorff_alpha
from .cohorts import COHORTS, SCALE, Raters, Rating, cohort_raters, cohort_ratings, cohort_words

__all__ = [
    "COHORTS",
    "SCALE",
    "Correlation",
    "Raters",
    "Rating",
    "cohort_raters",
    "cohort_ratings",
    "cohort_words",
    "correlate",
    "krippendorff_alpha",
]
