"""Texts in, codes out, each with the words that led to it."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import regex

from ... import guard
from ...base import WORD, Context, UnavailableError, fold, say
from ...files import Resource, Terms, fingerprint, hub, to_download
from ...language_models import has_torch
from ..codebook import INCOHERENT, STEREOTYPE, UNREAD
from .languages import LANGUAGES, language_of
from .lexicon import FOLDER, LISTED_CODES, TRAINED_CODES, listed_words
from .passages import Passage, passages

# The name under which the encoder is fetched.
NAME = "coder"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
# The first read a bag of words, and its runs do not name their version.
FIRST_VERSION, VERSION = 1, 2
ACCURACY = FOLDER / "accuracy.json"
TRAINED, WORD_LISTS = "trained", "word lists"
_MOST_WORDS_A_CODE, _LEAST_SHARE_OF_STRONGEST = 5, 0.1
_COMMONEST, _COMMONEST_NEPALI = 100, "र पनि छ छन् हो हुन् थियो यो त्यो ऊ उनी उसले उनले को मा ले तर नै त"
_FEWEST_IN_A_LOOP, _LEAST_VARIETY = 12, 0.35

# For each code that a text has, the words that led to it, as the text spells them.
Evidence = dict[str, list[str]]


@cache
def _files() -> str:
    return fingerprint(*(file.read_bytes() for file in sorted({*FOLDER.iterdir()} - {ACCURACY})))


@cache
def _measured() -> dict[str, Any]:
    return json.loads(ACCURACY.read_bytes())


@dataclass(frozen=True)
class Coder:
    # Without its encoder, English is coded by the word lists alone.
    encoder: Path | None

    @property
    def fingerprint(self) -> str:
        encoder = self.encoder and self.encoder.name
        return fingerprint(_files(), encoder, has_torch(), guard.lists_fingerprint())

    def _method(self, language: str) -> str:
        return TRAINED if has_torch() and (self.encoder or language != "en") else WORD_LISTS

    def provenance(self, languages: Sequence[str]) -> dict[str, Any]:
        known = [language for language in languages if language in LANGUAGES]
        methods = sorted({self._method(language) for language in languages})
        return {
            **({"coder_lacks": [STEREOTYPE]} if WORD_LISTS in methods else {}),
            "coder": ", ".join(methods),
            "coder_version": VERSION,
            "coder_fingerprint": self.fingerprint,
            "coder_accuracy": {each: _measured()[each][self._method(each)] for each in known},
        }

    def notes(self, languages: Sequence[str]) -> list[str]:
        if unknown := [language for language in languages if language not in LANGUAGES]:
            return [
                say(
                    "The coder knows English and Nepali: do not trust it on “{unknown}”.",
                    unknown=unknown[0],
                )
            ]
        if not has_torch():
            return [say("The texts were coded by word lists alone, as torch is not installed.")]
        rough = say(
            "English was coded by word lists alone, which is rougher: the coder's sentence encoder "
            "is not on this computer. `{command} fetch {name}` downloads it.",
            name=NAME,
        )
        return [rough] if "en" in languages and not self.encoder else []

    def code(self, texts: Sequence[str]) -> list[Evidence]:
        """A text in a language that it cannot read gets `UNREAD`, and nothing else."""
        languages = [language_of(text) for text in texts]
        found: list[Evidence] = [{} for _ in texts]
        for language in LANGUAGES:
            own = [at for at, each in enumerate(languages) if each == language]
            if owned := [(at, part) for at in own for part in passages(texts[at])]:
                weights = self._weights([part for _, part in owned], language)
                for (at, part), by_code in zip(owned, weights, strict=True):
                    _add_evidence(found[at], part, by_code)
        return [
            (evidence or incoherence(text)) if language else {UNREAD: []}
            for text, language, evidence in zip(texts, languages, found, strict=True)
        ]

    def _weights(self, parts: list[Passage], language: str) -> list[dict[str, np.ndarray]]:
        """For each passage, and each code that it has: how much each word led to the code."""
        if self._method(language) == WORD_LISTS:
            hits = (listed_words(part.words).T.astype(float) for part in parts)
            return [
                {c: h for c, h in zip(LISTED_CODES, own, strict=True) if h.any()} for own in hits
            ]
        from .network import trained

        return [
            {code: attention[:, at] for at, code in enumerate(TRAINED_CODES) if scores[at] > 0}
            for scores, attention in trained(self.encoder if language == "en" else None).read(parts)
        ]


def is_by_best_coder(provenance: Mapping[str, Any]) -> bool:
    return provenance["coder_version"] >= VERSION and WORD_LISTS not in provenance["coder"]


def incoherence(text: str) -> Evidence:
    """Only its plainest kinds: a loop of a few words, or signs and numbers with hardly a word."""
    words = Counter(WORD.findall(text))
    is_loop = words.total() >= _FEWEST_IN_A_LOOP and len(words) < words.total() * _LEAST_VARIETY
    letters, signs = len(regex.findall(r"[\p{L}\p{M}]", text)), len("".join(text.split()))
    if is_loop or letters < signs / 3:
        return {INCOHERENT: [word for word, _ in words.most_common(3)]}
    return {}


@cache
def _commonest_words() -> frozenset[str]:
    """The reader may gather a sentence's sense on its “and”, which shows a person nothing."""
    from wordfreq import top_n_list

    return frozenset(fold(" ".join([*top_n_list("en", _COMMONEST), _COMMONEST_NEPALI])).split())


def _add_evidence(evidence: Evidence, part: Passage, by_code: dict[str, np.ndarray]) -> None:
    is_telling = np.array([word not in _commonest_words() for word in part.words])
    is_telling |= listed_words(part.words).any(axis=1)
    for code, attention in by_code.items():
        weights = np.where(is_telling, attention, 0) if attention[is_telling].any() else attention
        strongest = np.argsort(-weights, kind="stable")[:_MOST_WORDS_A_CODE]
        least = weights.max() * _LEAST_SHARE_OF_STRONGEST
        words = [
            part.text[slice(*part.spans[at])] for at in sorted(strongest) if weights[at] >= least
        ]
        evidence[code] = list(dict.fromkeys([*evidence.get(code, ()), *words]))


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


def best_coder(languages: Sequence[str], context: Context) -> Coder:
    """Only English needs a download."""
    return Coder(encoder_resource().fetch(context) if "en" in languages else None)


def coder_for(languages: Sequence[str], context: Context) -> Coder:
    """The best coder that can be had."""
    if not has_torch():
        return Coder(None)
    try:
        return best_coder(languages, context)
    except UnavailableError:
        return Coder(None)
