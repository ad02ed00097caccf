"""GloVe on one corpus many times over, with documents left out. Its pairs are counted once."""

import math
import shutil
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...base import InputError, Progress, part_of, silent
from ...files import fingerprint, new_folder
from .cooccurrence import Tiling, add_absent_pairs, count_pairs, pairs_in, subtract_pairs
from .corpus import Indexed
from .settings import Settings

# Smaller tiles would take longer to open than to fit.
_WORDS_A_BLOCK = 500
# An epoch of a small corpus has too few steps to settle, so it gets more of them.
_LEAST_STEPS, _MOST_EPOCHS = 20_000_000, 100


class Retrainer:
    """Documents are named by their places. What a killed run left in `folder` is used again."""

    def __init__(
        self,
        text: Indexed,
        settings: Settings,
        most_words: int,
        needed: Collection[str],
        folder: Path,
        progress: Progress,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._corpus = text.read(settings, folder, progress).commonest(most_words, needed)
        self.words, self.tokens = self._corpus.words, self._corpus.tokens
        self._tiling = Tiling.of(self._corpus, settings, -(-len(self.words) // _WORDS_A_BLOCK))
        # Of the text as it was read: indexed again, it may have other sentences withheld.
        self.fingerprint = self._corpus.fingerprint
        self._settings, self._folder, self._whole = settings, folder, folder / self.fingerprint

    def frequencies(self, without: Sequence[int] = ()) -> np.ndarray:
        return self._corpus.counts - self._corpus.part(without, self._folder / "part.i32").counts

    def count(self, progress: Progress) -> int:
        """Count the pairs, before any training. Return how many epochs each training takes."""
        if not self._whole.exists():
            with new_folder(self._whole) as draft:
                count_pairs(self._corpus, self._tiling, self._settings, draft, progress)
        to_settle = math.ceil(_LEAST_STEPS / max(1, pairs_in(self._whole)))
        return max(self._settings.epochs, min(to_settle, _MOST_EPOCHS))

    def unit_vectors(self, without: Sequence[int], seed: int, progress: Progress) -> np.ndarray:
        """A seed gives the same start and order of steps, whatever is left out."""
        from .glove import fit_counts  # imports numba

        settings = replace(self._settings, seed=seed, epochs=self.count(silent))
        run = self._folder / fingerprint(self.fingerprint, list(without), seed)
        run.mkdir(exist_ok=True)
        if not (counts := run / "counts").exists():
            part = self._corpus.part(without, self._folder / "part.i32")
            with TemporaryDirectory(dir=run) as fewer, new_folder(counts) as draft:
                count_pairs(part, self._tiling, settings, Path(fewer), part_of(progress, 0, 0))
                subtract_pairs(self._whole, Path(fewer), self._tiling, draft)
                left = self._corpus.counts - part.counts
                add_absent_pairs(draft, left, self._tiling, settings.window)
        vectors = fit_counts(counts, self._tiling, settings, run, progress).vectors
        shutil.rmtree(run)
        if not np.isfinite(vectors).all():
            raise InputError(
                "Training diverged, so nothing is saved. Does the corpus repeat one passage many "
                "times?"
            )
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
