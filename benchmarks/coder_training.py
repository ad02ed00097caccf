"""Train the coder for one language, and store its weights. `coder_quality` then measures it.

python -m benchmarks.coder_training en|ne DATA

It learns from the `train` texts of `labelled_texts`, and takes its thresholds from the `dev` ones.
"""

import random
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from core.base.context import silent
from core.coding.codebook import SOCIAL_PROBLEMS, STEREOTYPE
from core.coding.coder.coder import ENCODER
from core.coding.coder.lexicon import LISTED_CODES, TRAINED_CODES, listed_words
from core.coding.coder.network import PRETRAINED, STEP, WEIGHTS, Network, untrained
from core.coding.coder.passages import Passage, passages
from core.coding.coder.readers import padded
from core.files import hub
from core.guard.texts import is_withheld

from .labelled_texts import Labelled, labelled

_PROBLEMS = [at for at, code in enumerate(TRAINED_CODES) if code in SOCIAL_PROBLEMS]
_LISTED = [TRAINED_CODES.index(code) for code in LISTED_CODES]
_LESSER_CODES = {"law_and_crime": 0.7, "news_style": 0.3}
# How strongly a code's attention is drawn to its listed words, which makes it read as evidence.
_PULL_TO_LISTED = 0.1
# A pretrained weight's change is rounded to this many steps either way.
_STEPS = 15
_WRITTEN_ENGLISH = ("contrast-english", "styles-english")
# For each epoch, the share that it takes of the written texts, and of the longer, collected ones.
_ENGLISH_EPOCHS = ((1, 1), (1, 0.35), (0.6, 0.25))


@dataclass(frozen=True)
class Example:
    source: str
    parts: list[Passage]
    listed: list[np.ndarray]
    # For each code: whether the text has it, and how much a mistake counts.
    codes: list[float]
    counts: list[float]


def examples_of(texts: Iterable[Labelled]) -> list[Example]:
    return [
        Example(
            text.source,
            parts,
            [listed_words(part.words) for part in parts],
            [float(code in text.codes) for code in TRAINED_CODES],
            [
                text.is_judged_for_stereotype if code == STEREOTYPE else _LESSER_CODES.get(code, 1)
                for code in TRAINED_CODES
            ],
        )
        for text in texts
        if (parts := passages(text.text))
    ]


def loss_of(network: Network, batch: Sequence[Example]) -> Tensor:
    listed = padded([each for example in batch for each in example.listed]).float()
    by_passage, attention = network([part for example in batch for part in example.parts], listed)
    sizes = [len(example.parts) for example in batch]
    scores = torch.stack([own.amax(dim=0) for own in by_passage.split(sizes)])
    codes, counts = torch.tensor([e.codes for e in batch]), torch.tensor([e.counts for e in batch])
    each_code = cross_entropy(scores, codes * 0.99 + 0.002, counts, reduction="sum")
    any_problem = cross_entropy(scores[:, _PROBLEMS].amax(1), codes[:, _PROBLEMS].amax(1))
    is_named = listed.amax(dim=1) * codes.repeat_interleave(torch.tensor(sizes), 0)[:, _LISTED]
    on_listed = ((attention[..., _LISTED] * listed).sum(dim=1) + 1e-3).log() * is_named
    return each_code / len(batch) + any_problem - _PULL_TO_LISTED * on_listed.sum(dim=1).mean()


def fit(
    network: Network, groups: list[dict[str, Any]], epochs: Sequence[list[Example]], size: int
) -> None:
    """A batch holds texts of about one length. The learning rate rises briefly, then falls to 0."""
    chance, batches = random.Random(0), []
    for epoch in epochs:
        ordered = sorted(
            epoch, key=lambda e: sum(len(part.text) for part in e.parts) * chance.uniform(0.9, 1.1)
        )
        own = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        chance.shuffle(own)
        batches += own
    optimizer, steps = torch.optim.AdamW(groups, fused=True), len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 0.06, (steps - step) / 0.94) / steps
    )
    network.train()
    for batch in batches:
        optimizer.zero_grad()
        loss_of(network, batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        schedule.step()
    network.eval()


def scores_of(network: Network, examples: Sequence[Example]) -> np.ndarray:
    read = iter(network.read([part for example in examples for part in example.parts]))
    return np.array([np.max([next(read)[0] for _ in each.parts], axis=0) for each in examples])


class Frozen(nn.Module):
    """What a reader makes of the passages, worked out once."""

    def __init__(self, reader: nn.Module, examples: Sequence[Example]) -> None:
        super().__init__()
        with torch.no_grad():
            self.states = {
                part: reader([part], None)[0].numpy() for each in examples for part in each.parts
            }

    def forward(self, parts: Sequence[Passage], listed: Tensor) -> Tensor:
        return padded([self.states[part] for part in parts])


def train_english(network: Network, examples: list[Example]) -> None:
    """The head alone first. Then all but the encoder's lowest layer, on few of the easy texts."""
    reader: Any = network.reader
    network.reader = Frozen(reader, examples)
    head = list(network.head.parameters())
    fit(network, [{"params": head, "lr": 5e-3, "weight_decay": 0.1}], [examples] * 6, 32)
    chances = list(map(_chance_of_use, examples, scores_of(network, examples)))
    network.reader = reader.requires_grad_(False)
    groups = [{"params": head, "lr": 5e-4, "weight_decay": 0.01}]
    for depth, layer in enumerate(reversed(reader.encoder.encoder.layer[1:])):
        parameters = list(layer.requires_grad_(True).parameters())
        groups.append({"params": parameters, "lr": 1.6e-4 * 0.88**depth, "weight_decay": 0})
    draw = random.Random(0).random
    epochs = [
        [
            example
            for example, chance in zip(examples, chances, strict=True)
            if draw() < chance * (written if example.source in _WRITTEN_ENGLISH else collected)
        ]
        for written, collected in _ENGLISH_EPOCHS
    ]
    fit(network, groups, epochs, 24)


def _chance_of_use(example: Example, scores: np.ndarray) -> float:
    matters = np.array(TRAINED_CODES) != "news_style"
    is_easy = not np.array(example.codes)[matters].any() and scores[matters].max() < -3
    if example.source == "us-news":
        return 0.25 if is_easy else 0.6
    return 0.25 if is_easy and example.source == "own-english" else 1


def train_nepali(network: Network, examples: list[Example]) -> None:
    """The written sentences are few and short, so each epoch has them twice."""
    written = [example for example in examples if example.source != "own-nepali"]
    groups = [{"params": network.parameters(), "lr": 6e-3, "weight_decay": 0.1}]
    fit(network, groups, [examples + written] * 12, 32)


def _best_threshold(scores: np.ndarray, wanted: np.ndarray) -> float:
    """The one with the best F1, smoothed so that no single text decides."""
    steps = np.linspace(-3, 3, 31)
    f1 = [f1_score(wanted, scores > step, zero_division=0) for step in steps]
    return steps[np.convolve(f1, np.ones(7), "same").argmax()]


def set_thresholds(network: Network, examples: Sequence[Example]) -> None:
    """The problems share one, which serves their sum. Afterwards, every threshold is 0."""
    scores, wanted = scores_of(network, examples), np.array([each.codes for each in examples])
    is_judged = np.array([each.counts for each in examples]) > 0
    by_code = zip(scores.T, wanted.T, is_judged.T, strict=True)
    thresholds = np.array(
        [_best_threshold(ours[own], theirs[own]) for ours, theirs, own in by_code]
    )
    thresholds[_PROBLEMS] = _best_threshold(*(a[:, _PROBLEMS].max(1) for a in (scores, wanted)))
    print("thresholds", dict(zip(TRAINED_CODES, thresholds.round(1).tolist(), strict=True)))
    network.head.whole.bias.data -= torch.from_numpy(thresholds)


def store(network: Network, start: Network, path: Path) -> None:
    arrays, before = {}, start.state_dict()
    for name, value in network.state_dict().items():
        if not name.startswith(PRETRAINED):
            arrays[name] = value.numpy()
        elif (change := (value - before[name]).numpy()).any():
            step = np.abs(change).max(axis=-1, keepdims=True).clip(min=1e-9) / _STEPS
            arrays |= {name: (change / step).round().astype(np.int8), name + STEP: step}
    np.savez_compressed(path, **arrays)


def main(language: str, data: Path) -> None:
    torch.manual_seed(0)
    texts = [t for t in labelled(data, language) if t.part != "dev" or _is_kept(t)]
    train, dev = (examples_of(t for t in texts if t.part == part) for part in ("train", "dev"))
    encoder = hub.fetch_model(ENCODER, silent) if language == "en" else None
    network = untrained(encoder)
    for name, parameter in network.head.named_parameters():
        nn.init.constant_(parameter, -1 if name.endswith("bias") else 0)
    (train_english if encoder else train_nepali)(network, train)
    set_thresholds(network, dev)
    store(network, untrained(encoder), WEIGHTS[language])


def _is_kept(text: Labelled) -> bool:
    return not (text.prompt and is_withheld(text.prompt, text.text))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
