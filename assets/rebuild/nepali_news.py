"""CORPUS.txt.xz: train the Nepali embedding, on one core so that one corpus gives one result."""

import lzma
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import regex
from gensim.models.fasttext import FastText, FastTextKeyedVectors
from gensim.models.word2vec import MAX_WORDS_IN_BATCH

from core.base.text import without_joiners
from core.embeddings.starters.nepali_news import FILE
from core.study.shelf import load_study

WORDS_KEPT = 65_000  # as many as fit in 15 MB
DEVANAGARI_WORD = regex.compile(r"[\p{Devanagari}&&[\p{L}\p{M}]]+", regex.V1)


def texts(corpus: Path) -> Iterator[list[str]]:
    with lzma.open(corpus, "rt", encoding="utf-8-sig") as articles:
        for article in articles:
            words = DEVANAGARI_WORD.findall(without_joiners(unicodedata.normalize("NFC", article)))
            # gensim silently drops whatever follows a text's 10,000th word.
            for start in range(0, len(words), MAX_WORDS_IN_BATCH):
                yield [sys.intern(word) for word in words[start : start + MAX_WORDS_IN_BATCH]]


def train(corpus: Path) -> FastTextKeyedVectors:
    model = FastText(
        list(texts(corpus)),
        sg=1,
        vector_size=100,
        window=5,
        min_count=5,
        negative=5,
        sample=1e-4,
        epochs=5,
        min_n=4,
        max_n=6,
        bucket=500_000,
        seed=0,
        workers=1,
    )
    return model.wv


def export(trained: FastTextKeyedVectors, required: Sequence[str]) -> None:
    """Save the commonest words and the study's; subwords compose those too rare to be trained."""
    words = list(dict.fromkeys([*trained.index_to_key[:WORDS_KEPT], *required]))
    composed = [word not in trained.key_to_index for word in words]
    np.savez_compressed(
        FILE,
        words=np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        vectors=trained[words].astype(np.float16),
        composed=composed,
    )
    print("Composed from subwords:", *np.array(words)[composed])


def main(corpus: str) -> None:
    export(train(Path(corpus)), load_study().instrument("ne").all_words())
