"""Which documents each arm leaves out, and training every arm with every seed."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ...base import Context, InputError, WordList, cache_dir, fold, part_of, quoted, say
from ...display import display_name
from ...embeddings import Retrainer, Settings, tokens_of
from ...files import cached_json, fingerprint, lock, saving_in
from ..coding import problems
from ..store import Corpus, Mention
from ..stored import as_json, from_json
from .measure import Reading, Ruler, pairing_p
from .training import for_training

# Of the method. Figures that an earlier one left in the cache are not used.
VERSION = 2
# A rarer word's vector is little more than its random start.
LEAST_COUNT = 10
_LEAST_ORDINARY = 5
_WINDOW, _X_MAX = 10, 10.0
WHOLE, WITHOUT_PROBLEMS, WITHOUT_OTHERS = ARMS = ("whole", "without_problems", "without_others")


@dataclass(frozen=True)
class Mentions:
    """The documents that mention the target, by their places in the corpus."""

    # How many of each one's sentences mention it.
    sentences: Mapping[int, int]
    # Those in which such a sentence has a social problem.
    tied: frozenset[int]

    def left_out(self, seed: int) -> dict[str, list[int]]:
        return {WHOLE: [], WITHOUT_PROBLEMS: sorted(self.tied), WITHOUT_OTHERS: self._control(seed)}

    def _control(self, seed: int) -> list[int]:
        """For each tied document, another that mentions the target as nearly as often as can be.

        When the others run out, a tied document is its own match. Both arms then still lose as
        many documents, and differ less, so that the effect is understated and never made up.
        """
        shuffled = np.random.default_rng(seed).permutation(sorted(self.sentences)).tolist()
        others: defaultdict[int, list[int]] = defaultdict(list)
        for document in shuffled:
            if document not in self.tied:
                others[self.sentences[document]].append(document)
        chosen = []
        # Those with most mentions come last, as they are the hardest to match.
        for tied in sorted((d for d in shuffled if d in self.tied), key=self.sentences.__getitem__):
            gaps = [(abs(n - self.sentences[tied]), -n) for n, left in others.items() if left]
            chosen.append(others[-min(gaps)[1]].pop() if gaps else tied)
        return sorted(chosen)

    def in_documents(self, documents: list[int]) -> int:
        return sum(self.sentences[document] for document in documents)


@dataclass(frozen=True)
class Size:
    words: int
    dimensions: int
    epochs: int
    seeds: int


SIZES = {"quick": Size(10_000, 50, 15, 5), "full": Size(50_000, 300, 20, 10)}


@dataclass(frozen=True)
class Design:
    """All that is chosen before the first training."""

    # The target first.
    groups: Mapping[str, Sequence[str]]
    # Each word, with its theme.
    tested: Mapping[str, str]
    size: Size
    seeds: Sequence[int]
    # The coder leaves out crime and rebellion, so one of these ties a document too.
    problem_words: Sequence[str]


@dataclass(frozen=True)
class Arm:
    # Those that it leaves out with the first seed, and their sentences on the target.
    documents: int
    mentions: int
    readings: list[Reading]


@dataclass(frozen=True)
class Figures:
    """What an experiment measured: numbers and the study's words, and none of the text."""

    fingerprint: str
    language: str
    settings: dict[str, Any]
    groups: dict[str, list[str]]
    tested: dict[str, str]
    missing: list[str]
    mentioning: int
    # Tied documents that the control leaves out too.
    in_both: int
    unread: int
    withheld: int
    pairing_p: float
    arms: dict[str, Arm]


def tied_documents(
    found: Sequence[Mention], words: Sequence[str], context: Context
) -> tuple[Mentions, int]:
    """With the number of sentences that the coder could not read.

    Such a sentence, or a withheld one, ties nothing. Nor is its document harmless, so no arm
    leaves it out.
    """
    kept, listed = [(at, text) for at, text in found if text], WordList(words)
    verdicts = problems([text for _, text in kept], context)
    tied = frozenset(at for at, text in kept if verdicts.get(text) or listed.found_in(fold(text)))
    in_doubt = {at for at, text in found if text not in verdicts} - tied
    sentences = Counter(at for at, _ in kept if at not in in_doubt)
    return Mentions(sentences, tied), sum(text not in verdicts for _, text in kept)


def pairing_in(corpus: Corpus, design: Design) -> float:
    target, *others = design.groups.values()
    of_others = corpus.mentions(word for words in others for word in words)
    return pairing_p(corpus.mentions(target), of_others, WordList(design.tested))


def run_experiment(corpus: Corpus, design: Design, threads: int, context: Context) -> Figures:
    """A call that was killed goes on from the epoch that it had reached."""
    found = corpus.mentions(next(iter(design.groups.values())))
    mentions, unread = tied_documents(found, design.problem_words, context.between(0, 0.03))
    size, progress = design.size, context.progress
    settings = Settings(
        "glove", _WINDOW, size.epochs, size.dimensions, x_max=_X_MAX, threads=threads
    )
    left_out = {seed: mentions.left_out(seed) for seed in design.seeds}
    needed = [*design.tested, *(word for words in design.groups.values() for word in words)]
    spellings = {word: " ".join(tokens_of(word)) for word in needed}
    studied = set(spellings.values())
    key = fingerprint(VERSION, corpus.fingerprint, needed, size.words, size.dimensions, size.epochs)
    folder = cache_dir() / "training" / f".what-if-{key}"
    with _working_in(folder):
        reading = part_of(progress, 0.03, 0.06)
        trainer = Retrainer(for_training(corpus), settings, size.words, studied, folder, reading)
        rows = _usable_rows(trainer, spellings, left_out)
        groups, tested = _usable_words(corpus.name, design, mentions, rows)
        ruler = _ruler(corpus.name, trainer, tested, groups, rows, studied)
        epochs = trainer.count(part_of(progress, 0.06, 0.1))

        def measured(without: list[int], seed: int, done: int) -> object:
            total = len(ARMS) * len(design.seeds)
            step = say("Training model {done} of {total}", done=done + 1, total=total)
            report = part_of(progress, *(0.1 + 0.9 * at / total for at in (done, done + 1)))
            unit = trainer.unit_vectors(without, seed, lambda _, share: report(step, share))
            return as_json(ruler.read(unit))

        first = left_out[design.seeds[0]]
        arms = {arm: Arm(len(first[arm]), mentions.in_documents(first[arm]), []) for arm in ARMS}
        for done, (seed, arm) in enumerate((s, a) for s in design.seeds for a in ARMS):
            without = left_out[seed][arm]
            name = fingerprint(key, trainer.fingerprint, groups, tested, without, seed)
            stored = cached_json("what-if", name, partial(measured, without, seed, done))
            arms[arm].readings.append(from_json(Reading, stored))
    model = {"method": "glove", "words": len(trainer.words), "dimensions": size.dimensions}
    return Figures(
        corpus.fingerprint,
        corpus.language,
        model | {"window": _WINDOW, "x_max": _X_MAX, "epochs": epochs, "seeds": list(design.seeds)},
        groups,
        {word: design.tested[word] for word in tested},
        [word for word in dict.fromkeys(needed) if word not in rows],
        len({at for at, _ in found}),
        len({*first[WITHOUT_PROBLEMS]} & {*first[WITHOUT_OTHERS]}),
        unread,
        corpus.withheld,
        pairing_in(corpus, design),
        arms,
    )


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    """The folder stays only for a run that can go on."""
    with saving_in(folder), lock(folder):
        try:
            yield
        except InputError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        shutil.rmtree(folder)


def _usable_rows(
    trainer: Retrainer,
    spellings: Mapping[str, str],
    left_out: Mapping[int, Mapping[str, list[int]]],
) -> dict[str, int]:
    """Of the words that every training meets often enough, so that all arms are read alike."""
    every = {tuple(without) for arms in left_out.values() for without in arms.values()}
    least = np.min([trainer.frequencies(without) for without in every], axis=0)
    rows = {word: row for row, word in enumerate(trainer.words) if least[row] >= LEAST_COUNT}
    return {word: rows[spelling] for word, spelling in spellings.items() if spelling in rows}


def _usable_words(
    corpus: str, design: Design, mentions: Mentions, rows: Mapping[str, int]
) -> tuple[dict[str, list[str]], list[str]]:
    known = {
        name: [word for word in dict.fromkeys(words) if word in rows]
        for name, words in design.groups.items()
    }
    groups = {name: words for name, words in known.items() if len(words) > 1}
    if (target := next(iter(known))) not in groups:
        raise InputError(
            "Too little of {corpus} would be left to learn “{target}” from. Of the {mentioning:,} "
            "documents that mention it, {tied:,} tie it to a social problem, and two of its words "
            "must occur {least} times without those. Give a larger corpus.",
            corpus=corpus,
            target=display_name(target),
            mentioning=len(mentions.sentences),
            tied=len(mentions.tied),
            least=LEAST_COUNT,
        )
    if len(groups) < 2:
        raise InputError(
            "{corpus} has no group to compare with: two of a group's words must occur {least} "
            "times. Give a larger corpus.",
            corpus=corpus,
            least=LEAST_COUNT,
        )
    if not (tested := [word for word in design.tested if word in rows]):
        raise InputError(
            "None of the words to test, such as {words}, occurs {least} times in what is left of "
            "{corpus}. Name other words, or give a larger corpus.",
            words=quoted(list(design.tested)[:3]),
            least=LEAST_COUNT,
            corpus=corpus,
        )
    return groups, tested


def _ruler(
    corpus: str,
    trainer: Retrainer,
    tested: list[str],
    groups: Mapping[str, list[str]],
    rows: Mapping[str, int],
    studied: set[str],
) -> Ruler:
    others = [row for row, word in enumerate(trainer.words) if word not in studied]
    if len(others) < _LEAST_ORDINARY:
        raise InputError(
            "{corpus} has too few ordinary words to compare with. Give running text.", corpus=corpus
        )
    of_groups = [[rows[word] for word in words] for words in groups.values()]
    return Ruler.of([rows[word] for word in tested], of_groups, np.array(others))
