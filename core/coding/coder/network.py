"""The trained part of the coder. A reader gives each word a state, which depends on the words
around it. For each code, the head then chooses words to attend to, and judges by their states.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .lexicon import FOLDER, LISTED_CODES, TRAINED_CODES, listed_words
from .passages import Passage, batches_by_length
from .readers import EnglishReader, NepaliReader, padded

WEIGHTS = {"en": FOLDER / "english.npz", "ne": FOLDER / "nepali.npz"}
# A pretrained parameter is stored as its change, in steps of a size kept under this ending.
PRETRAINED, STEP = "reader.encoder.", ".step"
# Weighs the word lists against the states.
_LISTED = 3


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.look = nn.Linear(width + len(LISTED_CODES), len(TRAINED_CODES))
        self.judge = nn.Linear(width + len(LISTED_CODES), len(TRAINED_CODES))
        self.whole = nn.Linear(width, len(TRAINED_CODES))

    def forward(self, states: Tensor, listed: Tensor, is_word: Tensor) -> tuple[Tensor, Tensor]:
        """Each passage's score for each code, and each word's share of that code's attention."""
        words = torch.cat([states, listed * _LISTED], dim=-1)
        attention = self.look(words).masked_fill(~is_word, -torch.inf).softmax(dim=1)
        mean = (states * is_word).sum(dim=1) / is_word.sum(dim=1)
        return (attention * self.judge(words)).sum(dim=1) + self.whole(mean), attention


def listed_in(parts: Sequence[Passage]) -> Tensor:
    return padded([listed_words(part.words) for part in parts]).float()


class Network(nn.Module):
    def __init__(self, reader: nn.Module, width: int) -> None:
        super().__init__()
        self.reader, self.head = reader, Head(width)

    def forward(self, parts: Sequence[Passage], listed: Tensor) -> tuple[Tensor, Tensor]:
        is_word = padded([np.ones((len(part.words), 1), dtype=bool) for part in parts])
        return self.head(self.reader(parts, listed), listed, is_word)

    @torch.inference_mode()
    def read(self, parts: Sequence[Passage]) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each passage: its scores, above 0 where it has the code, and its words' attention."""
        found = {
            part: (scores.numpy(), attention[: len(part.words)].numpy())
            for batch in batches_by_length(parts)
            for part, scores, attention in zip(batch, *self(batch, listed_in(batch)), strict=True)
        }
        return [found[part] for part in parts]


def untrained(encoder: Path | None) -> Network:
    """For English, on its encoder. Nepali has none."""
    reader = EnglishReader(encoder) if encoder else NepaliReader()
    return Network(reader, reader.width)


@cache
def trained(encoder: Path | None) -> Network:
    network = untrained(encoder)
    with np.load(WEIGHTS["en" if encoder else "ne"]) as stored, torch.no_grad():
        for name, parameter in network.named_parameters():
            if not name.startswith(PRETRAINED):
                parameter.copy_(torch.from_numpy(stored[name]))
            elif name in stored:
                parameter += torch.from_numpy(stored[name] * stored[name + STEP])
    return network.eval()
