"""A BERT encoder in numpy. It starts in a tenth of a second, where torch takes several."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from tokenizers import Encoding

WORD_TABLE = "embeddings.word_embeddings.weight"
_WEIGHTS, _TOKENIZER = "model.safetensors", "tokenizer.json"


def is_plain_bert(folder: Path, model_type: str = "bert") -> bool:
    """Whether `Bert` can run the model, as it can the MiniLM, E5, BGE and GTE encoders."""
    from safetensors import safe_open

    if not all((folder / name).is_file() for name in ("config.json", _WEIGHTS, _TOKENIZER)):
        return False
    config = json.loads((folder / "config.json").read_bytes())
    kind = config.get("model_type"), config.get("hidden_act")
    if (
        kind != (model_type, "gelu")
        or config.get("position_embedding_type", "absolute") != "absolute"
    ):
        return False
    with safe_open(folder / _WEIGHTS, "np") as file:
        names = file.keys()
        return WORD_TABLE in names and file.get_slice(WORD_TABLE).get_dtype() in ("F32", "F16")


class Bert:
    """Each part is read when it is first needed."""

    def __init__(self, folder: Path, most_tokens: int | None = None) -> None:
        from tokenizers import Tokenizer

        self._folder = folder
        self._config = json.loads((folder / "config.json").read_bytes())
        self._weights: dict[str, np.ndarray] = {}
        self.tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(most_tokens or self._config["max_position_embeddings"])

    def weight(self, name: str) -> np.ndarray:
        from safetensors import safe_open

        if name not in self._weights:
            with safe_open(self._folder / _WEIGHTS, "np") as file:
                self._weights[name] = file.get_tensor(name).astype(np.float32, copy=False)
        return self._weights[name]

    def tokens(self, texts: Sequence[str]) -> list["Encoding"]:
        """Half of a surrogate pair, which the tokenizer refuses, is read as a question mark."""
        return self.tokenizer.encode_batch([t.encode(errors="replace").decode() for t in texts])

    def states(self, ids: Sequence[int]) -> np.ndarray:
        """The last layer's state for each token of one text."""
        states = self._normed(self._words(ids) + self._places[: len(ids)], "embeddings")
        for depth in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{depth}"
            seen = self._attended(states, f"{layer}.attention.self")
            states = self._added(states, seen, f"{layer}.attention.output")
            wide = _gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(states, wide, f"{layer}.output")
        return states

    def _words(self, ids: Sequence[int]) -> np.ndarray:
        """Row by row, unless it has been read: a multilingual table is most of its model."""
        from safetensors import safe_open

        if WORD_TABLE in self._weights:
            return self._weights[WORD_TABLE][list(ids)]
        with safe_open(self._folder / _WEIGHTS, "np") as file:
            table = file.get_slice(WORD_TABLE)
            return np.concatenate([table[at : at + 1] for at in ids], dtype=np.float32)

    def _nearness(self, length: int) -> np.ndarray | float:
        """What each head adds for how far apart two tokens are."""
        return 0.0

    @cached_property
    def _places(self) -> np.ndarray:
        first_segment = self.weight("embeddings.token_type_embeddings.weight")[0]
        return self.weight("embeddings.position_embeddings.weight") + first_segment

    def _linear(self, values: np.ndarray, name: str) -> np.ndarray:
        return values @ self.weight(f"{name}.weight").T + self.weight(f"{name}.bias")

    def _normed(self, values: np.ndarray, name: str) -> np.ndarray:
        spread = np.sqrt(values.var(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        even = (values - values.mean(axis=1, keepdims=True)) / spread
        scale, shift = (self.weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return even * scale + shift

    def _added(self, states: np.ndarray, change: np.ndarray, name: str) -> np.ndarray:
        return self._normed(states + self._linear(change, f"{name}.dense"), name)

    def _attended(self, states: np.ndarray, name: str) -> np.ndarray:
        by_head = (len(states), self._config["num_attention_heads"], -1)
        queries, keys, values = (
            self._linear(states, f"{name}.{part}").reshape(by_head).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        fits = queries @ keys.mT / keys.shape[-1] ** 0.5 + self._nearness(len(states))
        shares = np.exp(fits - fits.max(axis=-1, keepdims=True))
        shares /= shares.sum(axis=-1, keepdims=True)
        return (shares @ values).swapaxes(0, 1).reshape(states.shape)


class MPNet(Bert):
    """BERT under other names, with no segments, and with a bias for the distance between tokens."""

    def weight(self, name: str) -> np.ndarray:
        name = re.sub(r"attention\.self\.(\w)\w+", r"attention.attn.\1", name)
        name = name.replace("attention.output.dense", "attention.attn.o")
        return super().weight(name.replace("attention.output", "attention"))

    @cached_property
    def _places(self) -> np.ndarray:
        return self.weight("embeddings.position_embeddings.weight")[2:]  # after the padding's

    def _nearness(self, length: int) -> np.ndarray:
        """Each direction has 16 classes: 8 exact distances, and 8 that widen up to 128."""
        ahead = np.arange(length) - np.arange(length)[:, None]
        far = np.minimum(8 + 2 * np.log2(np.maximum(abs(ahead), 8) / 8), 15).astype(int)
        classes = np.where(abs(ahead) < 8, abs(ahead), far) + 16 * (ahead > 0)
        return self.weight("encoder.relative_attention_bias.weight")[classes].transpose(2, 0, 1)


def _gelu(values: np.ndarray) -> np.ndarray:
    """With erf as in Abramowitz and Stegun 7.1.26 (to 1.5e-7), since scipy is slow to import."""
    size = np.abs(values)
    t = 1 / (1 + 0.3275911 / 2**0.5 * size)
    series = (((1.061405429 * t - 1.453152027) * t + 1.421413741) * t - 0.284496736) * t
    tail = (series + 0.254829592) * t * np.exp(-size * size / 2)
    return (values + size * (1 - tail)) / 2


@lru_cache(maxsize=2)
def loaded_bert(folder: Path, most_tokens: int | None = None) -> Bert:
    return Bert(folder, most_tokens)
