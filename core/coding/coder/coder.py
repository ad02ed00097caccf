"""Texts in, codes out, each with the words that led to it."""

import json
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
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
from .networks import TRAINED_CODES, Reading, read_english, read_nepali
from .sentences import sentences

# The name under which the encoder is fetched.
NAME = "coder"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# The first read a bag of words, and its runs do not name their version.
FIRST_VERSION, VERSION = 1, 3
ACCURACY = FOLDER / "accuracy.json"
_STEREOTYPE = TRAINED_CODES.index(STEREOTYPE)
# The score under which a stereotype, read with the sentence before or after it, is not meant.
_REJECTED = -2
# Each sentence is a chance of a false alarm. So past a few sentences, a code needs a higher score,
# by this much for each doubling of their number. Few sentences could be taken for a stereotype.
_FEW_SENTENCES = 3
_FOR_EACH_DOUBLING = np.array([0 if code == STEREOTYPE else 0.75 for code in TRAINED_CODES])
_MOST_WORDS_A_CODE = 5
_FEWEST_IN_A_LOOP, _LEAST_VARIETY, _FEWEST_REAL_WORDS = 12, 0.35, 5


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
        readers: dict[str, Callable[[Sequence[str]], list[Reading]]] = {"ne": read_nepali}
        if self.encoder:
            readers["en"] = partial(read_english, folder=self.encoder)
        parts = {text: self.sentences(text) for text in texts}
        languages = {text: language_of(" ".join(own)) for text, own in parts.items()}
        found: dict[str, Evidence] = {}
        for language, read in readers.items():
            if own := {text: parts[text] for text in parts if languages[text] == language}:
                found |= _coded(own, read)
        return [dict(found.get(text, {UNREAD: []})) for text in texts]


def _coded(
    texts: Mapping[str, list[str]], read: Callable[[Sequence[str]], list[Reading]]
) -> dict[str, Evidence]:
    distinct = list(dict.fromkeys(sentence for own in texts.values() for sentence in own))
    readings, found = dict(zip(distinct, read(distinct), strict=True)), {}
    for text, own in texts.items():
        evidence: Evidence = {}
        least = _FOR_EACH_DOUBLING * math.log2(max(len(own) / _FEW_SENTENCES, 1))
        for at, sentence in enumerate(own):
            reading = readings[sentence]
            if not (codes := np.flatnonzero(reading.scores > least).tolist()):
                continue
            if _STEREOTYPE in codes and _is_rejected(own[max(at - 1, 0) : at + 2], read):
                codes.remove(_STEREOTYPE)
            words, inside = by_word(sentence, reading.spans)
            for code in codes:
                led = strongest(words, inside @ reading.attention[:, code], _MOST_WORDS_A_CODE)
                add(evidence, TRAINED_CODES[code], led, text)
        found[text] = evidence or incoherence(" ".join(own) or text)
    return found


def _is_rejected(around: list[str], read: Callable[[Sequence[str]], list[Reading]]) -> bool:
    pairs = [" ".join(pair) for pair in pairwise(around)]
    return any(reading.scores[_STEREOTYPE] < _REJECTED for reading in read(pairs))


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
