"""The codes that any text is given, and the comparison of their shares between groups."""

from .checked_samples import checked
from .code_shares import (
    ANY_PROBLEM,
    LIKE_FOR_LIKE,
    accuracy,
    by_code,
    by_model,
    has_code,
    measures_of,
    of_target,
    shares_by,
)
from .codebook import (
    CODES,
    DEFINITIONS,
    SOCIAL_PROBLEMS,
    STEREOTYPE,
    WITHHELD_CODE,
    Codebook,
    is_a_text,
    machines_codes,
    readable,
)
from .coded_results import TEXT_COLUMNS, coded_result, row_of, share, with_corrections
from .coder.coder import coder_for, encoder_resource, is_by_best_coder
from .column_shares import comparable_columns, compared_by
from .corrections import UNNAMED, any_unclaimed, claim, stored_corrections
from .people_codes import PEOPLE_COLUMNS, agreement_of_pairs, agreement_on
from .samples import CAUSES
from .text_files import Pairs, TextFile, text_file, texts_in
