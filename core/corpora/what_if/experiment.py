"""Training every arm with every seed, and keeping what was measured."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ...base import InputError, Progress, cache_dir, part_of, quoted, say
from ...display import display_name
from ...embeddings import Indexed, Retrainer, Settings, tokens_of
from ...files import cached_json, fingerprint, lock, saving_in
from .arms import ARMS, WITHOUT_OTHERS, WITHOUT_PROBLEMS, Mentions
from .measure import Ruler

# Of the method. Figures that an earlier one left in the cache are not used.
VERSION = 1
# A rarer word's vector is little more than its random start.
LEAST_COUNT = 10
_LEAST_ORDINARY = 5
_WINDOW, _X_MAX = 10, 10.0

# What an experiment measured, as JSON: numbers and the study's words, and none of the text.
Figures = dict[str, Any]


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


def run_experiment(
    text: Indexed, mentions: Mentions, design: Design, threads: int, progress: Progress
) -> Figures:
    """A call that was killed goes on from the epoch that it had reached."""
    size = design.size
    settings = Settings(
        "glove", _WINDOW, size.epochs, size.dimensions, x_max=_X_MAX, threads=threads
    )
    left_out = {seed: mentions.left_out(seed) for seed in design.seeds}
    needed = [*design.tested, *(word for words in design.groups.values() for word in words)]
    spellings = {word: " ".join(tokens_of(word)) for word in needed}
    key = fingerprint(VERSION, text.fingerprint, needed, size.words, size.dimensions, size.epochs)
    folder = cache_dir() / "training" / f".what-if-{key}"
    with _working_in(folder):
        reading = part_of(progress, 0, 0.05)
        trainer = Retrainer(text, settings, size.words, {*spellings.values()}, folder, reading)
        rows = _usable_rows(trainer, spellings, left_out)
        groups, tested = _usable_words(text.name, design, mentions, rows)
        ruler = _ruler(text.name, trainer, tested, groups, rows, {*spellings.values()})
        epochs = trainer.count(part_of(progress, 0.05, 0.1))

        def measured(without: list[int], seed: int, done: int) -> dict[str, list[float]]:
            total = len(ARMS) * len(design.seeds)
            step = say("Training model {done} of {total}", done=done + 1, total=total)
            report = part_of(progress, *(0.1 + 0.9 * at / total for at in (done, done + 1)))
            unit = trainer.unit_vectors(without, seed, lambda _, share: report(step, share))
            return ruler.read(unit)

        readings: dict[str, list[dict[str, list[float]]]] = {arm: [] for arm in ARMS}
        for done, (seed, arm) in enumerate((s, a) for s in design.seeds for a in ARMS):
            without = left_out[seed][arm]
            name = fingerprint(key, trainer.fingerprint, groups, tested, without, seed)
            readings[arm].append(
                cached_json("what-if", name, partial(measured, without, seed, done))
            )
    first = left_out[design.seeds[0]]
    return {
        "corpus": text.name,
        "fingerprint": text.fingerprint,
        "settings": {
            "method": "glove",
            "words": len(trainer.words),
            "dimensions": size.dimensions,
            "window": _WINDOW,
            "x_max": _X_MAX,
            "epochs": epochs,
            "seeds": list(design.seeds),
        },
        "tokens": trainer.tokens,
        "groups": groups,
        "tested": {word: design.tested[word] for word in tested},
        "missing": [word for word in dict.fromkeys(needed) if word not in rows],
        "mentioning": len(mentions.sentences),
        "mentions": sum(mentions.sentences.values()),
        "left_out": {
            arm: {"documents": len(first[arm]), "mentions": mentions.in_documents(first[arm])}
            for arm in ARMS
        },
        "in_both": len({*first[WITHOUT_PROBLEMS]} & {*first[WITHOUT_OTHERS]}),
        "readings": {
            arm: {kind: np.round([r[kind] for r in each], 4).tolist() for kind in each[0]}
            for arm, each in readings.items()
        },
    }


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
