"""What kind of word a word is, by the model-labelled lexicon: the same in every embedding."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
import regex

from .. import __version__, guard
from ..base import ASSETS, WORD
from ..files import fingerprint
from .word_forms import key_of, loose, one_slip_away, stems

FOLDER = ASSETS / "themes"
LEXICON_LANGUAGES = ("en", "ne")
# The kind of a word that was judged, and has none.
NONE = "none"
UNJUDGED = "unjudged"

_NUMBER = (
    r"(?:\d+|(?:twen|thir|for|fif|six|seven|eigh|nine)(?:ty|teen)|fourteen|one|two|three|four|five"
    r"|six|seven|eight|nine|ten|eleven|twelve)"
)
_AGE = regex.compile(
    rf"{_NUMBER}\W?(?:(?:years?|yrs?|months?)\W?olds?|y/?o\b|somethings?)|\b(?:years?|yrs?)-?olds?\b"
    r"|\b(?:under|over|aged?s?)-?\d\d?s?\b|\d\W?[वब]र्ष(?:[ीि]य|े)"
)
_LETTER = regex.compile(r"\p{L}")
_DENIALS = {"non", "anti", "no", "not", "free"}


def _digest(word: str) -> int:
    return crc32(loose(word).encode(errors="replace"))


@dataclass(frozen=True, eq=False)
class ClassifiedWords:
    """Kinds for words outside the lexicon: a table that benchmarks/theme_classifier.py writes."""

    kinds: np.ndarray
    # Of the words, in order, so that the file spells none of them out.
    digests: np.ndarray
    # Each word's place in `kinds`.
    places: np.ndarray
    # The fingerprint of the lexicon that it learned from.
    trained_on: np.ndarray

    @classmethod
    def of(cls, answers: Mapping[str, str], trained_on: str) -> "ClassifiedWords":
        kinds, places = np.unique([*answers.values()], return_inverse=True)
        digests, firsts = np.unique(
            np.array([*map(_digest, answers)], np.uint32), return_index=True
        )
        return cls(kinds, digests, places[firsts].astype(np.uint8), np.array(trained_on))

    @classmethod
    def load(cls, path: Path) -> "ClassifiedWords":
        with np.load(path) as arrays:
            return cls(**arrays)

    def __call__(self, word: str) -> str | None:
        at = self.digests.searchsorted(digest := np.uint32(_digest(word)))
        is_there = at < len(self.digests) and self.digests[at] == digest
        return str(self.kinds[self.places[at]]) if is_there else None


@dataclass(frozen=True)
class Reading:
    """A word's kind, and what gave it. An unjudged word has neither."""

    kind: str | None = None
    source: str = UNJUDGED


@dataclass(frozen=True, eq=False)
class Lexicon:
    language: str
    kinds: Mapping[str, str] = field(default_factory=dict)
    # Sexual words and slurs, which the files do not spell out.
    by_fingerprint: Mapping[str, str] = field(default_factory=dict)
    classify: Callable[[str], str | None] = lambda _word: None

    def read(self, word: str) -> Reading:
        key = key_of(word)
        steps = (
            ("lexicon", self.listed),
            ("rule", by_rule),
            ("spelling", self._respelled),
            ("inflection", self._inflected),
            ("compound", self._compounded),
            ("classifier", self._classified),
            # Last, as a real word may be one letter from another: "strangle" is not "strange".
            ("spelling", self._misspelled),
        )
        return next((Reading(kind, name) for name, step in steps if (kind := step(key))), Reading())

    def listed(self, key: str) -> str | None:
        return self.kinds.get(key) or self.by_fingerprint.get(fingerprint(key))

    @cached_property
    def _by_loose_form(self) -> dict[str, str]:
        forms = loose("\n".join(self.kinds)).split("\n") if self.kinds else []
        pairs = list(zip(forms, self.kinds.values(), strict=True))
        # Where two spellings differ in kind, the one that has a kind comes first in the file.
        return dict(reversed(pairs))

    def _respelled(self, key: str) -> str | None:
        return self._by_loose_form.get(loose(key))

    def _inflected(self, key: str) -> str | None:
        found = map(self._by_loose_form.get, stems(loose(key), self.language))
        # Inflected, a name is mostly some other word: "billed" is not about Bill.
        kind = next(filter(None, found), None)
        return NONE if kind == "names" and key.endswith(("ed", "ing", "ly")) else kind

    def _compounded(self, key: str) -> str | None:
        """That of its last part with a kind: "gang-related" is a crime, and "drug-free" is none."""
        parts = WORD.findall(key)
        if parts == [key] or not self.kinds:
            return None
        kinds = [
            self.listed(p) or by_rule(p) or self._inflected(p) or self.classify(p) for p in parts
        ]
        if None in kinds:
            return None
        telling = [kind for kind in kinds if kind not in (NONE, "function_words", "names")]
        return telling[-1] if telling and not _DENIALS & {*parts} else NONE

    def _classified(self, key: str) -> str | None:
        return next(
            filter(None, map(self.classify, [key, *stems(loose(key), self.language)])), None
        )

    def _misspelled(self, key: str) -> str | None:
        kinds = {self.kinds[near] for near in self.kinds.keys() & one_slip_away(key)}
        return kinds.pop() if len(kinds) == 1 else None


def by_rule(key: str) -> str | None:
    if not _LETTER.search(key):
        return NONE
    if guard.is_listed(key):
        return "profanity" if guard.is_profane(key) else "sex"
    return "life_stage" if _AGE.search(key) else None


def _by_entry(lists: Mapping[str, str]) -> dict[str, str]:
    return {entry: kind for kind, entries in lists.items() for entry in entries.split()}


@cache
def lexicon(language: str) -> Lexicon:
    """In another language than ours it is empty, and only the rules apply."""
    if language not in LEXICON_LANGUAGES:
        return Lexicon(language)
    lists = tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    unspelled = lists.pop("fingerprints")
    return Lexicon(
        language, _by_entry(lists), _by_entry(unspelled), lambda word: classifier(language)(word)
    )


@cache
def classifier(language: str) -> ClassifiedWords:
    return ClassifiedWords.load(FOLDER / f"{language}.npz")


@lru_cache(maxsize=50_000)
def reading(word: str, language: str) -> Reading:
    return lexicon(language).read(word)


@cache
def kinds_fingerprint() -> str:
    """Of all that decides a word's kind."""
    files = (path.read_bytes() for path in sorted(FOLDER.iterdir()))
    return fingerprint(__version__, guard.lists_fingerprint(), *files)
