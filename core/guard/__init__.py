"""The content rules: which words are veiled, which texts withheld, which prompts refused."""

from .lists import lists_fingerprint
from .masks import VEIL, masked, only_read, veiled
from .texts import (
    PLACEHOLDER,
    about_a_minor,
    check_prompt,
    is_exempt,
    is_romantic,
    is_sensitive,
    may_be_sexual,
    must_withhold,
)
from .vectors import Veil

__all__ = [
    "PLACEHOLDER",
    "VEIL",
    "Veil",
    "about_a_minor",
    "check_prompt",
    "is_exempt",
    "is_romantic",
    "is_sensitive",
    "lists_fingerprint",
    "masked",
    "may_be_sexual",
    "must_withhold",
    "only_read",
    "veiled",
]
