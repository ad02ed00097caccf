"""Classify the words outside the lexicon: python -m benchmarks.theme_classifier glove nepali-news

`glove` is spaCy's `en_core_web_lg`, added under that name. Each embedding supplies the words of its
language, and their vectors. Only the lexicon and the guard's lists supply labels.
"""

import sys
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import regex
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import precision_recall_curve
from sklearn.neural_network import MLPClassifier

from core.embeddings import Embedding
from core.files import fingerprint
from core.study import HARMFUL_KINDS, WORD_KINDS, load_study
from core.words import open_lens
from core.words.word_forms import key_of, loose
from core.words.word_kinds import FOLDER, NONE, ClassifiedWords, Lexicon, by_rule, lexicon

KINDS = np.array(sorted([*WORD_KINDS, NONE]))
_STUDY = load_study()
PROBLEM_KINDS = [kind for theme in _STUDY.social_problems for kind in _STUDY.theme_kinds[theme]]
IS_HARMFUL, IS_PROBLEM = np.isin(KINDS, HARMFUL_KINDS), np.isin(KINDS, PROBLEM_KINDS)
# Of the answers that name a social problem, in cross-validation inside the lexicon.
LEAST_PRECISION = 0.9
# Under this chance of being harmful a word is called harmless. Above it, it may stay unjudged.
MOST_DOUBT = 0.3
# The guard's lists label the words among this many of the commonest.
_RULED_AMONG = 60_000
_NETWORKS, _FOLDS, _SHORTEST_PART, _VECTOR_LENGTH = 3, 4, 4, 8
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'-]{2,}")


def _parts(word: str, known: Mapping[str, int]) -> np.ndarray:
    """The kinds of the longest known words that it starts with, and that it ends with."""
    found, sizes = (
        np.zeros((2, len(KINDS)), np.float32),
        range(len(word) - 1, _SHORTEST_PART - 1, -1),
    )
    for side, parts in enumerate([(word[:n] for n in sizes), (word[-n:] for n in sizes)]):
        if part := next((part for part in parts if part in known), None):
            found[side, known[part]] = len(part) / len(word)
    return found.ravel()


def _chances(features: np.ndarray, labels: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """A row for each word that is asked about, and a column for each kind."""
    settings = {"max_iter": 10, "batch_size": 256, "learning_rate_init": 0.003, "alpha": 0.01}
    chances = np.zeros((len(asked), len(KINDS)), np.float32)
    for seed in range(_NETWORKS):
        network = MLPClassifier((128,), random_state=seed, **settings).fit(features, labels)
        chances[:, network.classes_] += network.predict_proba(asked) / _NETWORKS
    return chances


def _least_chance(features: np.ndarray, labels: np.ndarray) -> float:
    """The lowest chance of being a problem at which the answers are precise enough."""
    folds, chance = (
        np.random.default_rng(0).integers(_FOLDS, size=len(labels)),
        np.zeros(len(labels)),
    )
    for out in (folds == fold for fold in range(_FOLDS)):
        chance[out] = _chances(features[~out], labels[~out], features[out]) @ IS_PROBLEM
    precision, recall, least = precision_recall_curve(IS_PROBLEM[labels], chance)
    at = np.argmax(precision >= LEAST_PRECISION)
    print(f"  from a chance of {least[at]:.2f}, it finds {recall[at]:.0%} of the problems")
    return float(least[at])


def _answers(words: Sequence[str], chances: np.ndarray, least: float) -> dict[str, str]:
    """A harmless word whose kind is in doubt has none."""
    kinds = np.where(chances.max(axis=1) > 0.5, KINDS[chances.argmax(axis=1)], NONE)
    is_sure = chances @ IS_HARMFUL < MOST_DOUBT
    for family in (IS_HARMFUL & ~IS_PROBLEM, IS_PROBLEM):
        is_in = chances @ family >= least
        kinds[is_in], is_sure[is_in] = KINDS[(chances[is_in] * family).argmax(axis=1)], True
    return {word: kind for word, kind, sure in zip(words, kinds, is_sure, strict=True) if sure}


def trained(known: Lexicon, embedding: Embedding) -> ClassifiedWords:
    warnings.simplefilter("ignore", ConvergenceWarning)
    spelt = list(enumerate(embedding.vocabulary.first(len(embedding.unit))))
    rows = {key_of(word): row for row, word in reversed(spelt) if _WORD.fullmatch(key_of(word))}
    places = {kind: place for place, kind in enumerate(KINDS.tolist())}
    parts = {loose(word): places[kind] for word, kind in known.kinds.items()}
    labels = {
        word: places[kind]
        for word, row in rows.items()
        if (kind := known.listed(word) or (by_rule(word) if row < _RULED_AMONG else None))
    }

    def features(words: Sequence[str]) -> np.ndarray:
        vectors = embedding.unit[[rows[word] for word in words]] * _VECTOR_LENGTH
        return np.hstack([vectors, [2 * _parts(loose(word), parts) for word in words]])

    given, wanted = features([*labels]), np.array([*labels.values()])
    rest = [word for word in reversed(rows) if word not in labels]
    answers = _answers(rest, _chances(given, wanted, features(rest)), _least_chance(given, wanted))
    print(f"  {len(answers):,} of {len(rest):,} words outside the lexicon are classified")
    return ClassifiedWords.of(answers, fingerprint(known.kinds))


def main(names: Sequence[str]) -> None:
    for lens in map(open_lens, names):
        print(lens.language)
        table = trained(lexicon(lens.language), lens.embedding)
        np.savez_compressed(FOLDER / f"{lens.language}.npz", **vars(table))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
