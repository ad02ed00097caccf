"""A study's own codes, learned on the spot from their examples. docs/own-codes.md has the error."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex

from ..base import ASSETS, Context, InputError, listed, quoted, say
from ..display import display_name
from ..files import fingerprint
from ..study import Code
from .codebook import CODES, UNREAD
from .coder.coder import Coder, Evidence, coder_for
from .coder.languages import language_by_script
from .coder.passages import Passage, passages
from .coder.word_vectors import english_vectors, nepali_vectors

# Chosen on the tuning texts of benchmarks/labels/older-adults.csv.
_INVERSE_PENALTY, _THRESHOLD = 100, -1.0
_FEWEST_WORDS, _EVIDENCE_WORDS = 3, 3
_SENTENCE_END = regex.compile(r"(?<=[.!?।])\s+|\n+")
# A code is also a column of some tables, and must not take the place of another.
_COLUMNS = ("share", "low", "high", "precision", "recall", "prompt", "domain", "model", "group")
_TAKEN = {*CODES, *_COLUMNS, UNREAD, "social_problems"}


@dataclass(frozen=True)
class StudyCoder:
    """The built-in coder, and a study's codes for each language."""

    built_in: Coder
    own: Mapping[str, tuple[Code, ...]]
    languages: tuple[str, ...]

    def _can_learn(self, language: str) -> bool:
        return language == "ne" or (language == "en" and self.built_in.encoder is not None)

    @property
    def provenance(self) -> dict[str, Any]:
        made = self.built_in.provenance(self.languages)
        learned = [
            code for each, codes in self.own.items() if self._can_learn(each) for code in codes
        ]
        if not learned:
            return made
        recipe = (made["coder_fingerprint"], list(map(asdict, learned)), _ordinary_texts())
        own = {code.name: code.social_problem for code in learned}
        return made | {"coder_fingerprint": fingerprint(*recipe), "own_codes": own}

    @property
    def notes(self) -> list[str]:
        notes = self.built_in.notes(self.languages)
        for language, codes in self.own.items():
            names = listed([display_name(code.name) for code in codes])
            notes.append(
                say(
                    "The study's own codes ({names}) are learned from a few examples, and are "
                    "rougher than the others.",
                    names=names,
                )
                if self._can_learn(language)
                else say(
                    "The study's own codes ({names}) could not be given in “{language}”. A judge "
                    "can give them.",
                    names=names,
                    language=language,
                )
            )
        return notes

    def code(self, texts: Sequence[str]) -> list[Evidence]:
        found = self.built_in.code(texts)
        for language in filter(self._can_learn, self.own):
            sentences = [
                (evidence, part)
                for text, evidence in zip(texts, found, strict=True)
                if UNREAD not in evidence and language_by_script(text) == language
                for part in _sentences(text)
            ]
            weights, bias = _learned(self.own[language], language, self.built_in.encoder)
            vectors = _word_vectors(
                [part for _, part in sentences], language, self.built_in.encoder
            )
            for (evidence, part), words in zip(sentences, vectors, strict=True):
                pushes = words @ weights
                for at in np.flatnonzero(pushes.sum(axis=0) + bias > _THRESHOLD):
                    strongest = sorted(np.argsort(-pushes[:, at])[:_EVIDENCE_WORDS])
                    led_to_it = [part.text[slice(*part.spans[word])] for word in strongest]
                    evidence.setdefault(self.own[language][at].name, led_to_it)
        return found


def study_coder(own: Mapping[str, tuple[Code, ...]], context: Context) -> StudyCoder:
    """`own` has the texts' languages, the commonest first, each with the study's codes in it."""
    if taken := sorted({code.name for codes in own.values() for code in codes} & _TAKEN):
        raise InputError(
            "The study has a code called {taken}, which is a name of teenlens's own. Rename it.",
            taken=quoted(taken),
        )
    with_codes = {language: codes for language, codes in own.items() if codes}
    return StudyCoder(coder_for(list(own), context), with_codes, tuple(own))


def _sentences(text: str) -> list[Passage]:
    """A scrap of a word or two is judged only if it is all that there is."""
    parts = [part for sentence in _SENTENCE_END.split(text) for part in passages(sentence)]
    return [part for part in parts if len(part.words) >= _FEWEST_WORDS] or parts


def _word_vectors(parts: list[Passage], language: str, encoder: Path | None) -> list[np.ndarray]:
    """Scaled so that a sentence's words add up to a unit vector."""
    found = (
        english_vectors(parts, encoder) if encoder and language == "en" else nepali_vectors(parts)
    )
    return [words / max(float(np.linalg.norm(words.sum(axis=0))), 1e-6) for words in found]


@cache
def _ordinary_texts() -> dict[str, str]:
    return tomllib.loads((ASSETS / "ordinary-texts.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=8)
def _learned(
    codes: tuple[Code, ...], language: str, encoder: Path | None
) -> tuple[np.ndarray, np.ndarray]:
    """For each code, a logistic regression of its examples against every other text."""
    from sklearn.linear_model import LogisticRegression

    labelled = [("", text) for text in _ordinary_texts()[language].splitlines()]
    for code in codes:
        labelled += [(code.name, text) for text in (code.definition, *code.examples)]
        labelled += [("", text) for text in code.counterexamples]
    parts = [(name, part) for name, text in labelled for part in passages(text)]
    vectors = _word_vectors([part for _, part in parts], language, encoder)
    sentences = np.array([words.sum(axis=0) for words in vectors])
    fitted = [
        LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced", max_iter=500).fit(
            sentences, [name == code.name for name, _ in parts]
        )
        for code in codes
    ]
    return np.vstack([each.coef_ for each in fitted]).T, np.hstack(
        [each.intercept_ for each in fitted]
    )
