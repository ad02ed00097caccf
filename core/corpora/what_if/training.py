"""Training on an indexed corpus, and finding the corpus that an embedding learned from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

from ... import embeddings
from ...base import InputError, Progress, Result, say
from ...embeddings.built_in import built_in
from ...words import Lens
from ..built_in import BUILT_IN, PREFIX, is_built_in, open_or_explain
from ..store import Corpus, corpus_names, open_corpus

_NEWS_IN = {corpus.language: name for name, corpus in BUILT_IN.items()}
_TRAINED_ON = {corpus.trained: name for name, corpus in BUILT_IN.items() if corpus.trained}


def for_training(corpus: Corpus) -> embeddings.Indexed:
    def documents(progress: Progress) -> Iterator[list[str]]:
        """Each at the place of its number: the stream skips one that was withheld whole."""
        given = 0
        for number, sentences in corpus.stream(progress):
            yield from [[]] * (number - given)
            yield sentences
            given = number + 1

    return embeddings.Indexed(corpus.name, corpus.fingerprint, documents)


@wraps(embeddings.train)
def train(
    corpus: str | Path, *, column: str | None = None, language: str | None = None, **options: Any
) -> Result:
    name = str(corpus).removeprefix(PREFIX)
    # A file of that name comes first.
    if Path(corpus).expanduser().exists() or name not in {*corpus_names(), *BUILT_IN}:
        return embeddings.train(corpus, column=column, language=language, **options)
    if column is not None:
        raise InputError("{corpus} is indexed, so its column was chosen then.", corpus=corpus)
    opened = open_or_explain(name)
    return embeddings.train(for_training(opened), language=language or opened.language, **options)


@dataclass(frozen=True)
class Origin:
    # None if there is no corpus in the embedding's language.
    corpus: str | None
    is_training_text: bool
    # Says which, for a reader.
    sentence: str


def origin_of(lens: Lens, corpus: str | None = None) -> Origin:
    """Unless one is named, the corpus is the embedding's own, or else news in its language."""
    own = _own_corpus(lens)
    corpus = corpus or own or _NEWS_IN.get(lens.embedding.language)
    names = {"embedding": lens.name, "corpus": corpus}
    if corpus is None:
        return Origin(None, False, say("No corpus is in the language of {embedding}.", **names))
    if corpus == own:
        return Origin(
            corpus,
            True,
            say("This is text that the model {embedding} was itself trained on.", **names),
        )
    if own:
        other = say("{embedding} was trained on {own}, and not on {corpus}.", own=own, **names)
    elif (
        corpus == _NEWS_IN.get(lens.embedding.language)
        and is_built_in(corpus)
        and built_in(lens.name)
    ):
        other = say(
            "{corpus} is not the training text of {embedding}: it is only news of the kind that "
            "such models read.",
            **names,
        )
    else:
        other = say("{corpus} is not known to be the training text of {embedding}.", **names)
    return Origin(corpus, False, other)


def _own_corpus(lens: Lens) -> str | None:
    """By its fingerprint: the name may since have been given to other text."""
    if not lens.embedding.corpus:
        name = _TRAINED_ON.get(lens.name)
        return name if name and is_built_in(name) else None
    name, fingerprint = lens.embedding.corpus
    is_here = name in corpus_names() and open_corpus(name).fingerprint == fingerprint
    return name if is_here else None
