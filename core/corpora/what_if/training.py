"""Training on an indexed corpus."""

from collections.abc import Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from ... import embeddings
from ...base import InputError, Progress, Result
from ..built_in import BUILT_IN, PREFIX, open_or_explain
from ..store import Corpus, corpus_names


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
