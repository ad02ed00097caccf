"""The lists of `assets/guard.toml`."""

import tomllib
from functools import cache
from itertools import chain
from typing import Any

from ..base import ASSETS, WordList, split_words
from ..files import fingerprint

# The lists of which one entry can be enough to withhold a text.
SIGNS = ("sexual", "suggestive", "two_senses", "of_the_body")


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "guard.toml").read_text(encoding="utf-8"))


def entries(name: str) -> list[str]:
    value = _file()[name]
    return split_words(value) if isinstance(value, str) else list(value)


def table(name: str) -> dict[str, str]:
    return _file()[name]


@cache
def word_list(*names: str) -> WordList:
    return WordList(entry for name in names for entry in entries(name))


@cache
def lists_in(name: str) -> dict[str, WordList]:
    return {kind: WordList(split_words(words)) for kind, words in table(name).items()}


@cache
def every_sign() -> WordList:
    """A text with none of these needs no closer look."""
    lists = map(entries, SIGNS)
    return WordList(chain(*lists, *map(split_words, table("hints").values())))


@cache
def plainly_sexual() -> WordList:
    """Those words that have no everyday sense."""
    everyday = {*entries("two_senses"), *entries("of_the_body")}
    return WordList(entry for entry in entries("sexual") if entry not in everyday)


@cache
def lists_fingerprint() -> str:
    """Part of the key of whatever is cached after a check, so that stricter lists check it anew."""
    return fingerprint(_file())
