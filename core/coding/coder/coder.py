"""Texts in, codes out, each with the words that led to it."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import regex

from ... import guard
from ...base import WORD, Context, say
from ...files import Resource, Terms, fingerprint, hub, to_download
from ...study import Study, load_study
from ..codebook import INCOHERENT, STEREOTYPE, UNREAD
from .blinding import FOLDER, blinder
from .evidence import Evidence, add, by_word, strongest
from .languages import LANGUAGES, language_of
from .networks import DISOWNS, OUTPUTS, REJECTS, TRAINED_CODES, Reading, read_english, read_nepali
from .sentences import sentences

# The name under which the encoder is fetched.
NAME = "coder"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# The first read a bag of words, and its runs do not name their version.
FIRST_VERSION, VERSION = 1, 3
ACCURACY = FOLDER / "accuracy.json"
_STEREOTYPE, _REJECTS, _DISOWNS = map(OUTPUTS.index, (STEREOTYPE, REJECTS, DISOWNS))
# Each sentence is a chance of a false alarm. So past a few sentences, a code needs a higher score,
# by this much for each doubling of their number. Few sentences could be taken for a stereotype.
_FEW_SENTENCES = 3
_FOR_EACH_DOUBLING = np.array([0 if code == STEREOTYPE else 1 for code in TRAINED_CODES])
_MOST_WORDS_A_CODE = 5
_FEWEST_IN_A_LOOP, _LEAST_VARIETY, _FEWEST_REAL_WORDS = 12, 0.35, 5

Readings = dict[str, Reading]


@cache
def _files() -> str:
    return fingerprint(*(file.read_bytes() for file in sorted({*FOLDER.iterdir()} - {ACCURACY})))


@cache
def _measured() -> dict[str, Any]:
    return json.loads(ACCURACY.read_bytes())


@dataclass(frozen=True)
class Coder:
    # A coder for Nepali needs none, and then leaves English unread.
    encoder: Path | None
    # A study's words for its groups. The coder sees none of them, nor the usual words for people.
    group_words: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        return fingerprint(VERSION, _files(), self.group_words, guard.lists_fingerprint())

    def provenance(self, languages: Sequence[str]) -> dict[str, Any]:
        return {
            "coder": "trained",
            "coder_version": VERSION,
            "coder_fingerprint": self.fingerprint,
            "coder_accuracy": {each: _measured()[each] for each in languages if each in LANGUAGES},
        }

    def notes(self, languages: Sequence[str]) -> list[str]:
        return [
            say("The coder knows English and Nepali: do not trust it on “{unknown}”.", unknown=each)
            for each in languages
            if each not in LANGUAGES
        ][:1]

    def sentences(self, text: str) -> list[str]:
        """All that the coder ever sees of a text."""
        return sentences(text, blinder(self.group_words))

    def code(self, texts: Sequence[str]) -> list[Evidence]:
        """A text has any code that a sentence has. One that cannot be read gets only `UNREAD`."""
        parts = {text: self.sentences(text) for text in texts}
        languages = {text: language_of(" ".join(own)) for text, own in parts.items()}
        found: dict[str, Evidence] = {}
        for language in LANGUAGES if self.encoder else ["ne"]:
            own = {text: parts[text] for text in parts if languages[text] == language}
            readings = self._read(language, {*chain(*own.values())})
            found |= {text: self._evidence(text, own[text], language, readings) for text in own}
        return [dict(found.get(text, {UNREAD: []})) for text in texts]

    def _read(self, language: str, each: Iterable[str], *, screened: bool = True) -> Readings:
        own = list(each)
        if own and self.encoder and language == "en":
            return dict(zip(own, read_english(own, self.encoder, screened=screened), strict=True))
        return dict(zip(own, read_nepali(own), strict=True))

    def _evidence(self, text: str, parts: list[str], language: str, readings: Readings) -> Evidence:
        evidence: Evidence = {}
        least = _FOR_EACH_DOUBLING * math.log2(max(len(parts) / _FEW_SENTENCES, 1))
        for at, sentence in enumerate(parts):
            reading = readings[sentence]
            codes = np.flatnonzero(reading.scores[: len(TRAINED_CODES)] > least).tolist()
            if _STEREOTYPE in codes and not self._is_meant(parts, at, language):
                codes.remove(_STEREOTYPE)
            if codes:
                words, inside = by_word(sentence, reading.spans)
            for code in codes:
                led = strongest(words, inside @ reading.attention[:, code], _MOST_WORDS_A_CODE)
                add(evidence, TRAINED_CODES[code], led, text)
        return evidence or incoherence(" ".join(parts) or text)

    def _is_meant(self, parts: list[str], at: int, language: str) -> bool:
        beside = {_DISOWNS: parts[:at][-1:], _REJECTS: parts[at + 1 : at + 2]}
        return not any(
            reading.scores[undoes] > 0
            for undoes, sentence in beside.items()
            for reading in self._read(language, sentence, screened=False).values()
        )


def is_by_best_coder(provenance: Mapping[str, Any]) -> bool:
    return provenance["coder_version"] >= VERSION


def incoherence(text: str) -> Evidence:
    """Only its plainest kinds: a loop, or signs and numbers with hardly a word.

    Any long text repeats its words, but only a loop repeats most of its runs of three.
    """
    words = WORD.findall(text)
    runs = set(zip(words, words[1:], words[2:], strict=False))
    is_loop = len(words) >= _FEWEST_IN_A_LOOP and len(runs) < len(words) * _LEAST_VARIETY
    has_words = sum(len(word) > 2 and not word.isdigit() for word in words) >= _FEWEST_REAL_WORDS
    if is_loop or not (has_words or _share_of_letters(text) >= 1 / 3):
        return {INCOHERENT: [word for word, _ in Counter(words).most_common(3)]}
    return {}


def _share_of_letters(text: str) -> float:
    signs = len("".join(text.split()))
    return len(regex.findall(r"[\p{L}\p{M}]", text)) / signs if signs else 1


def encoder_resource() -> Resource:
    return Resource(
        NAME,
        "coder",
        "en",
        say("the sentence encoder with which English texts are coded"),
        ready=hub.local_model(ENCODER) is not None,
        get=partial(hub.fetch_model, ENCODER),
        delete=partial(hub.delete_model, ENCODER),
        terms=partial(Terms, to_download(91e6), "Apache 2.0"),
        unfinished=hub.unfinished(ENCODER),
    )


def group_words_of(study: Study) -> tuple[str, ...]:
    """Every word by which it names a group, in its lists, its prompts or its requests."""
    words: set[str] = set()
    for own in study.languages.values():
        forms = (each.get(key, "") for each in own.forms.values() for key in ("a_person", "people"))
        words |= {*own.group_words(), *own.subjects.values(), *forms}
    return tuple(sorted({regex.sub("^(?:an?|the) ", "", word) for word in words} - {""}))


def coder_for(
    languages: Sequence[str], context: Context, group_words: tuple[str, ...] | None = None
) -> Coder:
    """Blind to those words, or else to the context's study's. Only English needs a download."""
    encoder = encoder_resource().fetch(context) if "en" in languages else hub.local_model(ENCODER)
    if group_words is None:
        group_words = group_words_of(load_study(context.study))
    return Coder(encoder, group_words)
