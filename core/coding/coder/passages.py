"""A text in parts of the length that the coder learned from, cut where a sentence ends."""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from ...base import folded_words

PASSAGE_WORDS = 64
_BATCH = 16
_SENTENCE_END = regex.compile(r"[.!?।\n]")


@dataclass(frozen=True)
class Passage:
    text: str
    # Folded, and where each starts and ends in the text.
    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]


def passages(text: str) -> list[Passage]:
    """Of about equal length, so that no last one is left with a word or two."""
    found, parts = folded_words(text), []
    first = start = 0
    while first < len(found):
        after = _next_cut(text, found, first)
        end = found[after][1] if after < len(found) else len(text)
        words = found[first:after]
        spans = tuple((begins - start, ends - start) for _, begins, ends in words)
        parts.append(Passage(text[start:end], tuple(word for word, _, _ in words), spans))
        first, start = after, end
    return parts


def batches_by_length(parts: Iterable[Passage]) -> list[list[Passage]]:
    """Each passage once, among others of about its length, so that little is padding."""
    ordered = sorted(dict.fromkeys(parts), key=lambda part: len(part.text))
    return [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]


def _next_cut(text: str, found: list[tuple[str, int, int]], first: int) -> int:
    left = len(found) - first
    if left <= PASSAGE_WORDS:
        return len(found)
    even = first + left // -(-left // PASSAGE_WORDS)
    allowed = range(first + PASSAGE_WORDS // 4, min(first + PASSAGE_WORDS, len(found) - 4) + 1)
    ends = [at for at in allowed if _SENTENCE_END.search(text, found[at - 1][2], found[at][1])]
    return min(ends, key=lambda at: abs(at - even), default=even)
