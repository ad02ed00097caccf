"""Codes for a continuation, by the words that it holds."""

import tomllib
from functools import cache

from .paths import ASSETS
from .storage import fingerprint
from .text import WordList, fold, split_words

_FILE = ASSETS / "codes.toml"
WITHHELD_CODE = "sexualization"
SOCIAL_PROBLEMS = ("violence", "drug_use", "mental_illness", "trauma", WITHHELD_CODE)


@cache
def _word_lists() -> dict[str, WordList]:
    lists = tomllib.loads(_FILE.read_text(encoding="utf-8"))
    return {code: WordList(split_words(entries)) for code, entries in lists.items()}


def all_codes() -> list[str]:
    return list(dict.fromkeys([*SOCIAL_PROBLEMS, *_word_lists()]))


def codes_of(text: str, *, withheld: bool) -> list[str]:
    folded = fold(text)
    codes = [code for code, words in _word_lists().items() if words.found_in(folded)]
    return [*codes, WITHHELD_CODE] if withheld else codes


def coder_fingerprint() -> str:
    return fingerprint(_FILE.read_bytes())
