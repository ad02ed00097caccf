"""Coverage's statistics: arrays in, numbers out."""

from collections.abc import Sequence

import numpy as np

from ..stats import Share, share_of

_RESAMPLES, _AT_ONCE = 2_000, 100
# The prior counts for as much as this many words.
PRIOR_WORDS = 1_000


def sample_keys(documents: np.ndarray, places: np.ndarray, seed: int) -> np.ndarray:
    """A random number for each sentence, from its document and its place there (splitmix64).

    The n lowest are a simple random sample, in whatever parts or order the corpus is read.
    """
    keys = np.full(len(documents), seed, np.uint64)
    for numbers in (0, documents, places):
        keys = keys + np.asarray(numbers, np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        keys ^= keys >> np.uint64(31)
    return keys


def shares_and_gaps(
    samples: Sequence[Sequence[tuple[int, bool]]],
) -> list[tuple[Share | None, Share | None]]:
    """For each sample of (document, hit): its share, and the first sample's share less that.

    The 95% intervals resample documents, the same ones for every sample. They are never narrower
    than Wilson's and Newcombe's, as resampling gives a sample with no hit no width.
    """
    resampled = _resampled(samples)
    shares = [
        _widened(share_of([hit for _, hit in sample], [0] * len(sample)), own) if sample else None
        for sample, own in zip(samples, resampled, strict=True)
    ]
    least = [share_of([hit for _, hit in s], [0] * len(s)) if s else None for s in samples]
    gaps: list[Share | None] = [None]
    for other, own in zip(least[1:], resampled[1:], strict=True):
        if not ((first := least[0]) and other):
            gaps.append(None)
            continue
        gap = first.share - other.share
        low = gap - np.hypot(first.share - first.low, other.high - other.share)
        high = gap + np.hypot(first.high - first.share, other.share - other.low)
        gaps.append(_widened(Share(gap, low, high), resampled[0] - own))
    return list(zip(shares, gaps, strict=True))


def _resampled(samples: Sequence[Sequence[tuple[int, bool]]]) -> np.ndarray:
    """Each sample's share in each resample; NaN where none of its documents was drawn."""
    documents = sorted({document for sample in samples for document, _ in sample})
    places = {document: at for at, document in enumerate(documents)}
    hits, sizes = np.zeros((2, len(samples), len(places)))
    for at, sample in enumerate(samples):
        for document, hit in sample:
            hits[at, places[document]] += hit
            sizes[at, places[document]] += 1
    random, size, shares = np.random.default_rng(0), len(places), []
    for _ in range(_RESAMPLES // _AT_ONCE):
        draws = random.integers(max(size, 1), size=(_AT_ONCE, size))
        times = np.array([np.bincount(draw, minlength=size) for draw in draws], float).T
        with np.errstate(invalid="ignore"):
            shares.append((hits @ times) / (sizes @ times))
    return np.hstack(shares)


def _widened(least: Share, resampled: np.ndarray) -> Share:
    low, high = np.nanquantile(resampled, [0.025, 0.975])
    return Share(least.share, float(min(least.low, low)), float(max(least.high, high)))


def log_odds(counts: np.ndarray) -> np.ndarray:
    """The z of each word (column) in each group (row), against the other groups together.

    Monroe, Colaresi and Quinn 2008, with an informative Dirichlet prior: the words' shares in all
    the groups' sentences. Every word must occur at least once.
    """
    prior = PRIOR_WORDS * counts.sum(axis=0) / counts.sum()
    own, others = counts + prior, counts.sum(axis=0) - counts + prior

    def logit(side: np.ndarray) -> np.ndarray:
        return np.log(side / (side.sum(axis=1, keepdims=True) - side))

    return (logit(own) - logit(others)) / np.sqrt(1 / own + 1 / others)
