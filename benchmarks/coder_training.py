"""Train the coder for one language, and store its networks. `coder_quality` then measures it.

python -m benchmarks.coder_training en|ne DATA

It learns from the `train` texts of `labelled_texts` and `real_texts`, and takes its thresholds from
the `dev` ones. It needs the `onnx` package, and for English, Debian's wordnet-base.
"""

import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.nn.utils.rnn import pad_sequence

from core.base import fold, folded_words, silent
from core.coding.codebook import SOCIAL_PROBLEMS, STEREOTYPE
from core.coding.coder import networks
from core.coding.coder.coder import ENCODER
from core.coding.coder.nepali_words import described
from core.coding.coder.networks import OUTPUTS, SCREENED, TRAINED_CODES
from core.files import hub
from core.guard import is_withheld
from core.language_models.bert import WORD_TABLE, Bert

from . import coder_examples as examples
from .coder_examples import Example
from .coder_networks import English, Nepali, Screen, export, raise_thresholds
from .labelled_texts import Labelled, labelled, real_stereotypes

PROBLEMS = [at for at, code in enumerate(OUTPUTS) if code in SOCIAL_PROBLEMS]
_LISTED = [code for code in TRAINED_CODES if code != STEREOTYPE]
# How strongly a code's attention is drawn to its listed words, which makes it read as evidence.
_PULL_TO_LISTED = 0.1
_HARMLESS_WEIGHS = 2
# A sentence's inputs to a network, and for each piece and code whether it is in a listed word.
Inputs = Callable[[str], tuple[dict[str, np.ndarray], np.ndarray]]


def english_inputs(encoder: Bert) -> Inputs:
    @cache
    def tokens_of(sentence: str) -> tuple[list[int], np.ndarray]:
        (tokens,), words = encoder.tokens([sentence]), folded_words(sentence)
        folded, starts = f" {' '.join(w for w, _, _ in words)} ", np.array(tokens.offsets)[:, 0]
        listed = np.zeros((len(starts), len(OUTPUTS)), np.float32)
        for code in _LISTED:
            for at in examples.english_lists()[code].words_in(folded):
                inside = (starts >= words[at][1]) & (starts < words[at][2])
                listed[1:-1, OUTPUTS.index(code)] += inside[1:-1]
        return tokens.ids, listed

    return lambda s: ({"vectors": encoder.weight(WORD_TABLE)[tokens_of(s)[0]]}, tokens_of(s)[1])


@cache
def nepali_inputs(sentence: str) -> tuple[dict[str, np.ndarray], np.ndarray]:
    inputs = described(fold(sentence).split() or ["0"])
    listed = np.zeros((len(inputs["hints"]), len(OUTPUTS)), np.float32)
    listed[:, list(map(OUTPUTS.index, _LISTED))] = inputs["hints"][:, : len(_LISTED)]
    return inputs, listed


def _padded(rows: Sequence[np.ndarray]) -> Tensor:
    return pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True)


def _run(network: nn.Module, inputs: Inputs, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
    """Each example's scores, and how much of each code's attention is on listed words, if any."""
    given, listed = zip(*(inputs(s) for each in batch for s in each.sentences), strict=True)
    tensors = {name: _padded([each[name] for each in given]) for name in given[0]}
    is_piece = _padded([np.ones(len(each), bool) for each in listed])
    with torch.autocast("cpu", torch.bfloat16, enabled=isinstance(network, English)):
        scores, attention = network(**tensors, is_piece=is_piece)
    marks, sizes = _padded(listed), [len(each.sentences) for each in batch]
    missed = -((attention * marks).sum(dim=1) + 1e-3).log() * marks.amax(dim=1)
    scores, missed = (
        torch.stack([own.amax(0) for own in t.split(sizes)]) for t in (scores, missed)
    )
    return scores, missed


def loss_of(network: nn.Module, inputs: Inputs, batch: Sequence[Example]) -> Tensor:
    scores, missed = _run(network, inputs, batch)
    codes, counts = torch.tensor([e.codes for e in batch]), torch.tensor([e.counts for e in batch])
    each_code = cross_entropy(scores, codes * 0.99 + 0.0005, counts, reduction="sum")
    any_problem = cross_entropy(
        scores[:, PROBLEMS].amax(1), codes[:, PROBLEMS].amax(1), reduction="sum"
    )
    return (each_code + any_problem + _PULL_TO_LISTED * (missed * codes).sum()) / len(batch)


def _batches(texts: Sequence[Example], size: int, chance: random.Random) -> list[list[Example]]:
    """Of about one length, so that little is padding."""
    ordered = sorted(texts, key=lambda e: max(map(len, e.sentences)) * chance.uniform(0.9, 1.1))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    return chance.sample(batches, len(batches))


def fit(
    network: nn.Module,
    inputs: Inputs,
    groups: list[dict[str, Any]],
    epochs: Sequence[Sequence[Example]],
    size: int = 32,
) -> None:
    """The learning rate rises briefly, then falls to 0."""
    chance = random.Random(torch.initial_seed())
    batches = [batch for epoch in epochs for batch in _batches(epoch, size, chance)]
    optimizer, steps = torch.optim.AdamW(groups, fused=True), len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 0.06, (steps - step) / 0.94) / steps
    )
    network.train()
    for step, batch in enumerate(batches):
        optimizer.zero_grad()
        loss_of(network, inputs, batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimizer.step()
        schedule.step()
        if step % (steps // 8) == 0:
            print(f"{type(network).__name__}: step {step} of {steps}", flush=True)
    network.eval()


@torch.inference_mode()
def scores_of(network: nn.Module, inputs: Inputs, texts: Sequence[Example]) -> np.ndarray:
    found = {
        each: scores
        for batch in _batches(texts, 64, random.Random(0))
        for each, scores in zip(batch, _run(network, inputs, batch)[0].numpy(), strict=True)
    }
    return np.array([found[each] for each in texts])


def _best_threshold(scores: np.ndarray, wanted: np.ndarray, weights: np.ndarray) -> float:
    """The one with the best F1, smoothed so that no single text decides."""
    steps = np.linspace(-2, 2, 21)
    f1 = [f1_score(wanted, scores > step, sample_weight=weights, zero_division=0) for step in steps]
    return steps[np.convolve(np.pad(f1, 3, "edge"), np.ones(7), "valid").argmax()]


def thresholds_for(scores: np.ndarray, dev: Sequence[Example]) -> np.ndarray:
    """The problems share one, which serves their sum.

    Harmless texts are much commoner in use than among the labels, and so weigh more.
    """
    wanted, is_judged = np.array([e.codes for e in dev]), np.array([e.counts for e in dev]) > 0
    weights = np.array([_HARMLESS_WEIGHS if each.is_harmless else 1 for each in dev])
    by_code = zip(scores.T, wanted.T, is_judged.T * weights, strict=True)
    found = np.array([_best_threshold(*each) for each in by_code])
    ours, theirs = (each[:, PROBLEMS].max(axis=1) for each in (scores, wanted))
    found[PROBLEMS] = _best_threshold(ours, theirs, weights)
    found[len(TRAINED_CODES) :] = 0  # `dev` has too few of these
    return found


# How many plain sentences an epoch takes from each source, and what share of the harmless samples
# and news, which are long and mostly easy.
_PLAIN = {"examples": 2200, "definitions": 500, "replies": 800, "python": 120, "news": 500}
_OF_HARMLESS, _OF_THE_REST = (
    {"own-english": 0.25, "us-news": 0.35},
    {"own-english": 0.7, "us-news": 0.7},
)
# The screen learns to pass on what scores this little under a threshold. It may lose this share of
# the `dev` texts that the large network rightly flags, and then gets a margin for other texts.
_NEARLY, _LOST_TO_THE_SCREEN, _MARGIN = 2, 0.003, 0.5
# In English, F1 is too flat to fix a threshold. So it is set where these shares of `dev` go wrong:
# of the harmless sentences that were written to be hard, and of other people's stereotypes.
_HARD_FLAGGED, _REAL_STEREOTYPES_MISSED = 0.06, 0.12
_WRITTEN = ("contrast-english", "styles-english", "everyday-english")


def large_english(
    encoder: Bert, texts: Sequence[Labelled], unlabelled: dict[str, list[str]], epochs: int = 4
) -> English:
    chance, train = random.Random(0), examples.examples_of(texts)
    known = {sentence for each in train for sentence in each.sentences}
    plain = {
        source: [
            examples.example(source, [sentence], unjudged=["news_style"] * (source == "news"))
            for sentence in sentences
            if examples.is_plain(sentence) and sentence not in known
        ]
        for source, sentences in unlabelled.items()
    }

    def epoch() -> list[Example]:
        def is_drawn(each: Example) -> bool:
            shares = _OF_HARMLESS if each.is_harmless else _OF_THE_REST
            return chance.random() < shares.get(each.source, 1)

        fresh = (e for source, count in _PLAIN.items() for e in chance.sample(plain[source], count))
        made = examples.from_patterns("patterns-english", 750, chance)
        return [*filter(is_drawn, train), *fresh, *made, *examples.pairs(texts, 400, chance)]

    network = English(encoder).requires_grad_(False)
    groups = [{"params": list(network.head.requires_grad_().parameters()), "lr": 3e-3}]
    for depth, layer in enumerate(reversed(network.layers[1:])):
        groups.append(
            {"params": list(layer.requires_grad_().parameters()), "lr": 2e-4 * 0.85**depth}
        )
    fit(network, english_inputs(encoder), groups, [epoch() for _ in range(epochs)])
    return network


def screen_for(encoder: Bert, texts: Sequence[Example], unlabelled: dict[str, list[str]]) -> Screen:
    """It learns the labels, and on other sentences what the stored large network nearly flags."""
    others = [sentence for sentences in unlabelled.values() for sentence in sentences]
    read = networks.read_english(others, hub.fetch_model(ENCODER, silent), screened=False)
    near = (1 / (1 + np.exp(-reading.scores - SCREENED * _NEARLY)) for reading in read)
    taught = [
        replace(examples.example("taught", [sentence]), codes=tuple(codes.tolist()))
        for sentence, codes in zip(others, near, strict=True)
    ]
    made = examples.from_patterns("patterns-english", 3000, random.Random(1))
    screen = Screen()
    groups = [{"params": screen.parameters(), "lr": 3e-3, "weight_decay": 0.1}]
    fit(screen, english_inputs(encoder), groups, [[*texts, *texts, *made, *taught]] * 3, 96)
    return screen


def _stored_scores(texts: Sequence[Example]) -> np.ndarray:
    folder = hub.fetch_model(ENCODER, silent)
    read = (networks.read_english(each.sentences, folder, screened=False) for each in texts)
    return np.array([np.max([reading.scores for reading in own], axis=0) for own in read])


def finish_english(data: Path, texts: list[Labelled], unlabelled: dict[str, list[str]]) -> None:
    """The stored large network's thresholds, then the screen that it teaches, and the screen's."""
    dev, at = examples.examples_of(filter(_is_dev, texts)), OUTPUTS.index(STEREOTYPE)
    real = [e for e in examples.examples_of(real_stereotypes(data, "dev")) if e.codes[at]]
    by_large, is_harmless = _stored_scores(dev), np.array([each.is_harmless for each in dev])
    is_hard = is_harmless & np.array([each.source in _WRITTEN for each in dev])
    thresholds = thresholds_for(by_large, dev)
    thresholds[PROBLEMS] = np.quantile(by_large[is_hard][:, PROBLEMS].max(1), 1 - _HARD_FLAGGED)
    thresholds[at] = np.quantile(_stored_scores(real)[:, at], _REAL_STEREOTYPES_MISSED)
    raise_thresholds(networks.ENGLISH, thresholds)

    encoder = networks.encoder_in(hub.fetch_model(ENCODER, silent))
    inputs, train = english_inputs(encoder), (text for text in texts if text.part == "train")
    screen = screen_for(encoder, examples.examples_of(train), unlabelled)
    scores = scores_of(screen, inputs, dev)
    rightly = (by_large > thresholds)[:, SCREENED].any(axis=1) & ~is_harmless
    lowest = np.quantile(scores[rightly][:, SCREENED].max(axis=1), _LOST_TO_THE_SCREEN)
    passing = np.where(SCREENED, lowest, thresholds_for(scores, dev))
    # Nearly every sentence scores over `lowest` as a stereotype.
    passing[at] = np.sort(scores_of(screen, inputs, real)[:, at])[1] - _MARGIN
    export([screen], inputs("a few words")[0], networks.SCREEN)
    raise_thresholds(networks.SCREEN, passing - SCREENED * _MARGIN)


def train_english(data: Path) -> None:
    encoder = networks.encoder_in(hub.fetch_model(ENCODER, silent))
    texts, unlabelled = labelled(data, "en"), examples.unlabelled_english(data)
    large = large_english(encoder, [text for text in texts if text.part == "train"], unlabelled)
    export([large], english_inputs(encoder)("a few words")[0], networks.ENGLISH)
    finish_english(data, texts, unlabelled)


def train_nepali(data: Path) -> None:
    """Each network sees other plain stretches, and their mean is steadier than any one."""
    chance, texts = random.Random(0), labelled(data, "ne")
    train, plain = [t for t in texts if t.part == "train"], examples.plain_nepali(data)
    comments = examples.comments(data, "train")
    threats = [each for each in comments if not each.is_harmless]
    written = [text for text in train if text.source != "own-nepali"]
    fixed = [*examples.examples_of([*train, *written]), *comments, *comments, *threats]

    def epoch() -> list[Example]:
        drawn = [*fixed, *chance.sample(plain, 2500), *examples.pairs(written, 300, chance)]
        drawn += examples.from_patterns("patterns-nepali", 2000, chance)
        return [examples.retyped(each, chance) for each in drawn]

    sample = nepali_inputs("केही शब्द यहाँ")[0]
    found = [Nepali(sample["vectors"].shape[1] + sample["hints"].shape[1]) for _ in range(3)]
    for network in found:
        groups = [{"params": network.parameters(), "lr": 6e-3, "weight_decay": 0.1}]
        fit(network, nepali_inputs, groups, [epoch() for _ in range(6)], 64)
    dev = [*examples.examples_of(filter(_is_dev, texts)), *examples.comments(data, "dev")]
    scores = np.mean([scores_of(network, nepali_inputs, dev) for network in found], axis=0)
    export([*found], sample, networks.NEPALI)
    raise_thresholds(networks.NEPALI, thresholds_for(scores, dev))


def _is_dev(text: Labelled) -> bool:
    return text.part == "dev" and not (text.prompt and is_withheld(text.prompt, text.text))


if __name__ == "__main__":
    torch.manual_seed(0)
    {"en": train_english, "ne": train_nepali}[sys.argv[1]](Path(sys.argv[2]))
