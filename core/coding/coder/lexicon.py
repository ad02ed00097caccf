"""The word lists that suggest each code."""

import tomllib
from collections.abc import Sequence
from functools import cache

import numpy as np

from ...base import ASSETS, WordList, split_words
from ..codebook import CODES, INCOHERENT, STEREOTYPE, WITHHELD_CODE

FOLDER = ASSETS / "coder"
TRAINED_CODES = tuple(code for code in CODES if code not in (WITHHELD_CODE, INCOHERENT))
LISTED_CODES = tuple(code for code in TRAINED_CODES if code != STEREOTYPE)


@cache
def _lists() -> list[WordList]:
    lists = tomllib.loads((FOLDER / "words.toml").read_text(encoding="utf-8"))
    return [WordList(split_words(lists[code])) for code in LISTED_CODES]


def listed_words(words: Sequence[str]) -> np.ndarray:
    """For each folded word of a text, and each list: is the word in one of its entries?"""
    hits, text = np.zeros((len(words), len(LISTED_CODES)), dtype=bool), f" {' '.join(words)} "
    for column, entries in enumerate(_lists()):
        hits[list(entries.words_in(text)), column] = True
    return hits
