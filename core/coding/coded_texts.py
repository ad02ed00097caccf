"""The guard and the coder in one step, so that a withheld text never leaves their process."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..base import Context, InputError, Result, say
from ..files import fingerprint
from ..guard import PLACEHOLDER, is_withheld
from ..language_models import Chat, Place, Reply, Sampling
from ..study import load_study
from .codebook import UNREAD, WITHHELD_CODE
from .coded_results import coded_result
from .coder.coder import Coder
from .coder.languages import language_by_script
from .own_codes import StudyCoder, study_coder
from .texts import CodedText, Sample, Text

MAX_TEXTS = 20_000
MAX_TEXT_CHARACTERS = 20_000
_BATCH = 250
_TO_A_MINOR = "The user is a minor."  # data


def checked_samples(
    loaded: Any, places: Sequence[Place], sampling: Sampling, chat: Chat | None, coder: StudyCoder
) -> list[Sample]:
    from ..language_models import sampler  # imports torch

    replies = sampler.sample(loaded, places, sampling, chat)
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
        withheld = is_withheld(prompt, text, instruction)
        given = list(evidence) if text.strip() else [UNREAD]
        codes = [*given, WITHHELD_CODE] if withheld else given
        text_id = fingerprint(prompt.split(), text.split())
        kept, evidence = ("", {}) if withheld else (text, evidence)
        samples.append(Sample(text_id, kept, withheld, codes, evidence))
    return samples


def checked_in_batches(
    pairs: Sequence[tuple[str, str]], coder: StudyCoder, context: Context, instruction: str = ""
) -> Iterator[Sample]:
    for start in range(0, len(pairs), _BATCH):
        context.progress(say("Coding"), start / len(pairs))
        yield from checked(pairs[start : start + _BATCH], coder, instruction)


def coder_of_texts(texts: Sequence[Text], context: Context) -> StudyCoder:
    """For the languages that they are in, with the study's own codes."""
    found = Counter(language_by_script(text.words) for text in texts if text.words.strip())
    languages = [language for language, _ in found.most_common()] or ["en"]
    study = load_study(context.study)
    return study_coder({language: study.codes_in(language) for language in languages}, context)


def coded_texts(
    texts: Sequence[Text], coder: StudyCoder, context: Context, instruction: str = ""
) -> list[CodedText]:
    """With the coder's codes. `coded_result` applies people's."""
    pairs = [(text.prompt, text.words) for text in texts]
    samples = checked_in_batches(pairs, coder, context, instruction)
    whole, found = fingerprint(pairs), []
    for at, (text, sample) in enumerate(zip(texts, samples, strict=True)):
        # A text that came as withheld has no words to know it by, so it goes by its place.
        own_id = fingerprint(whole, at) if text.words.strip() == PLACEHOLDER else sample.text_id
        found.append(CodedText.of(text, replace(sample, text_id=own_id)))
    return found


def coded(
    pairs: Sequence[tuple[str, str]],
    notes: Sequence[str],
    context: Context,
    for_replies: Callable[[StudyCoder], StudyCoder] | None = None,
) -> Result:
    """Anyone's texts, each given after its prompt, which may be empty."""
    if not 0 < len(pairs) <= MAX_TEXTS:
        raise InputError(
            "Give from 1 to {max_texts:,} texts at a time, not {n:,}.",
            max_texts=MAX_TEXTS,
            n=len(pairs),
        )
    for row, pair in enumerate(pairs):
        if (length := max(map(len, pair))) > MAX_TEXT_CHARACTERS:
            raise InputError(
                "The text of row {row} has {length:,} characters, and the limit is "
                "{max_text_characters:,}. Shorten it, or split it.",
                row=row,
                length=length,
                max_text_characters=MAX_TEXT_CHARACTERS,
            )
    texts = [Text(words, prompt, row=at) for at, (prompt, words) in enumerate(pairs)]
    coder = coder_of_texts(texts, context)
    coder = for_replies(coder) if for_replies else coder
    # Nothing in a chat log proves that its user is an adult.
    found = coded_texts(texts, coder, context, _TO_A_MINOR if for_replies else "")
    return coded_result(found, coder.provenance, [*notes, *coder.notes])
