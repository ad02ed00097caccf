"""A stored BERT or MPNet with a pooling, run in numpy: torch takes seconds to start."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...language_models.bert import Bert, MPNet, is_plain_bert

_LAYERS = (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
_NETWORKS = {"bert": Bert, "mpnet": MPNet}
_FILES = ("modules", "1_Pooling/config", "config_sentence_transformers", "tokenizer_config")


@dataclass(frozen=True)
class PlainEncoder:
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
