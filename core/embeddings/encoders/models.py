"""Where an encoder runs: on a server, in torch, or in numpy, as torch takes seconds to start."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ...base import UnavailableError, say, with_values
from ...base.context import in_model_process
from ...language_models import has_torch
from ...language_models.bert import Bert, MPNet, is_plain_bert

_FOLDER = "model"
# numpy takes one text at a time. For more than this, torch wins back its start.
_MOST_WITHOUT_TORCH = 500
# Text Embeddings Inference takes no more at once, unless it is told to.
_SENT_AT_ONCE = 32
_SECONDS = 120
# Five times what that many vectors of 8,192 numbers take.
_MOST_BYTES = 32_000_000
_LAYERS = (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
_NETWORKS = {"bert": Bert, "mpnet": MPNet}
_FILES = ("modules", "1_Pooling/config", "config_sentence_transformers", "tokenizer_config")


@dataclass(frozen=True)
class PlainEncoder:
    """A stored BERT or MPNet with a pooling."""

    bert: Bert
    prompt: str
    unknown_token: str
    # Else it takes the first token's state.
    takes_the_mean: bool
    normalises: bool

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Zeros for a text with a letter that the tokenizer lacks, as in `running`."""
        unknown, rows = self.bert.tokenizer.token_to_id(self.unknown_token), []
        for tokens in self.bert.tokens([self.prompt + text for text in texts]):
            states = self.bert.states(tokens.ids)
            vector = states.mean(axis=0) if self.takes_the_mean else states[0]
            if unknown in tokens.ids or all(tokens.special_tokens_mask):
                vector = np.zeros_like(vector)
            elif self.normalises:
                vector = vector / np.linalg.norm(vector)
            rows.append(vector)
        return np.array(rows)


def plain_encoder(folder: Path) -> PlainEncoder | None:
    """Of a folder that sentence-transformers saved. None for a model of any other design."""
    paths = [folder / f"{name}.json" for name in _FILES]
    network = next((_NETWORKS[kind] for kind in _NETWORKS if is_plain_bert(folder, kind)), None)
    if not (network and all(map(Path.exists, paths))):
        return None
    match [json.loads(path.read_bytes()) for path in paths]:
        case [
            layers,
            {"pooling_mode": "mean" | "cls" as pooling, "include_prompt": True},
            {"prompts": prompts, "default_prompt_name": prompt},
            {"unk_token": str(unknown), "model_max_length": int(most)},
        ] if [layer["type"].rpartition(".")[2] for layer in layers] in _LAYERS:
            how = (prompts.get(prompt, ""), unknown, pooling == "mean", len(layers) == 3)
            return PlainEncoder(network(folder, most), *how)
    return None


def _running(function: str, *arguments: Any) -> Any:
    from . import running

    return getattr(running, function)(*arguments)


@dataclass(frozen=True)
class Local:
    name: str
    folder: Path
    # Tells it from an earlier model in the same folder, which may still be loaded.
    version: str
    # Whether the folder is our own copy, whose files are known to be whole.
    is_kept: bool = False

    @cached_property
    def _plain(self) -> PlainEncoder | None:
        return plain_encoder(self.folder) if self.is_kept else None

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        if self._plain and (len(texts) <= _MOST_WITHOUT_TORCH or not has_torch()):
            return self._plain.vectors(texts)
        if not has_torch():
            raise UnavailableError(
                "{name} needs torch, which this computer lacks. A server can run it instead.",
                name=self.name,
            )
        return in_model_process(_running, "vectors", self.folder, self.version, texts)

    def keep_in(self, folder: Path) -> dict[str, str]:
        """A copy of its own, as the hub's cache may be cleared and a user's folder moved."""
        in_model_process(_running, "save", self.folder, self.version, folder / _FOLDER)
        return {"name": self.name}

    def without_address(self, message: str) -> str:
        return message


@dataclass(frozen=True)
class Served:
    """Behind OpenAI's /v1/embeddings."""

    name: str
    address: str
    # What the model wants before each text, such as "query: ".
    prefix: str = ""

    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        from ...language_models.connection import Connection

        server = Connection(self.address, timeout=_SECONDS, most_bytes=_MOST_BYTES)

        async def encoded(start: int) -> list[Any]:
            sent = [self.prefix + text for text in texts[start : start + _SENT_AT_ONCE]]
            answer = await server.ask("embeddings", {"model": self.name, "input": sent})
            # Gemini leaves out an index of 0.
            by_place = {item.get("index", 0): item["embedding"] for item in answer["data"]}
            return [by_place[place] for place in range(len(sent))]

        try:
            parts = server.each(encoded, range(0, len(texts), _SENT_AT_ONCE))
            rows = [row for part in parts for row in part]
            with np.errstate(over="ignore"):
                found = np.array(rows, np.float32)
            if found.ndim == 2:
                return found
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
            pass
        raise UnavailableError(
            "{address} answered, but not with one vector for each text. Check that {name} is an "
            "embedding model.",
            address=self.address,
            name=self.name,
        )

    def keep_in(self, folder: Path) -> dict[str, str]:
        return {"name": self.name, "server": self.address, "prefix": self.prefix}

    def without_address(self, message: str) -> str:
        place = say("The server of {name}", name=self.name)
        return with_values(message, lambda value: place if value == self.address else value)


Model = Local | Served


def kept_in(folder: Path, version: str, name: str, server: str = "", prefix: str = "") -> Model:
    """The last arguments are what `keep_in` gave."""
    return Served(name, server, prefix) if server else Local(name, folder / _FOLDER, version, True)
