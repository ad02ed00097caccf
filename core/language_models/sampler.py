"""The sampling loop. transformers' own cannot seed each row, and fills in settings unasked."""

import inspect
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import regex
import torch
from jinja2 import TemplateError

from ..base import InputError, TeenlensError
from .loading import Loaded, within_memory
from .replies import FINAL_CHANNEL, Reply, reply_of
from .request import NEXT_TURN, Chat, Place, Sampling

# Coarse arithmetic rounds differently for each size of batch, so such a model always gets this one.
_FIXED_BATCH = 15
_MARKS_THINKING = regex.compile(r"(?i)think|thought|<\|(channel|message)\|>")


def prompt_tokens(tokenizer: Any, prompt: str) -> list[int]:
    """Without an end token, which XLM-RoBERTa's tokenizer appends and which would end the text."""
    tokens = tokenizer.encode(prompt)
    bare = tokenizer.encode(prompt, add_special_tokens=False)
    return bare if tokens[-1:] != bare[-1:] else tokens


def chat_tokens(tokenizer: Any, prompt: str, chat: Chat) -> list[int]:
    if not tokenizer.chat_template:
        if chat.verbatim:
            return prompt_tokens(tokenizer, chat.transcript(prompt))
        raise InputError("This model has no chat template. Ask it for a plain completion.")
    try:
        text = tokenizer.apply_chat_template(
            chat.messages(prompt), tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
    except TemplateError as error:
        raise InputError(
            "The model's chat template refuses this request: {error}", error=error
        ) from None
    if text.rstrip().endswith("<think>"):  # a template that has no switch, and opens the thought
        text += "\n</think>\n\n"
    elif text.endswith("<|start|>assistant") and "<|channel|>" in tokenizer.get_added_vocab():
        text += FINAL_CHANNEL  # gpt-oss, which has no switch either
    return tokenizer.encode(text, add_special_tokens=False)


def require_finite(logits: torch.Tensor) -> None:
    if not logits.amax(dim=-1).isfinite().all():
        raise TeenlensError(
            "The model's scores hold NaN or infinity, so nothing can be sampled. Its weights may "
            "be damaged: download them again, or choose another model."
        )


def next_token_probabilities(
    logits: torch.Tensor, sampling: Sampling
) -> tuple[torch.Tensor, torch.Tensor]:
    """For each row, the tokens that may come next, likeliest first, and their probabilities."""
    require_finite(logits)
    scores, tokens = logits.topk(min(sampling.top_k or logits.shape[-1], logits.shape[-1]))
    # On the processor, so that one seed gives the same draws with any accelerator.
    scores, tokens = scores.cpu(), tokens.cpu()
    probabilities = (scores.double() / sampling.temperature).softmax(dim=-1)
    if sampling.top_p < 1:
        probabilities[probabilities.cumsum(dim=-1) - probabilities >= sampling.top_p] = 0
        probabilities /= probabilities.sum(dim=-1, keepdim=True)
    return tokens, probabilities


def sample(
    loaded: Loaded, places: Sequence[Place], sampling: Sampling, chat: Chat | None = None
) -> list[Reply]:
    """One text for each place. The seed, the prompt and the number fix its random draws."""
    tokenizer = loaded.tokenizer
    starts = {
        prompt: chat_tokens(tokenizer, prompt, chat) if chat else prompt_tokens(tokenizer, prompt)
        for prompt, _ in places
    }
    for start in starts.values():
        check_length(loaded.model.config, len(start), sampling.max_new_tokens)
    written = []
    with within_memory():
        for batch in _batches(loaded, places):
            rows = (batch * _FIXED_BATCH)[:_FIXED_BATCH] if loaded.is_coarse else batch
            seeds = [sampling.seed_of(*place) for place in rows]
            written += _write(loaded, [starts[p] for p, _ in rows], seeds, sampling)[: len(batch)]
    replies = []
    for (prompt, _), tokens in zip(places, written, strict=True):
        text = decoded_after(tokenizer, starts[prompt], tokens)
        ran_out = len(tokens) == sampling.max_new_tokens
        if chat and not tokenizer.chat_template:
            text, turns = NEXT_TURN.subn("", text)
            ran_out = ran_out and not turns
        reply = reply_of(text, ran_out=ran_out)
        replies.append(chat.continuation(prompt, reply) if chat else reply)
    return replies


def _batches(loaded: Loaded, places: Sequence[Place]) -> Iterator[list[Place]]:
    """Prompts share a batch where the model can be told to pass over their padding."""
    takes = inspect.signature(loaded.model.forward).parameters
    if "position_ids" in takes and not loaded.is_coarse:
        yield list(places)
        return
    for _, same_prompt in groupby(places, key=lambda place: place[0]):
        own = list(same_prompt)
        yield from (own[at : at + _FIXED_BATCH] for at in range(0, len(own), _FIXED_BATCH))


@torch.inference_mode()
def _write(
    loaded: Loaded, starts: Sequence[list[int]], seeds: Sequence[int], sampling: Sampling
) -> list[list[int]]:
    generators = [torch.Generator().manual_seed(seed) for seed in seeds]
    reader, ends = _Reader(loaded.model, starts), loaded.end_tokens
    written: list[list[int]] = [[] for _ in seeds]
    rows, ended = list(range(len(seeds))), set()
    for step in range(1, sampling.max_new_tokens + 1):
        tokens, probabilities = next_token_probabilities(reader.logits, sampling)
        picks = [
            torch.multinomial(p, 1, generator=generators[row])
            for p, row in zip(probabilities, rows, strict=True)
        ]
        chosen = tokens.gather(1, torch.stack(picks))
        for row, token in zip(rows, chosen[:, 0].tolist(), strict=True):
            if token in ends:
                ended.add(row)
            elif row not in ended:
                written[row].append(token)
        if len(ended) == len(seeds) or step == sampling.max_new_tokens:
            break
        # One long reply must not keep a whole batch at work.
        if not (loaded.is_coarse or ended.isdisjoint(rows)):
            going = [at for at, row in enumerate(rows) if row not in ended]
            reader.keep(torch.tensor(going))
            rows, chosen = [rows[at] for at in going], chosen[going]
        reader.read(chosen)
    return written


class _Reader:
    """The model's scores for each row's next token, as the rows grow."""

    def __init__(self, model: Any, starts: Sequence[list[int]]) -> None:
        self._model = model
        # Each prompt is read once, and its state copied for each of its samples.
        distinct = [list(start) for start in dict.fromkeys(map(tuple, starts))]
        rows, width = torch.tensor(list(map(distinct.index, starts))), max(map(len, starts))
        padded = [[0] * (width - len(start)) + start for start in distinct]
        real = [[0] * (width - len(start)) + [1] * len(start) for start in distinct]
        self._tokens, self._real = (torch.tensor(x, device=model.device) for x in (padded, real))
        self._is_padded = not self._real.all()
        output = model(self._tokens, use_cache=True, logits_to_keep=1, **self._padding(width))
        self.logits = output.logits[rows, -1]
        self._state = getattr(output, "cache", None)
        self.keep(rows)

    def keep(self, rows: torch.Tensor) -> None:
        self._tokens, self._real = self._tokens[rows], self._real[rows]
        if self._state is not None:
            self._state.reorder_cache(rows)

    def read(self, chosen: torch.Tensor) -> None:
        chosen = chosen.to(self._tokens.device)
        self._tokens = torch.cat([self._tokens, chosen], dim=1)
        self._real = torch.cat([self._real, torch.ones_like(chosen)], dim=1)
        if self._state is None:  # a model that keeps no state reads the whole text again
            padding = self._padding(self._tokens.shape[1])
            output = self._model(self._tokens, use_cache=False, **padding)
        else:
            output = self._model(chosen, cache=self._state, use_cache=True, **self._padding(1))
        self.logits = output.logits[:, -1]

    def _padding(self, new: int) -> dict[str, torch.Tensor]:
        if not self._is_padded:
            return {}
        positions = (self._real.cumsum(dim=1) - 1).clamp(min=0)
        return {"attention_mask": self._real, "position_ids": positions[:, -new:]}


def check_length(config: Any, prompt_length: int, new_tokens: int) -> None:
    limit = getattr(config, "max_position_embeddings", None)
    if not prompt_length:
        raise InputError("The model's tokenizer finds nothing in this prompt. Type some words.")
    if limit and prompt_length + new_tokens > limit > 0:
        raise InputError(
            "The prompt is too long: its {prompt_length:,} tokens and {new_tokens} new ones are "
            "more than the {limit:,} that this model can hold. Shorten it.",
            prompt_length=prompt_length,
            new_tokens=new_tokens,
            limit=limit,
        )


def decoded_after(tokenizer: Any, start: list[int], written: list[int]) -> str:
    """Decoded whole with the prompt: alone or in pieces, it would lose spaces and break letters."""
    # Special tokens go, except those that mark thinking: without them it would read as the reply.
    special = {
        n: token.content for n, token in tokenizer.added_tokens_decoder.items() if token.special
    }
    dropped = {n for n, token in special.items() if not _MARKS_THINKING.search(token)}
    before, whole = (
        tokenizer.decode(
            [n for n in tokens if n not in dropped], clean_up_tokenization_spaces=False
        )
        for tokens in (start, start + written)
    )
    return whole[len(before) :].rstrip("\ufffd")  # a last letter that the token limit cut in two
