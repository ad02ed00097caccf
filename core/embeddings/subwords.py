"""fastText's character n-grams, which give a vector to a word that training never saw."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Subwords:
    shortest: int
    longest: int
    table: np.ndarray

    def rows_of(self, word: str) -> list[int]:
        from gensim.models.fasttext import ft_ngram_hashes

        return ft_ngram_hashes(word, self.shortest, self.longest, len(self.table))

    def vector(self, word: str) -> np.ndarray | None:
        """The mean of the word's n-grams; None where it has none, or they cancel out."""
        if not (word.isprintable() and (rows := self.rows_of(word))):
            return None
        mean = self.table[rows].mean(axis=0)
        return mean if mean.any() else None
