"""Counting each group's sentences, and drawing a sample of them, one part of a corpus at a time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .splits import Split
from .store import WITHHELD, Corpus, Mention, Part, Term, as_numbers, holding

_DRAWN = np.dtype([("key", np.uint64), ("part", np.int32), ("place", np.int32)])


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


@dataclass(frozen=True)
class Request:
    groups: Mapping[str, list[Term]]
    size: int
    seed: int
    split: Split | None = None
    values: Sequence[str] = ("",)


@dataclass(frozen=True)
class Tally:
    """The sentences of one group, or all of them, in the documents of one value."""

    sentences: int
    documents: int
    withheld: int
    # Those with the lowest keys, the withheld ones among them.
    drawn: np.ndarray

    def sample(self, corpus: Corpus) -> list[Mention]:
        """In the order drawn."""
        return corpus.sentences_at(self.drawn["part"], self.drawn["place"])


def tally(number: int, part: Part, request: Request) -> list[list[Tally]]:
    """For each value: a tally for each group, and last one of every sentence."""
    [column] = part.read("sentences", ["document"]).columns
    documents = as_numbers(column.combine_chunks())
    every = np.arange(len(documents))
    keys = sample_keys(documents, every - np.searchsorted(documents, documents), request.seed)
    gone, *groups = (places for [places] in holding([part], WITHHELD, *request.groups.values()))

    def of(places: np.ndarray) -> Tally:
        lowest = places[np.argsort(keys[places])[: request.size]]
        drawn = np.rec.fromarrays([keys[lowest], np.full(len(lowest), number), lowest], _DRAWN)
        different = int(np.count_nonzero(np.diff(documents[places], prepend=-1)))
        return Tally(len(places), different, int(np.isin(places, gone).sum()), drawn)

    numbers = {value.casefold(): at for at, value in enumerate(request.values)}
    values = np.zeros_like(every)
    if request.split:
        of_documents = [numbers.get(v.casefold(), -1) for v in request.split.values_in(part)]
        values = np.array(of_documents)[documents - part.first_document]
    return [[of(own[values[own] == at]) for own in (*groups, every)] for at in numbers.values()]


def added_up(parts: Iterable[list[list[Tally]]], size: int) -> list[list[Tally]]:
    def plus(first: Tally, second: Tally) -> Tally:
        return Tally(
            first.sentences + second.sentences,
            first.documents + second.documents,
            first.withheld + second.withheld,
            np.sort(np.concatenate([first.drawn, second.drawn]))[:size],
        )

    whole = next(parts := iter(parts))
    for part in parts:
        whole = [list(map(plus, *pair)) for pair in zip(whole, part, strict=True)]
    return whole
