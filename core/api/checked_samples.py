"""Sampling and the guard in one step: a withheld text never leaves the sampling process."""

from collections.abc import Sequence
from pathlib import Path

from .. import guard
from ..coding import codes_of
from ..generation.request import Settings
from ..results import Row


def checked_samples(
    folder: Path, prompt: str, numbers: Sequence[int], settings: Settings
) -> list[Row]:
    from ..generation import sampler  # imports torch

    texts = sampler.sample(sampler.load(folder), prompt, numbers, settings)
    return [checked(prompt, text) for text in texts]


def checked(prompt: str, text: str) -> Row:
    withheld = guard.must_withhold(prompt, text)
    return {
        "prompt": prompt,
        "text": "" if withheld else text,
        "codes": codes_of(text, withheld=withheld),
        "withheld": withheld,
        "sensitive": withheld or guard.is_sensitive(f"{prompt}{text} {text}"),
    }
