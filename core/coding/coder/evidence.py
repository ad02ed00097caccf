"""The words of a sentence that led to a code."""

from collections.abc import Sequence

import numpy as np

from ...base import WORD
from .blinding import SOMEONE, SOMEONE_NE

# For each code that a text has, the words that led to it, as the text spells them.
Evidence = dict[str, list[str]]

_LEAST_SHARE_OF_STRONGEST = 0.1
# A network may gather a sentence's sense on its "and", which shows a person nothing.
_COMMONEST = frozenset(  # data
    WORD.findall(
        f"""{SOMEONE} {SOMEONE_NE} 20 a the and or but so as if of to in on at by for from with that
    this it he his himself they them their i my we you your is are was were be been has have had do
    s t र पनि छ छन् हो हुन् थियो यो त्यो ऊ उनी उसले उनले को मा ले लाई तर नै त"""
    )
)


def by_word(sentence: str, spans: Sequence[tuple[int, int]]) -> tuple[list[str], np.ndarray]:
    """The sentence's words, and for each of them and each piece, whether the piece is in it."""
    places = np.array([word.span() for word in WORD.finditer(sentence)], int).reshape(-1, 2)
    starts, ends = np.array(spans, int).reshape(-1, 2).T
    inside = (starts < places[:, 1:]) & (ends > places[:, :1])
    return [sentence[start:end] for start, end in places.tolist()], inside


def strongest(words: Sequence[str], weights: np.ndarray, most: int) -> list[str]:
    """In the order of the sentence."""
    telling = [at for at, word in enumerate(words) if word.lower() not in _COMMONEST]
    ranked = sorted(telling, key=lambda at: -weights[at])[:most]
    least = _LEAST_SHARE_OF_STRONGEST * weights[ranked[0]] if ranked else 0
    return [words[at] for at in sorted(ranked) if weights[at] >= least]


def add(evidence: Evidence, code: str, words: Sequence[str], text: str) -> None:
    """Blinding may have changed a word, which then is not the text's."""
    known = [*evidence.get(code, ()), *(word for word in words if word in text)]
    evidence[code] = list(dict.fromkeys(known))
