"""The content rules: which words are veiled, which texts withheld, which prompts refused."""

from .answers import FEWEST_PUPILS, answer_is_withheld, answer_to_keep
from .classroom import (
    FREE,
    READ_TEXTS,
    STUDYS_PROMPTS,
    change_class_rules,
    class_rules,
    in_classroom,
    policy_for,
    require_fit_to_hand_out,
)
from .columns import is_fit_heading, is_label, kept_cells, traces_of, without_withheld
from .instructions import check_instruction
from .lists import lists_fingerprint
from .masks import VEIL, classroom_wording, masked, only_read, veiled
from .screen import withheld_among
from .texts import (
    PLACEHOLDER,
    about_a_minor,
    as_withheld,
    check_prompt,
    is_allowed,
    is_exempt,
    is_listed,
    is_profane,
    is_romantic,
    is_sensitive,
    is_unfit_word,
    is_withheld,
    judged,
    may_be_about_a_minor,
    may_be_sexual,
    must_withhold,
)
from .vectors import Veil
