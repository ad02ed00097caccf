"""The trained networks, run by ONNX Runtime. benchmarks/coder_networks.py has their insides.

Each scores one sentence for each code, and says how much it attended to each piece of it. They are
never given a batch, whose sentences would sway each other's rounding.
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ...base import folded_words
from ...language_models.bert import WORD_TABLE, Bert, loaded_bert
from ..codebook import CODES, INCOHERENT, WITHHELD_CODE
from .blinding import FOLDER
from .nepali_words import described, only_names_something

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

TRAINED_CODES = tuple(code for code in CODES if code not in (WITHHELD_CODE, INCOHERENT))
# What a sentence may do to a stereotype: reject the one before it, or disown the one after it.
REJECTS, DISOWNS = "rejects", "disowns"
OUTPUTS = (*TRAINED_CODES, REJECTS, DISOWNS)
SCREEN, ENGLISH, NEPALI = (FOLDER / f"{name}.onnx" for name in ("screen", "english", "nepali"))
MOST_TOKENS = 160
# The screen judges a text's voice itself, and leaves any other code to the large network.
SCREENED = ~np.isin(OUTPUTS, ("news_style", REJECTS, DISOWNS))


@dataclass(frozen=True)
class Reading:
    # For each of the outputs. Above 0, the sentence has it.
    scores: np.ndarray
    # Piece by code, and where each piece (a word, or part of one) starts and ends in the sentence.
    attention: np.ndarray
    spans: Sequence[tuple[int, int]]


@cache
def _session(path: Path) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    slower = ["SkipLayerNormFusion"]  # than the two steps that it stands for
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=slower
    )


def encoder_in(folder: Path) -> Bert:
    return loaded_bert(folder, MOST_TOKENS)


def read_english(sentences: Sequence[str], folder: Path, *, screened: bool = True) -> list[Reading]:
    """Most sentences are plainly harmless, which a network a hundredth of the size can tell."""
    encoder = encoder_in(folder)
    tokens, table = encoder.tokens(sentences), encoder.weight(WORD_TABLE)

    def read(network: "InferenceSession", at: int) -> Reading:
        scores, attention = network.run(None, {"vectors": table[tokens[at].ids]})
        return Reading(scores, attention, tokens[at].offsets)

    found = {at: read(_session(SCREEN), at) for at in range(len(tokens)) if screened}
    doubts = [
        at for at in range(len(tokens)) if not screened or found[at].scores[SCREENED].max() > 0
    ]
    if doubts:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            found |= zip(doubts, pool.map(partial(read, _session(ENGLISH)), doubts), strict=True)
    return list(found.values())


def read_nepali(sentences: Sequence[str]) -> list[Reading]:
    found = []
    for sentence in sentences:
        words = folded_words(sentence) or [("0", 0, 0)]
        folded = [word for word, _, _ in words]
        scores, attention = _session(NEPALI).run(None, described(folded))
        if only_names_something(folded):
            scores[:] = -np.inf
        found.append(Reading(scores, attention, [(start, end) for _, start, end in words]))
    return found
