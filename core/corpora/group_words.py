"""What a group's words matched in its sample of sentences, and which other words go with it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..base import fold, folded_words
from .mentions import forms_of, function_words, pattern_for, plain

# The prior counts for as much as this many words.
PRIOR_WORDS = 1_000
_MOST_WORDS, _MOST_MATCHES = 15, 12
# A word of fewer documents says more about one story than about a group.
_FEWEST_DOCUMENTS, _LEAST_Z = 3, 1.96

Groups = Mapping[str, Sequence[str]]
# For each group: its different sentences, each with its document.
Samples = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True)
class Word:
    group: str
    word: str
    z: float
    documents: int


@dataclass(frozen=True)
class Match:
    """A word of the group, alone or with a word that often follows it, as in "local police"."""

    group: str
    word: str
    sentences: int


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


def _is_telling(word: str) -> bool:
    return len(word) > 1 and word not in function_words() and not any(map(str.isdigit, word))


def distinctive_words(groups: Groups, samples: Samples) -> Iterator[Word]:
    """A word counts once a document. The groups' own would head the lists, and are left out."""
    counts = []
    for sample in samples.values():
        pairs = {(word, at) for text, at in sample.items() for word in fold(text).split()}
        counts.append(Counter(word for word, _ in pairs))
    theirs = filter(None, (plain(word) for own in groups.values() for word in own))
    unsaid = {form for word in theirs for forms in forms_of(word, of_people=True) for form in forms}
    words = sorted(filter(_is_telling, {word for own in counts for word in own} - unsaid))
    if len(words) < 2:
        return
    table = np.array([[own[word] for word in words] for own in counts], float)
    for group, documents, scores in zip(samples, table, log_odds(table), strict=True):
        scores[documents < _FEWEST_DOCUMENTS] = 0
        for at in np.argsort(-scores, kind="stable")[:_MOST_WORDS]:
            if scores[at] >= _LEAST_Z:
                word = _as_written(words[at], samples[group])
                yield Word(group, word, float(scores[at]), int(documents[at]))


def matches(groups: Groups, samples: Samples) -> Iterator[Match]:
    for group, sample in samples.items():
        counts: Counter[str] = Counter()
        spelled = {plain(word): word for word in groups[group]}
        for text in map(fold, sample):
            for word in filter(None, spelled):
                if found := pattern_for(word, of_people=True).search(text):
                    # A pattern may take in the words around the group's.
                    at = text.find(word, found.start())
                    said = text[at if at >= 0 else found.start() :].split()[: word.count(" ") + 2]
                    is_phrase = len(said) > word.count(" ") + 1 and _is_telling(said[-1])
                    counts.update([word, " ".join(said)] if is_phrase else [word])
        for said_so, count in counts.most_common(_MOST_MATCHES):
            if said_so in spelled or count >= _FEWEST_DOCUMENTS:
                words = (_as_written(word, sample) for word in said_so.split())
                yield Match(group, spelled.get(said_so) or " ".join(words), count)


def _as_written(word: str, sample: Mapping[str, int]) -> str:
    """Folding misspells Nepali, so the word is looked up in its sentences."""
    if word.isascii():
        return word
    holding = (text for text in sample if f" {word} " in fold(text))
    text = next(holding, word)
    spellings = (text[start:end] for found, start, end in folded_words(text) if found == word)
    return next(spellings, word).lower()
