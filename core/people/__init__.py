"""What people say of themselves: the paper's cohorts, surveys made elsewhere, and workshops."""

from .cohorts import COHORTS, SCALE, Raters, cohort_raters, cohort_ratings, cohort_words
from .lexicon import LEXICON, kept_lexicon, lexicon_resource
from .own_words import feeling_clusters, feelings, use_lexicon, words_on_map
from .surveys import Survey, read_survey
from .trait_ratings import (
    beside_cosines,
    default_cohort,
    rating_checks,
    ratings,
    ratings_given,
    survey_preview,
    trait_odds,
    traits_on_map,
)
