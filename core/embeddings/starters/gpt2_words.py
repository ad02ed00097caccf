"""`gpt2-words`: GPT-2's table of tokens, cut down to whole words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ... import hub
from ...progress import Progress
from ..frequency import word_frequencies
from ..source import Source
from .centring import centred

if TYPE_CHECKING:
    from tokenizers import Tokenizer

REPO = "openai-community/gpt2"
# Chosen by WordSim-353 and SimLex-999: python -m benchmarks.starter_quality
DROPPED_COMPONENTS = 8
_LEAST_FREQUENCY = 3e-7
_LEAST_SHARE_ALONE = 1 / 3


def recipe() -> object:
    return [REPO, DROPPED_COMPONENTS, _LEAST_FREQUENCY, _LEAST_SHARE_ALONE]


def read(
    required: Sequence[str], progress: Progress, *, dropped: int = DROPPED_COMPONENTS
) -> Source:
    from safetensors import safe_open
    from tokenizers import Tokenizer

    folder = hub.fetch_model(REPO, progress)
    progress("Building word vectors from GPT-2, once", 0.5)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    with safe_open(folder / "model.safetensors", framework="numpy") as weights:
        table = weights.get_tensor("wte.weight")

    frequency = word_frequencies("en")
    words = sorted(
        {*_whole_words(tokenizer), *required}, key=lambda w: (-frequency.get(w.lower(), 0), w)
    )
    pieces = _pieces(tokenizer, words)
    vectors = centred(np.array([table[ids].mean(axis=0) for ids in pieces]), dropped=dropped)
    composed = [word for word, ids in zip(words, pieces, strict=True) if len(ids) > 1]
    return Source([(words, vectors)], composed=composed)


def _pieces(tokenizer: "Tokenizer", words: Sequence[str]) -> list[list[int]]:
    return [encoding.ids for encoding in tokenizer.encode_batch([f" {word}" for word in words])]


def _whole_words(tokenizer: "Tokenizer") -> list[str]:
    """Lower-case tokens, less those that mostly start longer words, as `soc` does."""
    frequency = {
        word: share
        for word, share in word_frequencies("en").items()
        if share > _LEAST_FREQUENCY / 3 and re.fullmatch("[a-z]{2,}|a|i", word)
    }
    alone: dict[int, str] = {}
    uses: defaultdict[int, float] = defaultdict(float)
    for word, ids in zip(frequency, _pieces(tokenizer, list(frequency)), strict=True):
        uses[ids[0]] += frequency[word]
        if len(ids) == 1:
            alone[ids[0]] = word
    return [
        word
        for token, word in alone.items()
        if frequency[word] > max(uses[token] * _LEAST_SHARE_ALONE, _LEAST_FREQUENCY)
    ]
