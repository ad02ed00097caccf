"""The coder's verdict on a corpus's sentences."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .. import coding
from ..base import Context, say
from ..coding import Codebook, CodedText, Text, coder_of_texts, study_coder
from ..study import load_study

# Longer than any sentence: an address, or encoded data.
_MOST_CHARACTERS = 3_000


def coder_provenance(language: str, context: Context) -> dict[str, Any]:
    """It tells apart any two coders that could give other verdicts."""
    return study_coder({language: load_study(context.study).codes_in(language)}, context).provenance


def coded(sentences: Sequence[str], context: Context) -> dict[str, tuple[CodedText, bool | None]]:
    """Each with whether it shows a social problem, or None if it could not be read."""
    texts = [Text(text) for text in dict.fromkeys(sentences) if len(text) <= _MOST_CHARACTERS]
    if not texts:
        return {}
    coder = coder_of_texts(texts, context)

    def report(_step: str, share: float) -> None:
        done = round(share * len(texts))
        context.progress(say("Coded {done:,} of {n:,} sentences", done=done, n=len(texts)), share)

    counted = Codebook.of(coder.provenance).problems
    pairs = zip(
        texts, coding.coded_texts(texts, coder, replace(context, progress=report)), strict=True
    )
    return {text.words: (found, found.shows(counted)) for text, found in pairs}


def problems(sentences: Sequence[str], context: Context) -> dict[str, bool]:
    """For those that could be read."""
    verdicts = coded(sentences, context).items()
    return {text: verdict for text, (_, verdict) in verdicts if verdict is not None}
