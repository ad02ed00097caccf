"""The codes that any text is given, and the comparison of their shares between groups."""

from .code_shares import accuracy, by_code, by_model, of_target, shares_by, texts_in_bar
from .codebook import (
    ANY_PROBLEM,
    CODES,
    DEFINITIONS,
    SOCIAL_PROBLEMS,
    STEREOTYPE,
    UNREAD,
    WITHHELD_CODE,
    Codebook,
)
from .coded_results import (
    coded_result,
    groups_compared,
    share_among,
    with_corrections,
    with_withheld,
)
from .coded_texts import checked, coded, coded_texts, coder_of_texts
from .coder.coder import coder_for, encoder_resource, is_by_best_coder
from .coder.languages import language_of
from .codings import (
    BLIND,
    LONGEST_LABEL,
    UNNAMED,
    Coding,
    Codings,
    any_unclaimed,
    claim,
    codings_under,
    forget,
    label_of,
    people,
    store_codings,
    stored_corrections,
)
from .column_shares import comparable_columns, compared_by
from .judging import judged
from .own_codes import study_coder
from .people_codes import (
    Agreement,
    agreement_in_words,
    agreement_of_pairs,
    agreement_on,
    answers_on,
    majority_on,
)
from .text_files import Pairs, TextFile, text_file, texts_in
from .texts import (
    CAUSES,
    PEOPLE_COLUMNS,
    TEXT_COLUMNS,
    CodedText,
    Sample,
    Status,
    Text,
    split_texts,
    texts_of,
)
