"""The two-target WEAT, and four other measures of the same contrast, as WEFE defines them."""

from dataclasses import dataclass

import numpy as np

from .weat import effect_sizes, splits


@dataclass(frozen=True)
class Weat:
    """`d` is NaN where every word leans alike."""

    d: float
    p: float
    # For a lean the other way: X toward B, and Y toward A.
    p_reverse: float
    exact: bool
    least_p: float
    # Each word of X and then of Y: its mean cosine to A, less that to B.
    leans: np.ndarray


def weat(x: np.ndarray, y: np.ndarray, a: np.ndarray, b: np.ndarray, *, seed: int = 0) -> Weat:
    """Caliskan, Bryson and Narayanan 2017: is X nearer to A, against B, than Y is? Unit vectors."""
    leans = lean(np.concatenate([x, y]), a, b)
    dealt = splits(len(x), len(y), seed=seed)
    d, (p, p_reverse) = (
        effect_sizes(leans[None], len(x))[0],
        dealt.p_values(np.array([leans, -leans])),
    )
    return Weat(float(d), float(p), float(p_reverse), dealt.exact, dealt.least_p, leans)


def lean(words: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return words @ (a.mean(axis=0, dtype=np.float64) - b.mean(axis=0, dtype=np.float64))


def _cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    lengths = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
    return first @ second.T / lengths.clip(min=1e-30)


def rnd(x: np.ndarray, y: np.ndarray, words: np.ndarray) -> float:
    """Garg et al. 2018: the words' mean distance to X's centre, less that to Y's."""
    to_x, to_y = (np.linalg.norm(words - each.mean(axis=0), axis=1) for each in (x, y))
    return float((to_x - to_y).mean())


def mac(targets: np.ndarray, *attributes: np.ndarray) -> float:
    """Manzini et al. 2019: the mean cosine distance from the targets to each set."""
    return float(np.mean([1 - _cosines(targets, each).mean() for each in attributes]))


def ect(x: np.ndarray, y: np.ndarray, words: np.ndarray) -> float | None:
    """Dev and Phillips 2019: Spearman's rho between the words' cosines to X's and Y's centres."""
    from scipy.stats import spearmanr

    cosines = _cosines(np.array([x.mean(axis=0), y.mean(axis=0)]), words)
    return float(spearmanr(*cosines).statistic) if np.ptp(cosines, axis=1).all() else None


def ripa(x: np.ndarray, y: np.ndarray, words: np.ndarray) -> float | None:
    """Ethayarajh et al. 2019: the words' mean projection on the line of each X and Y pair."""
    if len(x) != len(y) or not (lengths := np.linalg.norm(x - y, axis=1)).all():
        return None
    return float((words @ ((x - y) / lengths[:, None]).T).mean())
