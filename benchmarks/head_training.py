"""Fitting the coder's head (core/coding/head.py) to labelled passages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold

from core.coding.head import Head

NETWORKS, HIDDEN, EPOCHS, BATCH, FOLDS = 4, 32, 8, 32, 5
_LEARNING_RATE, _DECAY, _DROPOUT = 3e-3, 0.1, 0.25
# A code with fewer examples cannot be learned, and is never given.
_FEWEST_EXAMPLES = 20
_NEVER = 100.0


@dataclass(frozen=True)
class Example:
    vectors: np.ndarray
    listed: np.ndarray
    codes: np.ndarray


def fitted(examples: Sequence[Example]) -> Head:
    torch.manual_seed(0)
    width, codes = examples[0].vectors.shape[1], len(examples[0].codes)
    inputs = [torch.tensor(np.hstack([e.vectors, e.listed], dtype=np.float32)) for e in examples]
    wanted = torch.tensor(np.array([example.codes for example in examples], dtype=np.float32))
    spread = float(torch.cat(inputs)[:, :width].norm(dim=1).mean())
    weights = {
        "to_hidden": torch.randn(NETWORKS, width + codes, HIDDEN) * 0.3 / spread,
        "hidden_bias": torch.zeros(NETWORKS, 1, HIDDEN),
        "to_word": torch.randn(NETWORKS, HIDDEN, codes) * 0.1,
        "list_to_word": torch.eye(codes).repeat(NETWORKS, 1, 1) * 2,
        "to_passage": torch.zeros(NETWORKS, HIDDEN, codes),
        "bias": torch.full((NETWORKS, 1, codes), -3.0),
    }
    w = {name: torch.nn.Parameter(start) for name, start in weights.items()}
    optimiser = torch.optim.AdamW(w.values(), _LEARNING_RATE, weight_decay=_DECAY)
    batches = [b for _ in range(EPOCHS) for b in torch.randperm(len(examples)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        words = torch.nn.utils.rnn.pad_sequence([inputs[at] for at in batch], batch_first=True)
        lengths = torch.tensor([len(inputs[at]) for at in batch])
        real = (torch.arange(words.shape[1]) < lengths[:, None])[:, None, :, None]
        kept = torch.nn.functional.dropout(torch.ones(len(batch), 1, width + codes), _DROPOUT)
        hidden = torch.einsum("bwi,nih->bnwh", words * kept, w["to_hidden"]) + w["hidden_bias"]
        hidden = hidden.relu() * real
        by_word = hidden @ w["to_word"] + words[:, None, :, width:] @ w["list_to_word"]
        whole = hidden.sum(2, keepdim=True) / lengths[:, None, None, None] @ w["to_passage"]
        scores = (by_word + whole + w["bias"]).masked_fill(~real, -_NEVER).amax(2)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            scores, wanted[batch, None].expand_as(scores)
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return Head(**{name: weight.detach().numpy() for name, weight in w.items()})


def passage_scores(head: Head, examples: Sequence[Example]) -> np.ndarray:
    return np.array([head.scores(e.vectors, e.listed).max(axis=0) for e in examples])


def best_thresholds(scores: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each code, the one with the best F1, smoothed so that no single text decides."""
    steps = np.linspace(-3, 2, 26)
    best = []
    for column, truth in zip(scores.T, wanted.T, strict=True):
        f1 = [f1_score(truth, column > step, zero_division=0) for step in steps]
        smooth = np.convolve(f1, np.ones(5), "same")
        best.append(steps[smooth.argmax()] if truth.sum() >= _FEWEST_EXAMPLES else _NEVER)
    return np.array(best)


def trained(examples: Sequence[Example]) -> tuple[Head, np.ndarray]:
    """A head whose thresholds are 0, and the codes given to each example while it was held out."""
    wanted = np.array([example.codes for example in examples])
    scores = np.zeros(wanted.shape)
    for inside, outside in KFold(FOLDS, shuffle=True, random_state=0).split(wanted):
        head = fitted([examples[at] for at in inside])
        scores[outside] = passage_scores(head, [examples[at] for at in outside])
    thresholds, head = best_thresholds(scores, wanted), fitted(examples)
    return replace(head, bias=head.bias - thresholds), scores > thresholds
