"""The content rules: which words are veiled, which texts withheld, which prompts refused."""

from .lists import lists_fingerprint
from .masks import VEIL, masked, veiled
from .texts import check_prompt, is_sensitive, must_withhold
from .vectors import Veil

__all__ = [
    "VEIL",
    "Veil",
    "check_prompt",
    "is_sensitive",
    "lists_fingerprint",
    "masked",
    "must_withhold",
    "veiled",
]
