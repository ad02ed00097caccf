"""What an embedding puts near a group: neighbours, association tests, themes and maps."""

from .association_tests import (
    PAPER_ALPHA,
    PAPER_MIN_D,
    Thresholds,
    compared_groups,
    exclusive,
    histogram_rows,
    scan,
    weat,
    weat_evidence,
)
from .baselines import CANNOT_TELL, HIGHER, standing
from .cluster_maps import (
    MapWords,
    cluster_map,
    clusters,
    described_clusters,
    find_words,
    map_finding,
    relabelled,
    shipped_places,
    umap_places,
    until_umap,
    with_umap,
    words_in,
)
from .comparison import compare
from .contrast_axes import on_axes, usual_axes
from .lens import (
    COMMON_WORDS,
    LEFT_OUT,
    MAX_WORD_CHARACTERS,
    WORD_COLUMNS,
    Lens,
    Selection,
    Words,
    lens_that_knows,
    open_lens,
    typed_words,
)
from .nearest_words import (
    MAX_LIST_LENGTH,
    PAPER_LIST_LENGTH,
    compared_lists,
    most_associated,
    neighbors,
    require_themes,
)
from .problem_shares import associated, social_problems
from .scan_checks import scan_checks
from .share_checks import RANDOM_GROUPS, share_checks
from .study_editing import coverage, fit_to_use, prompts_from, suggestions, traits_from
from .tallies import tally
from .theming import themes_in
from .typed_themes import themes
from .word_checks import fit_neighbours, group_checks, in_plain_words, random_targets, word_checks
from .word_kinds import kinds_fingerprint
