"""CORPUS, once it is indexed: `us-news`, and `nepali-news`."""

from collections.abc import Iterable

import numpy as np

from core import guard
from core.base import fold
from core.corpora import open_corpus
from core.corpora.built_in import has_shipped_text
from core.corpora.coverage import question
from core.corpora.figures import groups_of
from core.corpora.store import WITHHELD, as_people, as_words, common, holding
from core.corpora.word_counts import SHIPPED
from core.study import load_study


def main(name: str) -> None:
    if not has_shipped_text(name):
        raise SystemExit(f"This is other text than the {name} that built_in.py names.")
    corpus, study = open_corpus(name), load_study()
    # A sentence that may be sexual is not stored, so the count of such a word would be too low.
    words = [
        word
        for word in study.instrument(corpus.language).all_words()
        if not (guard.is_sensitive(word) or guard.may_be_sexual(word))
    ]
    people = [as_people(w, corpus.group_words) for w in groups_of(corpus.language, study).values()]
    gone, *groups = holding(corpus.parts, WITHHELD, *people)
    groups = [list(map(np.setdiff1d, own, gone)) for own in groups]

    def size(parts: Iterable[np.ndarray]) -> int:
        return sum(map(len, parts))

    counts = {"": [*map(size, groups), corpus.sentences - size(gone)]}
    searches = holding(corpus.parts, *(as_words([word]) for word in words))
    for word, found in zip(words, searches, strict=True):
        counts[fold(word)] = [*(size(map(common, found, own)) for own in groups), size(found)]
    SHIPPED.write(name, counts, question(corpus.language, study))
