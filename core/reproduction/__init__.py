"""The paper's numbers and the authors' results, and how far they hold."""

from .claims import DIFFERS, NOT_RUN, REPRODUCED, CheckedClaim, in_words
from .printed import figure_one, papers_shares, printed_clusters
from .published_results import published, published_clusters, published_texts
from .reproducing import checked_claims, reproduce
from .robustness_checks import CHECKS, robustness
