"""GloVe's inner loop (Pennington, Socher and Manning 2014), compiled by numba."""

import numpy as np
from numba import float32, njit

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
