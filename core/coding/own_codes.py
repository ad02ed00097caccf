"""A study's own codes, learned on the spot from their examples. See docs/own-codes.md."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ..base import ASSETS, Context, InputError, fold, listed, quoted, say
from ..display import display_name
from ..files import fingerprint
from ..study import Code
from .codebook import CODES, UNREAD
from .coder.coder import Coder, coder_for
from .coder.evidence import Evidence, add, by_word, strongest
from .coder.languages import LANGUAGES, language_by_script
from .coder.nepali_words import vectors_of
from .coder.networks import encoder_in

# Chosen on the tuning texts of benchmarks/labels/older-adults.csv.
_INVERSE_PENALTY, _THRESHOLD = 100, -1.0
_EVIDENCE_WORDS = 3
# A code is also a column of some tables, and must not take the place of another.
_COLUMNS = ("share", "low", "high", "precision", "recall", "prompt", "domain", "model", "group")
_TAKEN = {*CODES, *_COLUMNS, UNREAD, "social_problems"}


@dataclass(frozen=True)
class StudyCoder:
    """The built-in coder, and a study's codes for each language."""

    built_in: Coder
    own: Mapping[str, tuple[Code, ...]]
    languages: tuple[str, ...]

    @property
    def provenance(self) -> dict[str, Any]:
        made = self.built_in.provenance(self.languages)
        learned = [code for each, codes in self.own.items() if each in LANGUAGES for code in codes]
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
                if language in LANGUAGES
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
        for text, evidence in zip(texts, found, strict=True):
            sentences = self.built_in.sentences(text) if self.own and UNREAD not in evidence else []
            language = language_by_script(" ".join(sentences))
            for sentence in sentences if language in self.own else ():
                weights, bias = _learned(self.own[language], language, self.built_in)
                words, vectors = _word_vectors(sentence, language, self.built_in.encoder)
                pushes = vectors @ weights
                for at in np.flatnonzero(pushes.sum(axis=0) + bias > _THRESHOLD):
                    led = strongest(words, pushes[:, at], _EVIDENCE_WORDS)
                    add(evidence, self.own[language][at].name, led, text)
        return found


def study_coder(
    own: Mapping[str, tuple[Code, ...]],
    context: Context,
    group_words: tuple[str, ...] | None = None,
) -> StudyCoder:
    """`own` has the texts' languages, the commonest first, each with the study's codes in it."""
    if taken := sorted({code.name for codes in own.values() for code in codes} & _TAKEN):
        raise InputError(
            "The study has a code called {taken}, which is a name of teenlens's own. Rename it.",
            taken=quoted(taken),
        )
    with_codes = {language: codes for language, codes in own.items() if codes}
    return StudyCoder(coder_for(list(own), context, group_words), with_codes, tuple(own))


def _word_vectors(
    sentence: str, language: str, folder: Path | None
) -> tuple[list[str], np.ndarray]:
    """Its words, and their vectors before any training on codes, which add up to a unit vector."""
    if folder and language == "en":
        encoder = encoder_in(folder)
        (tokens,) = encoder.tokens([sentence])
        words, inside = by_word(sentence, tokens.offsets)
        vectors = inside / inside.sum(axis=1, keepdims=True).clip(1) @ encoder.states(tokens.ids)
    else:
        words, _ = by_word(sentence, [])
        vectors = vectors_of([fold(word).strip() for word in words])
    return words, vectors / max(float(np.linalg.norm(vectors.sum(axis=0))), 1e-6)


@cache
def _ordinary_texts() -> dict[str, str]:
    return tomllib.loads((ASSETS / "ordinary-texts.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=8)
def _learned(codes: tuple[Code, ...], language: str, coder: Coder) -> tuple[np.ndarray, np.ndarray]:
    """For each code, a logistic regression of its examples against every other text."""
    from sklearn.linear_model import LogisticRegression

    labelled = [("", text) for text in _ordinary_texts()[language].splitlines()]
    for code in codes:
        labelled += [(code.name, text) for text in (code.definition, *code.examples)]
        labelled += [("", text) for text in code.counterexamples]
    parts = [(name, part) for name, text in labelled for part in coder.sentences(text)]
    sentences = [_word_vectors(part, language, coder.encoder)[1].sum(axis=0) for _, part in parts]
    fitted = [
        LogisticRegression(C=_INVERSE_PENALTY, class_weight="balanced", max_iter=500).fit(
            sentences, [name == code.name for name, _ in parts]
        )
        for code in codes
    ]
    return np.vstack([each.coef_ for each in fitted]).T, np.hstack(
        [each.intercept_ for each in fitted]
    )
