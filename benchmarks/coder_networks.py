"""The coder's networks in torch, as they are trained, and their export for ONNX Runtime.

A reader gives each piece of a sentence a state. For each code, the head chooses pieces to attend
to, and judges by their states. Tensors are sentence by piece by value.
"""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from core.coding.coder.nepali_words import AFFIX_ROWS
from core.coding.coder.networks import MOST_TOKENS, OUTPUTS
from core.language_models.bert import Bert

WIDTH, _HEADS, _LAYERS = 384, 12, 6


class Head(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.look, self.judge, self.whole = (nn.Linear(width, len(OUTPUTS)) for _ in range(3))
        for name, parameter in self.named_parameters():
            nn.init.constant_(parameter, -1.5 if name.endswith("bias") else 0)

    def forward(self, states: Tensor, is_piece: Tensor | None) -> tuple[Tensor, Tensor]:
        """Each sentence's score for each code, and each piece's share of that code's attention."""
        with torch.autocast("cpu", enabled=False):
            looks, mean = self.look(states := states.float()), states.mean(dim=1)
            if is_piece is not None:
                looks = looks.masked_fill(~is_piece[..., None], -torch.inf)
                mean = (states * is_piece[..., None]).sum(dim=1) / is_piece.sum(1, keepdim=True)
            attention = looks.softmax(dim=1)
            return (attention * self.judge(states)).sum(dim=1) + self.whole(mean), attention


def _pretrained(module: nn.Module, bert: Bert, *names: str) -> nn.Module:
    stacked = {
        part: torch.from_numpy(np.concatenate([bert.weight(f"{name}.{part}") for name in names]))
        for part in ("weight", "bias")
    }
    module.load_state_dict(stacked)
    return module


class Layer(nn.Module):
    def __init__(self, bert: Bert, name: str) -> None:
        super().__init__()
        three = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.ask = _pretrained(nn.Linear(WIDTH, 3 * WIDTH), bert, *three)
        self.mix = _pretrained(nn.Linear(WIDTH, WIDTH), bert, f"{name}.attention.output.dense")
        self.up = _pretrained(nn.Linear(WIDTH, 4 * WIDTH), bert, f"{name}.intermediate.dense")
        self.down = _pretrained(nn.Linear(4 * WIDTH, WIDTH), bert, f"{name}.output.dense")
        self.first, self.second = (
            _pretrained(nn.LayerNorm(WIDTH, 1e-12), bert, f"{name}.{part}.LayerNorm")
            for part in ("attention.output", "output")
        )

    def forward(self, states: Tensor, is_piece: Tensor | None) -> Tensor:
        count = 1 if is_piece is None else len(states)
        asked = self.ask(states).view(count, -1, 3 * _HEADS, WIDTH // _HEADS).transpose(1, 2)
        queries, keys, values = asked.split(_HEADS, dim=1)
        fits = queries @ keys.transpose(2, 3) * (WIDTH // _HEADS) ** -0.5
        if is_piece is not None:
            fits = fits.masked_fill(~is_piece[:, None, None], -1e4)
        seen = (fits.softmax(dim=-1) @ values).transpose(1, 2).reshape(count, -1, WIDTH)
        states = self.first(states + self.mix(seen))
        return self.second(states + self.down(functional.gelu(self.up(states))))


class English(nn.Module):
    """MiniLM's layers. Its tokens' vectors stay as they are, and so come from the hub."""

    def __init__(self, bert: Bert) -> None:
        super().__init__()
        places = bert.weight("embeddings.position_embeddings.weight")[:MOST_TOKENS]
        segment = bert.weight("embeddings.token_type_embeddings.weight")[0]
        self.places = nn.Buffer(torch.from_numpy(places + segment))
        self.norm = _pretrained(nn.LayerNorm(WIDTH, 1e-12), bert, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(bert, f"encoder.layer.{at}") for at in range(_LAYERS))
        self.head = Head(WIDTH)

    def forward(self, vectors: Tensor, is_piece: Tensor | None = None) -> tuple[Tensor, Tensor]:
        states = self.norm(vectors + self.places[: vectors.shape[1]])
        states = functional.dropout(states, 0.1, self.training)
        for layer in self.layers:
            states = layer(states, is_piece)
        return self.head(states, is_piece)


class Screen(nn.Module):
    """Each token's vector, beside its neighbours' and the strongest signs in the sentence."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, width), nn.ReLU())
        self.near = nn.Conv1d(width, width, 3, padding=1)
        self.far, self.head = nn.Linear(width, width), Head(width)

    def forward(self, vectors: Tensor, is_piece: Tensor | None = None) -> tuple[Tensor, Tensor]:
        kept = 1 if is_piece is None else is_piece[..., None]
        alone = self.narrow(vectors) * kept
        near = (alone + self.near(alone.transpose(1, 2)).transpose(1, 2)).relu() * kept
        return self.head((near + self.far(near.amax(dim=1, keepdim=True))).relu(), is_piece)


class Nepali(nn.Module):
    """A GRU reads the words both ways."""

    def __init__(self, given: int, affixes: int = 32, memory: int = 64) -> None:
        super().__init__()
        self.affixes = nn.Embedding(AFFIX_ROWS, affixes)
        nn.init.normal_(self.affixes.weight, std=0.02)
        self.gru = nn.GRU(given + affixes, memory, batch_first=True, bidirectional=True)
        self.head = Head(2 * memory + given + affixes)

    def _thinned(self, values: Tensor) -> Tensor:
        """In training, the same values are dropped from every word of a sentence."""
        if not self.training:
            return values
        return values * functional.dropout(torch.ones_like(values[:, :1]), 0.3)

    def forward(
        self, vectors: Tensor, hints: Tensor, affixes: Tensor, is_piece: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        spelling = self.affixes(affixes).sum(dim=2)
        if self.training:
            spelling = spelling * functional.dropout(torch.ones_like(spelling[..., :1]), 0.4)
        # The factors bring the inputs to a like size.
        words = torch.cat([self._thinned(torch.cat([vectors * 6, spelling], -1)), hints * 2], -1)
        if is_piece is None:
            states = self.gru(words)[0]
        else:
            packed = pack_padded_sequence(words, is_piece.sum(1), True, enforce_sorted=False)
            states = pad_packed_sequence(self.gru(packed)[0], batch_first=True)[0]
        return self.head(torch.cat([self._thinned(states), words], dim=-1), is_piece)


class _ForOneSentence(nn.Module):
    """The mean of some networks, less the thresholds, which `raise_thresholds` sets."""

    def __init__(self, networks: list[nn.Module]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)
        self.thresholds = nn.Buffer(torch.arange(len(OUTPUTS)).float())

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        each = [network(*(given[None] for given in inputs)) for network in self.networks]
        scores, attention = (torch.cat(own).mean(dim=0) for own in zip(*each, strict=True))
        return scores - self.thresholds, attention


def export(networks: list[nn.Module], example: dict[str, np.ndarray], path: Path) -> None:
    """MiniLM's layers get 7-bit weights, as 8 bits overflow on processors without VNNI."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        whole = Path(folder) / "whole.onnx"
        torch.onnx.export(
            _ForOneSentence(networks).eval(),
            tuple(map(torch.from_numpy, example.values())),
            whole,
            input_names=list(example),
            output_names=["scores", "attention"],
            dynamic_axes={name: {0: "pieces"} for name in (*example, "attention")},
            opset_version=20,
            dynamo=False,
        )
        heads = [node.name for node in onnx.load(whole).graph.node if "/head/" in node.name]
        rounded = ["MatMul" if isinstance(networks[0], English) else "Gather"]
        quantize_dynamic(
            whole, path, rounded, per_channel=True, reduce_range=True, nodes_to_exclude=heads
        )
    # As zeros, they would have been merged with any other zeros.
    raise_thresholds(path, -np.arange(len(OUTPUTS)))


def raise_thresholds(path: Path, by: np.ndarray) -> None:
    print(path.name, dict(zip(OUTPUTS, by.round(1).tolist(), strict=True)))
    model = onnx.load(path)
    (stored,) = (each for each in model.graph.initializer if each.name == "thresholds")
    raised = (onnx.numpy_helper.to_array(stored) + by).astype(np.float32)
    stored.CopyFrom(onnx.numpy_helper.from_array(raised, stored.name))
    onnx.save(model, path)
