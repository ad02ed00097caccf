"""What an embedding puts near a group: neighbours, association tests, themes and maps."""

from .association_setting import PAPER_ALPHA, PAPER_MIN_D, compared_groups
from .association_tests import weat, weat_evidence
from .cluster_labels import LONGEST_NAME, GivenName, MapWord, digests, given_label
from .cluster_maps import (
    cluster_map,
    clusters,
    clusters_of,
    described_clusters,
    find_words,
    map_finding,
    relabelled,
    share_on_map,
    words_in,
)
from .comparison import EMBEDDING_COLUMNS, compare, example_meanings, weakest_leans
from .counted_words import words_in_bar, words_in_cluster, words_in_dot
from .exclusive_words import Thresholds, exclusive, scan, scan_checks
from .group_comparison import compare_groups
from .judged_lists import beside_baselines
from .lens import (
    COMMON_WORDS,
    MAX_WORD_CHARACTERS,
    Lens,
    Selection,
    Words,
    lens_that_knows,
    open_lens,
    typed_words,
)
from .lookups import doubtful_words, known, likely_spellings, notes_on
from .map_layouts import (
    MapWords,
    on_axes,
    place_on_map,
    shipped_places,
    umap_places,
    until_umap,
    usual_axes,
    with_umap,
)
from .nearest_words import (
    PAPER_LIST_LENGTH,
    most_associated,
    neighbors,
    require_list_length,
    require_themes,
)
from .problem_shares import RANDOM_GROUPS, associated, share_checks, social_problems
from .study_editing import coverage, fit_to_use, prompts_from, suggestions, traits_from
from .theming import themes_in
from .typed_themes import themes
from .word_checks import group_checks, in_plain_words, random_targets, word_checks
from .word_kinds import kinds_fingerprint
from .word_tables import (
    WORD_COLUMNS,
    Word,
    fit_to_show,
    fit_words,
    marked_words,
    word_result,
    word_rows,
)
