"""Fitting GloVe (Pennington, Socher and Manning 2014). Any number of threads gives one result."""

import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import float32, njit

from ...base import InputError, Progress, say
from ...files import new_folder, require_space
from .cooccurrence import Tiling, count_pairs, read_tile
from .corpus import Corpus
from .settings import Settings

LEARNING_RATE = 0.05
WEIGHT_POWER = 0.75

# Without "nnan" and "ninf", so that a run that diverges still shows it.
_compiled = njit(
    nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "arcp", "afn", "nsz"}
)


@_compiled
def _step(word: np.ndarray, context: np.ndarray, target: float, weight: np.float32) -> float:
    """One AdaGrad step. Each has two rows: its vector then its bias, and their squared steps."""
    size = word.shape[1] - 1
    vector, squares, other, other_squares = word[0], word[1], context[0], context[1]
    error = vector[size] + other[size] - target
    for k in range(size):
        error += vector[k] * other[k]
    rate = float32(LEARNING_RATE) * weight * error
    for k in range(size):
        step, other_step = rate * other[k], rate * vector[k]
        vector[k] -= step / np.sqrt(squares[k])
        other[k] -= other_step / np.sqrt(other_squares[k])
        squares[k] += step * step
        other_squares[k] += other_step * other_step
    vector[size] -= rate / np.sqrt(squares[size])
    other[size] -= rate / np.sqrt(other_squares[size])
    squares[size] += rate * rate
    other_squares[size] += rate * rate
    return float32(0.5) * weight * error * error


@_compiled
def fit_pairs(state: np.ndarray, pairs: np.ndarray, x_max: float) -> tuple[float, int]:
    """Step each pair in both directions. Return the summed loss, and the number of steps."""
    loss, steps = 0.0, 0
    for pair in pairs:
        first, second, count = pair["first"], pair["second"], pair["count"]
        target = np.log(count)
        weight = float32(min(1.0, (count / x_max) ** WEIGHT_POWER))
        loss += _step(state[first, 0], state[second, 1], target, weight)
        steps += 1
        if first != second:
            loss += _step(state[second, 0], state[first, 1], target, weight)
            steps += 1
    return loss, steps


@dataclass(frozen=True)
class Fit:
    vectors: np.ndarray
    # The mean over all pairs, for each epoch.
    losses: list[float]
    resumed_after: int


def fit_glove(corpus: Corpus, settings: Settings, folder: Path, progress: Progress) -> Fit:
    tiling, counts = Tiling.of(corpus, settings), folder / "counts"
    folder.mkdir(parents=True, exist_ok=True)
    if not counts.exists():
        with new_folder(counts) as draft:
            count_pairs(corpus, tiling, settings, draft, progress)
    return fit_counts(counts, tiling, settings, folder, progress)


def fit_counts(
    counts: Path, tiling: Tiling, settings: Settings, folder: Path, progress: Progress
) -> Fit:
    """It goes on from a checkpoint that it finds in `folder`."""
    checkpoint = folder / "state.npz"
    state, losses = _load(checkpoint) or (_first_state(tiling.words, settings), [])
    require_space(folder, (2 - checkpoint.exists()) * state.nbytes, say("Saving checkpoints"))
    resumed_after, rounds = len(losses), tiling.rounds()

    def fit_tile(tile: int) -> tuple[float, int]:
        return fit_pairs(state, read_tile(counts, tile), float(settings.x_max))

    with ThreadPoolExecutor(settings.threads) as pool:
        for epoch in range(resumed_after, settings.epochs):
            step = say(
                "Training: epoch {epoch} of {epochs}", epoch=epoch + 1, epochs=settings.epochs
            )
            if losses:
                step += say(", loss {loss:.4f}", loss=losses[-1])
            totals: list[tuple[float, int]] = []
            order = np.random.default_rng([settings.seed, epoch]).permutation(len(rounds))
            for done, chosen in enumerate(order):
                share = (epoch + done / len(rounds)) / settings.epochs
                progress(step, share)
                totals += pool.map(fit_tile, rounds[chosen])
            loss, steps = np.sum(totals, axis=0)
            if not steps:
                raise InputError("No two words share a line. Give running text, not a word list.")
            losses.append(float(loss / steps))
            if not np.isfinite(loss):
                break
            _save(checkpoint, state, losses)
    # As Stanford's trainer does: a word's two vectors, added.
    return Fit(state[:, 0, 0, :-1] + state[:, 1, 0, :-1], losses, resumed_after)


def _first_state(words: int, settings: Settings) -> np.ndarray:
    """By word; as a word or a context; its values or their squared steps; vector, then bias."""
    state = np.ones((words, 2, 2, settings.dimensions + 1), np.float32)
    random = np.random.default_rng(settings.seed)
    for start in range(0, words, 10_000):
        values = state[start : start + 10_000, :, 0]
        values[:] = random.uniform(-0.5, 0.5, values.shape) / settings.dimensions
    return state


def _save(path: Path, state: np.ndarray, losses: list[float]) -> None:
    draft = path.with_name("draft.npz")
    np.savez(draft, state=state, losses=losses)
    draft.replace(path)


def _load(path: Path) -> tuple[np.ndarray, list[float]] | None:
    """None if it is absent or damaged: a zip's checksums tell."""
    with (
        suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile),
        path.open("rb") as file,
        np.load(file) as saved,
    ):
        return saved["state"], saved["losses"].tolist()
    return None
