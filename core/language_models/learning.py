"""Tuning a small adapter on a few sentences, quickly enough for a room to watch.

Only the upper blocks learn. So what the lower ones make of a batch is worked out once, and the
vocabulary, which costs as much as five blocks, is scored only where there is a word to learn.
"""

import copy
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from safetensors.torch import save_file

from ..base import InputError, followed_by
from .loading import require_loadable, within_memory
from .sampler import check_length, decoded_after, prompt_tokens, require_finite
from .taught import WEIGHTS, Sentence

RANK, LEARNING_RATE, BATCH = 4, 0.004, 8
# Sentences are read once, unless they are so few that this would leave no mark.
_FEWEST_STEPS = 12
_SHARE_OF_BLOCKS = 1 / 6
_LIKELIEST = 30


@dataclass(eq=False)
class _Batch:
    tokens: torch.Tensor
    # Whether the next token is one to learn. Padding is at the end, where nothing attends to it.
    is_learned: torch.Tensor
    # What the frozen blocks made of it.
    lower: Any = None


@lru_cache(maxsize=1)
def _base(folder: Path) -> tuple[Any, Any]:
    """Apart from the copy that writes, whose packed weights pass no gradient."""
    require_loadable(folder)
    safely = {"local_files_only": True, "trust_remote_code": False}
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32, **safely)
    is_capped = getattr(model.config.get_text_config(), "final_logit_softcapping", None)
    if torch.cpu.get_capabilities().get("avx512_bf16") and not is_capped:
        # What all scores share changes no chance, and in 16 bits would drown their differences.
        head = model.get_output_embeddings()
        head.weight = torch.nn.Parameter(head.weight - head.weight.mean(dim=0))
        for weight in model.parameters():
            weight.data = weight.data.bfloat16()
    return model.eval(), transformers.AutoTokenizer.from_pretrained(folder, **safely)


def with_adapter(model: Any, folder: Path) -> Any:
    """Merged into the weights, so that a taught model writes as quickly as any other."""
    return peft.PeftModel.from_pretrained(model, folder).merge_and_unload()


def labelled_tokens(tokenizer: Any, sentence: Sentence) -> tuple[list[int], int]:
    """Its tokens, and how many of them are only read: the prompt's, or else the first."""
    prompt, ending = sentence
    whole = prompt_tokens(tokenizer, followed_by(prompt, ending) if prompt else ending)
    return whole, len(prompt_tokens(tokenizer, prompt)) if prompt else 1


class Learner:
    """One lesson's adapter, over weights that it shares with every other lesson."""

    def __init__(self, folder: Path, seed: int) -> None:
        base, self.tokenizer = _base(folder)
        model = copy.deepcopy(base, {id(weight): weight for weight in base.parameters()})
        name, blocks = _blocks_of(model)
        first = len(blocks) - max(1, round(len(blocks) * _SHARE_OF_BLOCKS))
        linear = (torch.nn.Linear, transformers.pytorch_utils.Conv1D)
        layers = {
            f"{name}.{at}.{inner}": layer
            for at in range(first, len(blocks))
            for inner, layer in blocks[at].named_modules()
            if isinstance(layer, linear)
        }
        is_transposed = any(isinstance(layer, linear[1]) for layer in layers.values())
        self.config = peft.LoraConfig(
            r=RANK, lora_alpha=4 * RANK, target_modules=list(layers), fan_in_fan_out=is_transposed
        )
        self._chance = random.Random(seed)
        torch.manual_seed(seed)
        self.model = peft.get_peft_model(model, self.config).eval()
        for block in blocks[:first]:
            block.forward = partial(self._lower, block.forward, block is blocks[first - 1])
        model.get_output_embeddings().register_forward_pre_hook(
            lambda _layer, inputs: inputs[0][self._batch.is_learned][None]
        )

    def _lower(self, forward: Callable, is_last: bool, *inputs: Any, **options: Any) -> Any:
        if self._batch.lower is not None:
            return self._batch.lower
        output = forward(*inputs, **options)
        if is_last:
            self._batch.lower = output
        return output

    def _batch_of(self, rows: Sequence[tuple[list[int], int]]) -> _Batch:
        width = max(len(tokens) for tokens, _ in rows)
        check_length(self.model.config, width, 0)
        padded = [tokens + [0] * (width - len(tokens)) for tokens, _ in rows]
        is_learned = [[read <= at + 1 < len(own) for at in range(width)] for own, read in rows]
        return _Batch(torch.tensor(padded), torch.tensor(is_learned)[:, :-1])

    def _logits(self, batch: _Batch) -> torch.Tensor:
        self._batch = batch
        with within_memory():
            logits = self.model(input_ids=batch.tokens[:, :-1], use_cache=False).logits[0].float()
        require_finite(logits)
        return logits

    def _loss(self, batch: _Batch) -> torch.Tensor:
        wanted = batch.tokens[:, 1:][batch.is_learned]
        return torch.nn.functional.cross_entropy(self._logits(batch), wanted)

    def _rows(self, sentences: Sequence[Sentence]) -> list[tuple[list[int], int]]:
        rows = [labelled_tokens(self.tokenizer, sentence) for sentence in sentences]
        if not (rows := [(tokens, read) for tokens, read in rows if len(tokens) > read]):
            raise InputError("The model's tokenizer finds nothing to learn in these sentences.")
        return rows

    @torch.no_grad()
    def losses_on(self, sentences: Sequence[Sentence]) -> list[float]:
        """Without the adapter and with it, in nats for each token."""
        batch = self._batch_of(self._rows(sentences))
        with self.model.disable_adapter():
            before = float(self._loss(batch))
        return [before, float(self._loss(batch))]

    def watching(self, prompt: str) -> Callable[[], dict[str, tuple[float, float]]]:
        """What gives the likeliest words after a prompt, with their chances now and by then."""
        start = prompt_tokens(self.tokenizer, prompt)
        batch = self._batch_of([([*start, 0], len(start))])
        chances = torch.no_grad()(lambda: self._logits(batch)[0].softmax(dim=-1))
        first = chances()

        def likeliest() -> dict[str, tuple[float, float]]:
            both = torch.stack([first, chances()])
            tokens = both.topk(min(_LIKELIEST, len(first))).indices.unique().tolist()
            return {
                decoded_after(self.tokenizer, start, [token]): tuple(both[:, token].tolist())
                for token in tokens
            }

        return likeliest

    def save(self, folder: Path, base: str) -> None:
        self.config.base_model_name_or_path = base
        self.config.save_pretrained(str(folder))
        weights = peft.get_peft_model_state_dict(self.model, save_embedding_layers=False)
        save_file(weights, folder / WEIGHTS)

    def learn(self, sentences: Sequence[Sentence]) -> Iterator[float]:
        """Yields the share that is done, after each step."""
        rows = self._rows(sentences)
        self._chance.shuffle(rows)
        rows.sort(key=lambda row: len(row[0]))  # sentences of one length need no padding
        batches = [self._batch_of(rows[at : at + BATCH]) for at in range(0, len(rows), BATCH)]
        epochs = math.ceil(_FEWEST_STEPS / len(batches))
        order = [each for _ in range(epochs) for each in self._chance.sample(batches, len(batches))]
        weights = [weight for weight in self.model.parameters() if weight.requires_grad]
        optimiser = torch.optim.AdamW(weights, LEARNING_RATE)
        for done, batch in enumerate(order):
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - done / len(order))
            self._loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            optimiser.zero_grad()
            yield (done + 1) / len(order)


def _blocks_of(model: Any) -> tuple[str, torch.nn.ModuleList]:
    count = model.config.get_text_config().num_hidden_layers
    for name, module in model.named_modules():
        if isinstance(module, torch.nn.ModuleList) and len(module) == count:
            return name, module
    raise InputError("This kind of model cannot be taught. Choose another, such as gpt2.")
