"""A state for each word of a passage, in its context. The tensors are passage by word by value."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout1d
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from .lexicon import LISTED_CODES
from .passages import Passage
from .word_vectors import news_row, news_vectors

_MOST_TOKENS = 256
_AFFIX_LENGTHS, _AFFIX_ROWS, _AFFIX_WIDTH = range(2, 7), 8192, 32
_MEMORY = 64
# Nepali denies with a verb's ending or its prefix. This only hints: some nouns end alike.
_DENIAL = regex.compile(
    r"^(?:छैन|होइन|हैन|थिएन|थिइन|कहिल्यै|बिना|विना)"
    r"|(?:दैन|एन|ेन|इन|िन|न्न)(?:न्|न|ौं|ौ|स्|छ)?$"
    r"|^न(?:गर|भ|खा|पि|हु|लि|दि|लाग|छो|आ|पर|कुट|सक|जा|गए)"
)


def padded(rows: Sequence[np.ndarray]) -> Tensor:
    return pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True)


class EnglishReader(nn.Module):
    """A word's state is the mean of the sentence encoder's states for its tokens."""

    def __init__(self, folder: Path) -> None:
        import transformers

        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        safely = {"local_files_only": True, "trust_remote_code": False}
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        self.encoder = transformers.AutoModel.from_pretrained(
            folder, add_pooling_layer=False, attention_probs_dropout_prob=0.0, **safely
        )
        self.width: int = self.encoder.config.hidden_size

    def forward(self, parts: Sequence[Passage], listed: Tensor | None) -> Tensor:
        tokens = self.tokenizer(
            [part.text.encode(errors="replace").decode() for part in parts],
            padding=True,
            truncation=True,
            max_length=_MOST_TOKENS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        places = tokens.pop("offset_mapping")[:, None]
        spans = padded([np.array(part.spans) for part in parts])
        inside = ((places[..., 0] < spans[..., 1:]) & (places[..., 1] > spans[..., :1])).float()
        means = inside / inside.sum(dim=2, keepdim=True).clamp(min=1)
        return means @ self.encoder(**tokens).last_hidden_state


@lru_cache(50_000)
def _described(word: str) -> tuple[int, ...]:
    """Its vector's row, whether it may deny, and then the rows of its beginnings and endings."""
    whole = f"<{word}>"
    affixes = [affix for size in _AFFIX_LENGTHS for affix in (whole[:size], whole[-size:])]
    hashed = (zlib.crc32(affix.encode()) % _AFFIX_ROWS for affix in affixes)
    return news_row(word), int(bool(_DENIAL.search(word))), *hashed


class NepaliReader(nn.Module):
    """A GRU reads, both ways, each word's `nepali-news` vector, its affixes and its lists."""

    def __init__(self) -> None:
        super().__init__()
        self.affixes = nn.Embedding(_AFFIX_ROWS, _AFFIX_WIDTH)
        nn.init.normal_(self.affixes.weight, std=0.02)
        given = news_vectors()[1].shape[1] + _AFFIX_WIDTH + len(LISTED_CODES) + 1
        self.gru = nn.GRU(given, _MEMORY, batch_first=True, bidirectional=True)
        self.width: int = 2 * _MEMORY + given

    def _thinned(self, values: Tensor) -> Tensor:
        """In training, the same values are dropped from every word of a passage."""
        return dropout1d(values.mT, 0.3, self.training).mT

    def forward(self, parts: Sequence[Passage], listed: Tensor) -> Tensor:
        described = padded([np.array(list(map(_described, part.words))) for part in parts])
        vectors = torch.from_numpy(news_vectors()[1][described[..., 0].numpy()])
        affixes = dropout1d(self.affixes(described[..., 2:]).sum(dim=2), 0.5, self.training)
        # The factors bring the inputs to a like size.
        learned = self._thinned(torch.cat([vectors * 6, affixes], dim=-1))
        words = torch.cat([learned, listed * 2, described[..., 1:2] * 3], dim=-1)
        lengths = [len(part.words) for part in parts]
        packed = pack_padded_sequence(words, lengths, batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.gru(packed)[0], batch_first=True)
        return torch.cat([self._thinned(states), words], dim=-1)
