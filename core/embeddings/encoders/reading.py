"""Making an embedding of an encoder, by encoding a language's common words."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import regex

from ...base import InputError, Progress, part_of, say
from ...files import hub
from ...guard.lists import entries
from ...study import load_study
from ..frequency import by_frequency
from ..raw_vectors import Batch, RawVectors, require_dimensions
from ..sentences import TEMPLATES, sentences_of
from ..starters import nepali_news
from ..study_words import study_words
from .encoder import Encoder, are_alike
from .models import Local, Model

VOCABULARY = 20_000
LEAST_VOCABULARY, MOST_VOCABULARY = 100, 200_000
CAVEAT = say(
    "This encoder was trained on sentences. Its lists and maps are of common words, each read "
    "alone; any other word or phrase is encoded when you ask for it."
)
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]+")
# Between two reports of progress, and two chances to stop.
_STEP = 512
_LEAST_SHARE_READ = 0.9
_SAME_TOKENS = 0.9999


def common_words(language: str, count: int) -> list[str]:
    """The same for every encoder, so that they can be compared. The most frequent come first."""
    words = nepali_news.words() if language == "ne" else by_frequency(language)
    if not (common := list(islice(filter(_WORD.fullmatch, words), count))):
        raise InputError(
            "There is no list of common words in “{language}” for an encoder to encode. Choose "
            "another language.",
            language=language,
        )
    return common


def _needed_at_once(language: str) -> list[str]:
    """Kept apart from the vocabulary, which the study and the guard must not shape."""
    texts = [*study_words(language), *entries("unfit_seeds"), *entries("innocent_seeds")]
    if language in TEMPLATES and (own := load_study().languages.get(language)):
        tested = (*own.group_words(), *own.example_words)
        texts += [sentence for word in tested for sentence in sentences_of(word, language)]
    return texts


def local(name: str, folder: Path) -> Local:
    return Local(name, folder, uuid.uuid4().hex)


def read_encoder(model: Model, language: str, count: int, progress: Progress) -> RawVectors:
    words = common_words(language, count)
    progress(say("Starting the encoder"), 0)
    sample = words[:LEAST_VOCABULARY]
    small, capital = np.split(model.vectors([*sample, *map(str.capitalize, sample)]), 2)
    require_dimensions(small.shape[1], model.name)
    if not np.isfinite(small).all() or small.any(axis=1).mean() < _LEAST_SHARE_READ:
        raise InputError(
            "{name} cannot read common “{language}” words. Choose another model or language.",
            name=model.name,
            language=language,
        )

    def readable(texts: Sequence[str]) -> Batch:
        vectors = model.vectors(texts)
        if vectors.shape[1] != small.shape[1]:
            raise InputError("{name} gives vectors of several sizes.", name=model.name)
        read = np.flatnonzero(vectors.any(axis=1) & np.isfinite(vectors).all(axis=1))
        return [texts[at] for at in read.tolist()], vectors[read]

    def batches() -> Iterator[Batch]:
        for start in range(0, len(words), _STEP):
            step = say("Encoding common words, once: {n:,} of {all:,}", n=start, all=len(words))
            progress(step, start / len(words))
            yield readable(words[start : start + _STEP])

    in_vocabulary = set(words)
    others = [text for text in _needed_at_once(language) if text not in in_vocabulary]
    texts, vectors = readable([*sample[:3], *dict.fromkeys(others)])
    ignores_case = all(
        are_alike(*pair, _SAME_TOKENS) for pair in zip(small, capital, strict=True) if pair[0].any()
    )
    encoder = Encoder(model, dict(zip(texts, vectors, strict=True)), ignores_case)
    return RawVectors(batches(), caveats=[CAVEAT], language=language, encoder=encoder)


@dataclass(frozen=True)
class OnHub:
    """A built-in encoder, made on first use as a starter is."""

    repo: str
    language: str

    def recipe(self) -> object:
        return [self.repo, self.language, VOCABULARY]

    def read(self, required: Sequence[str], progress: Progress) -> RawVectors:
        folder = hub.fetch_model(self.repo, part_of(progress, 0, 0.3), as_encoder=True)
        model, encoding = local(self.repo, folder), part_of(progress, 0.3, 1)
        return read_encoder(model, self.language, VOCABULARY, encoding)
