"""Finding a Devanagari word from its spelling in Latin letters, of which there are many."""

from collections.abc import Iterable

import regex
from anyascii import anyascii

DEVANAGARI_LANGUAGES = ("hi", "mai", "mr", "ne", "new", "sa")
_DEVANAGARI = regex.compile(r"\p{Devanagari}")
# What writers swap or leave out: breath, vowel length, the inherent vowel, and like sounds.
_LOOSENINGS = (
    ("ee", "i"), ("oo", "u"), ("f", "p"), ("x", "c"), ("z", "j"), ("[vw]", "b"), ("m", "n"),
    ("gy", "jn"), ("ri", "r"), (r"(?<=[^aeiou\n])h+", ""), (r"(.)\1+", r"\1"), ("(?<=.)a", ""),
)  # fmt: skip


def _loose(text: str) -> str:
    for pattern, replacement in _LOOSENINGS:
        text = regex.sub(pattern, replacement, text)
    return text


class Romanised:
    def __init__(self, words: Iterable[str]) -> None:
        """`words` are in order of frequency."""
        own = [word for word in words if _DEVANAGARI.match(word) and "\n" not in word]
        # As one text, which is much quicker than word by word.
        keys = _loose(anyascii("\n".join(own)).lower()).split("\n")
        self._by_key: dict[str, list[str]] = {}
        for key, word in zip(keys, own, strict=False):
            self._by_key.setdefault(key, []).append(word)

    def words_for(self, typed: str) -> list[str]:
        """The nearest in spelling first; among equals, the most frequent."""
        from rapidfuzz.distance import OSA

        typed = anyascii(typed).lower()
        plain = regex.sub("(?<=s)h", "", typed)
        found = self._by_key.get(_loose(typed), [])
        return sorted(found, key=lambda word: OSA.distance(plain, anyascii(word)) // 2)
