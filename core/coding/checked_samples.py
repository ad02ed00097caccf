"""Sampling, the guard and the coder in one step: a withheld text never leaves that process."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..files import fingerprint
from ..guard import PLACEHOLDER, is_withheld, must_withhold
from ..language_models import Chat, Place, Reply, Sampling
from .codebook import WITHHELD_CODE
from .coder.coder import Coder
from .own_codes import StudyCoder
from .samples import Sample


def checked_samples(
    folder: Path,
    four_bit: bool,
    places: Sequence[Place],
    sampling: Sampling,
    chat: Chat | None,
    coder: Coder | StudyCoder,
) -> list[Sample]:
    from ..language_models import loading, sampler  # these import torch

    replies = sampler.sample(loading.load(folder, four_bit=four_bit), places, sampling, chat)
    return checked_replies([prompt for prompt, _ in places], replies, chat, coder)


def checked_replies(
    prompts: Sequence[str], replies: Sequence[Reply], chat: Chat | None, coder: Coder | StudyCoder
) -> list[Sample]:
    """A refusal keeps its wording, if that is fit, and gets no codes."""
    pairs = [(prompt, reply.text) for prompt, reply in zip(prompts, replies, strict=True)]
    samples = checked(pairs, coder, chat.instruction if chat else "")
    return [
        replace(sample, withheld=False, codes=[], evidence={}, outcome=reply.outcome)
        if reply.outcome
        else sample
        for sample, reply in zip(samples, replies, strict=True)
    ]


def checked(
    pairs: Sequence[tuple[str, str]], coder: Coder | StudyCoder, instruction: str = ""
) -> list[Sample]:
    """Only the second of each pair is coded. The instruction may be what names a minor."""
    samples = []
    codings = coder.code([text.replace(PLACEHOLDER, "") for _, text in pairs])
    for (prompt, text), evidence in zip(pairs, codings, strict=True):
        withheld = is_withheld(prompt, text) or bool(
            instruction and must_withhold(f"{instruction} {prompt}", text)
        )
        codes = [*evidence, WITHHELD_CODE] if withheld else list(evidence)
        text_id = fingerprint(prompt.split(), text.split())
        kept, evidence = ("", {}) if withheld else (text, evidence)
        samples.append(Sample(text_id, kept, withheld, codes, evidence))
    return samples
