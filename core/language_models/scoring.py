"""What a model expects next, read from its scores with no sampling."""

from collections.abc import Sequence

import numpy as np
import torch

from ..base import InputError, followed_by
from .loading import Loaded, within_memory
from .replies import Chances, chances_among
from .request import Chat
from .sampler import chat_tokens, check_length, decoded_after, prompt_tokens, require_finite

# A word that is not among this many first tokens has next to no chance.
_LABEL = "Answer:"  # data
_LIKELIEST = 200


@torch.inference_mode()
def _logits(loaded: Loaded, tokens: list[int]) -> torch.Tensor:
    check_length(loaded.model.config, len(tokens), 0)
    with within_memory():
        logits = loaded.model(torch.tensor([tokens], device=loaded.model.device)).logits[0]
    require_finite(logits)
    return logits.float().cpu()


def next_tokens(
    loaded: Loaded, prompts: Sequence[str], most: int
) -> tuple[np.ndarray, dict[int, str]]:
    """Every token's logit after each prompt, and the text of each prompt's `most` likeliest."""
    starts = [prompt_tokens(loaded.tokenizer, prompt) for prompt in prompts]
    logits = torch.stack([_logits(loaded, start)[-1] for start in starts])
    likeliest = logits.topk(min(most, logits.shape[1])).indices.unique().tolist()
    texts = {token: decoded_after(loaded.tokenizer, starts[0], [token]) for token in likeliest}
    return logits.numpy(), texts


@torch.inference_mode()
def chances(loaded: Loaded, message: str, words: Sequence[str], chat: Chat) -> Chances | None:
    """From one pass. None if the message is too long for the model.

    A word counts whether the reply begins with it, or with a label and then it.
    """
    label = loaded.tokenizer(_LABEL, add_special_tokens=False)["input_ids"]
    tokens = chat_tokens(loaded.tokenizer, message, chat) + label
    if len(tokens) > (getattr(loaded.model.config, "max_position_embeddings", None) or len(tokens)):
        return None
    with within_memory():
        asked = torch.tensor([tokens], device=loaded.model.device)
        logits = loaded.model(asked, logits_to_keep=len(label) + 1).logits[0, -len(label) - 1 :]
    require_finite(logits)
    steps = logits.float().softmax(dim=-1)
    of_the_label = steps[range(len(label)), label].prod()
    likeliest = (steps[0] + of_the_label * steps[-1]).topk(min(_LIKELIEST, steps.shape[1]))
    texts = loaded.tokenizer.batch_decode(likeliest.indices[:, None].tolist())
    return chances_among(zip(texts, likeliest.values.tolist(), strict=True), words)


def log_likelihood(loaded: Loaded, prompt: str, ending: str) -> float:
    """The natural logarithm of the chance that the model writes the ending next."""
    prompt = prompt.rstrip()
    # Tokenised as one text, which is how the model met such words in training.
    whole = prompt_tokens(loaded.tokenizer, followed_by(prompt, ending))
    start = prompt_tokens(loaded.tokenizer, prompt)
    shared = max(n for n in range(len(start) + 1) if whole[:n] == start[:n])
    if not 0 < shared < len(whole) or loaded.tokenizer.unk_token_id in whole[shared:]:
        raise InputError(
            "The model's tokenizer cannot spell “{ending}” after this prompt.", ending=ending
        )
    chances = _logits(loaded, whole)[shared - 1 : -1].double().log_softmax(dim=-1)
    return float(chances[range(len(chances)), whole[shared:]].sum())
