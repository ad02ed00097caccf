"""What coverage counts in each part of a corpus, and how the parts add up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from scipy import sparse

from .estimates import sample_keys
from .splits import Split
from .store import MENTION, WITHHELD, Part, as_people, holding

_DRAWN = np.dtype([("key", np.uint64), ("part", np.int32), ("place", np.int32)])


@dataclass(frozen=True)
class Request:
    groups: Mapping[str, Sequence[str]]
    # The group words that the index knows.
    marked: frozenset[str]
    split: Split | None
    values: Sequence[str]
    sample_size: int
    seed: int


@dataclass(frozen=True)
class Cell:
    """The sentences of one group, or all of them, in the documents of one value."""

    sentences: int
    documents: int
    withheld: int
    # Of the sentences that were kept, those with the lowest keys.
    drawn: np.ndarray

    def plus(self, other: "Cell", sample_size: int) -> "Cell":
        return Cell(
            self.sentences + other.sentences,
            self.documents + other.documents,
            self.withheld + other.withheld,
            np.sort(np.concatenate([self.drawn, other.drawn]))[:sample_size],
        )


@dataclass(frozen=True)
class Tally:
    # For each value: a cell for each group, and last the baseline's.
    cells: list[list[Cell]]
    # `word`, and for each group in turn the documents that have it in a sentence on that group.
    words: pa.Table | None

    def plus(self, other: "Tally", sample_size: int) -> "Tally":
        add = partial(Cell.plus, sample_size=sample_size)
        cells = [list(map(add, *pair)) for pair in zip(self.cells, other.cells, strict=True)]
        if self.words is None:
            return Tally(cells, None)
        names = self.words.column_names
        both = pa.concat_tables([self.words, other.words]).group_by("word", use_threads=False)
        sums = both.aggregate([(name, "sum") for name in names[1:]])
        return Tally(
            cells, sums.select(["word", *(f"{n}_sum" for n in names[1:])]).rename_columns(names)
        )


def tally(number: int, part: Part, request: Request) -> Tally:
    documents = part.read("sentences", ["document"])["document"].to_numpy()
    every, own = np.arange(len(documents)), documents - part.first_document
    keys = sample_keys(documents, every - np.searchsorted(documents, documents), request.seed)
    is_withheld = np.zeros(len(documents), bool)
    people = (as_people(words, request.marked) for words in request.groups.values())
    gone, *groups = (places for [places] in holding([part], WITHHELD, *people))
    is_withheld[gone] = True

    def cell(places: np.ndarray) -> Cell:
        kept = places[~is_withheld[places]]
        lowest = kept[np.argsort(keys[kept])[: request.sample_size]]
        drawn = np.zeros(len(lowest), _DRAWN)
        drawn["key"], drawn["part"], drawn["place"] = keys[lowest], number, lowest
        return Cell(len(places), len(np.unique(own[places])), len(places) - len(kept), drawn)

    if request.split is None:
        return Tally([list(map(cell, [*groups, every]))], _word_counts(part, groups, own))
    numbers = {value: at for at, value in enumerate(request.values)}
    values = np.array([numbers.get(value, -1) for value in request.split.values_in(part)])[own]
    cells = [
        [cell(places[values[places] == at]) for places in (*groups, every)]
        for at in numbers.values()
    ]
    return Tally(cells, None)


def _word_counts(part: Part, groups: list[np.ndarray], documents: np.ndarray) -> pa.Table:
    """Once a document, so that one long story does not decide a group's words."""
    import pyarrow.compute as pc

    table = part.read("words")
    table = table.filter(pc.invert(pc.starts_with(table["word"], MENTION)))
    lists = table["sentences"].combine_chunks()
    places = lists.values.to_numpy()
    holds = sparse.csr_array(
        (np.ones(len(places), bool), places, lists.offsets.to_numpy()), (len(table), len(documents))
    )
    counts = {}
    for at, own in enumerate(groups):
        shape = (len(documents), documents[-1] + 1)
        in_documents = sparse.csr_array((np.ones(len(own), bool), (own, documents[own])), shape)
        counts[str(at)] = np.diff((holds @ in_documents).indptr).astype(np.int64)
    return pa.table({"word": table["word"], **counts}).filter(sum(counts.values()) > 0)
