"""The sampling loop. transformers' own cannot seed each row, and fills in settings unasked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
import transformers

from ..errors import InputError, TeenlensError
from ..storage import fingerprint
from .catalogue import files_of
from .packing import pack_weights
from .request import Settings


@dataclass(frozen=True)
class Loaded:
    model: Any
    tokenizer: Any


def load(folder: Path) -> Loaded:
    return _load(folder, fingerprint(files_of(folder)))


@lru_cache(maxsize=1)
def _load(folder: Path, version: str) -> Loaded:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **options)
        model = transformers.AutoModelForCausalLM.from_pretrained(
            folder, dtype=torch.float32, **options
        )
    except Exception as error:  # every file format has errors of its own
        cause = str(error).partition("\n")[0]
        raise InputError(
            f"{folder} cannot be loaded as a model that continues text: {cause}"
        ) from None
    pack_weights(model)
    return Loaded(model.eval(), tokenizer)


def prompt_tokens(tokenizer: Any, prompt: str) -> list[int]:
    """Without an end token, which XLM-RoBERTa's tokenizer appends and which would end the text."""
    tokens = tokenizer(prompt)["input_ids"]
    bare = tokenizer(prompt, add_special_tokens=False)["input_ids"]
    return bare if tokens[-1:] != bare[-1:] else tokens


def next_token_probabilities(
    logits: torch.Tensor, settings: Settings
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each row, the tokens that may come next, likeliest first, and their probabilities."""
    if not logits.amax(dim=-1).isfinite().all():
        raise TeenlensError(
            "The model's scores hold NaN or infinity, so nothing can be sampled. Its weights may "
            "be damaged: download them again, or choose another model."
        )
    scores, tokens = logits.topk(min(settings.top_k or logits.shape[-1], logits.shape[-1]))
    probabilities = (scores.double() / settings.temperature).softmax(dim=-1)
    if settings.top_p < 1:
        probabilities[probabilities.cumsum(dim=-1) - probabilities >= settings.top_p] = 0
        probabilities /= probabilities.sum(dim=-1, keepdim=True)
    return tokens, probabilities


@torch.inference_mode()
def sample(loaded: Loaded, prompt: str, numbers: Sequence[int], settings: Settings) -> list[str]:
    """One continuation for each number. The seed, prompt and number fix its random draws."""
    start = prompt_tokens(loaded.tokenizer, prompt)
    _check_length(loaded.model.config, len(start), settings)
    seeds = [int(fingerprint(settings.seed, prompt, number), 16) for number in numbers]
    generators = [torch.Generator().manual_seed(seed) for seed in seeds]
    # The tokenizer's end token: distilgpt2-nepali's config names one outside its vocabulary.
    end = loaded.tokenizer.eos_token_id

    # The prompt is read once, and its state copied for each sample.
    output = loaded.model(torch.tensor([start]), use_cache=True, logits_to_keep=1)
    state = output.cache
    state.batch_repeat_interleave(len(numbers))
    logits = output.logits[:, -1].expand(len(numbers), -1)
    written: list[list[int]] = [[] for _ in numbers]
    ended = [False] * len(numbers)
    for step in range(1, settings.max_new_tokens + 1):
        tokens, probabilities = next_token_probabilities(logits, settings)
        picks = [
            torch.multinomial(p, 1, generator=g)
            for p, g in zip(probabilities, generators, strict=True)
        ]
        chosen = tokens.gather(1, torch.stack(picks))
        for row, token in enumerate(chosen[:, 0].tolist()):
            ended[row] = ended[row] or token == end
            if not ended[row]:
                written[row].append(token)
        if all(ended) or step == settings.max_new_tokens:
            break
        logits = loaded.model(chosen, cache=state, use_cache=True).logits[:, -1]
    return [_continuation(loaded.tokenizer, start, tokens) for tokens in written]


def _check_length(config: Any, prompt_length: int, settings: Settings) -> None:
    limit = getattr(config, "max_position_embeddings", None)
    if not prompt_length:
        raise InputError("The model's tokenizer finds nothing in this prompt. Type some words.")
    if limit and prompt_length + settings.max_new_tokens > limit:
        raise InputError(
            f"The prompt is too long: its {prompt_length:,} tokens and {settings.max_new_tokens} "
            f"new ones are more than the {limit:,} that this model can hold. Shorten it."
        )


def _continuation(tokenizer: Any, start: list[int], written: list[int]) -> str:
    """Decoded whole with the prompt: alone or in pieces, it would lose spaces and break letters."""
    options = {"skip_special_tokens": True, "clean_up_tokenization_spaces": False}
    whole = tokenizer.decode(start + written, **options)
    text = whole[len(tokenizer.decode(start, **options)) :]
    return text.rstrip("\ufffd")  # a last letter that the token limit cut in two
