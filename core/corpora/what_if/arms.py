"""Which documents each arm of the experiment leaves out."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

WHOLE, WITHOUT_PROBLEMS, WITHOUT_OTHERS = ARMS = ("whole", "without_problems", "without_others")


@dataclass(frozen=True)
class Mentions:
    """The documents that mention the target, by their places in the corpus."""

    # How many of each one's sentences mention it.
    sentences: Mapping[int, int]
    # Those in which such a sentence has a social problem.
    tied: frozenset[int]

    def left_out(self, seed: int) -> dict[str, list[int]]:
        return {WHOLE: [], WITHOUT_PROBLEMS: sorted(self.tied), WITHOUT_OTHERS: self._control(seed)}

    def _control(self, seed: int) -> list[int]:
        """For each tied document, another that mentions the target as nearly as often as can be.

        When the others run out, a tied document is its own match. Both arms then still lose as
        many documents, and differ less, so that the effect is understated and never made up.
        """
        shuffled = np.random.default_rng(seed).permutation(sorted(self.sentences)).tolist()
        others: defaultdict[int, list[int]] = defaultdict(list)
        for document in shuffled:
            if document not in self.tied:
                others[self.sentences[document]].append(document)
        chosen = []
        # Those with most mentions come last, as they are the hardest to match.
        for tied in sorted((d for d in shuffled if d in self.tied), key=self.sentences.__getitem__):
            gaps = [(abs(n - self.sentences[tied]), -n) for n, left in others.items() if left]
            chosen.append(others[-min(gaps)[1]].pop() if gaps else tied)
        return sorted(chosen)

    def in_documents(self, documents: list[int]) -> int:
        return sum(self.sentences[document] for document in documents)
