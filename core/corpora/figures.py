"""Coverage's figures, which hold no sentence: they are cached, and some are shipped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..base import Context, InputError, Row, fold, part_of, say
from ..stats import Comparison, Group, compare
from ..study import Study, load_study
from .cluster import mapper
from .coding import coder_provenance, problems
from .group_words import Groups, Match, Word, distinctive_words, matches
from .mentions import plain
from .sampling import Request, added_up, tally
from .splits import Split
from .store import Corpus, Mention, as_people

ANY_SENTENCE = "any_sentence"
SAMPLE_SIZE = 1_000


@dataclass(frozen=True)
class Count:
    """Of one group's sentences: all of them, and last those of its sample that were not read."""

    sentences: int
    documents: int
    withheld: int
    unread: int


@dataclass(frozen=True)
class Slice:
    """The whole corpus, or its documents with one value of a column."""

    value: str
    # The target comes first, and any sentence last.
    counts: list[Count]
    comparison: Comparison

    def rows(self) -> Iterator[Row]:
        shares = [self.comparison.target, *(gap.other for gap in self.comparison.gaps)]
        for count, own, compared in zip(self.counts, shares, self.comparison.rows(), strict=True):
            yield {
                "group": own.name,
                "sentences": count.sentences,
                "documents": count.documents,
                "per_10k": 10_000 * count.sentences / max(self.counts[-1].sentences, 1),
                "withheld": count.withheld,
                "coded": compared.pop("n"),
                "unread": count.unread,
                "repeats": own.repeats,
                **compared,
                "with_withheld": own.found and with_withheld(own.found.share, count),
            }


def with_withheld(share: float, count: Count) -> float:
    return (share * (count.sentences - count.withheld) + count.withheld) / count.sentences


@dataclass(frozen=True)
class Figures:
    by: str | None
    slices: list[Slice]
    words: list[Word]
    matched: list[Match]
    documents: int
    # The groups' words of which the index does not know the withheld sentences.
    unmarked: list[str]
    language: str
    provenance: dict[str, Any]


def groups_of(language: str, study: Study) -> Groups:
    """The target comes first."""
    groups = study.instrument(language).groups
    return {study.target: groups[study.target], **groups}


def figures_of(
    corpus: Corpus, split: Split | None, n: int, seed: int, scheduler: str | None, context: Context
) -> Figures:
    groups = groups_of(corpus.language, load_study(context.study))
    values = split.commonest(corpus) if split else [""]
    if split and not values:
        raise InputError("No document has anything in the column “{name}”.", name=split.name)
    # However many values there are, at most twice as much is coded.
    size = min(n, -(-2 * n // len(values)))
    terms = {name: as_people(words, corpus.group_words) for name, words in groups.items()}
    request = Request(terms, size, seed, split, values)
    with mapper(scheduler) as run:
        tasks = [(at, part, request) for at, part in enumerate(corpus.parts)]
        counted = run(tally, tasks, say("Counting"), part_of(context.progress, 0, 0.2))
        tallies = added_up(counted, size)
    context.progress(say("Drawing a sample"), 0.2)
    samples = [[each.sample(corpus) for each in own] for own in tallies]
    texts = [text for own in samples for sample in own for _, text in sample if text]
    verdicts = problems(texts, context.between(0.2, 1))

    def group(name: str, sample: Sequence[Mention]) -> Group:
        hits = [verdicts.get(text or "") for _, text in sample]
        return Group(name, hits, [at for at, _ in sample], [fold(text or "") for _, text in sample])

    slices = []
    for value, own, drawn in zip(values, tallies, samples, strict=True):
        target, *others = map(group, [*groups, ANY_SENTENCE], drawn)
        unread = [sum(bool(t) and t not in verdicts for _, t in sample) for sample in drawn]
        counts = [
            Count(each.sentences, each.documents, each.withheld, left)
            for each, left in zip(own, unread, strict=True)
        ]
        slices.append(Slice(value, counts, compare(target, others, comparisons=len(values))))
    read = {
        name: {text: at for at, text in sample if text and text in verdicts}
        for name, sample in zip(groups, [] if split else samples[0], strict=False)
    }
    every = {word for own in groups.values() for word in own}
    provenance = {"corpus_fingerprint": corpus.fingerprint, "n": n, "seed": seed}
    return Figures(
        split.name if split else None,
        slices,
        list(distinctive_words(groups, read)),
        list(matches(groups, read)),
        corpus.documents,
        sorted(word for word in every if plain(word) not in corpus.group_words),
        corpus.language,
        provenance | coder_provenance(corpus.language, context),
    )
