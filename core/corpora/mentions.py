"""What counts as a mention of a word: its forms, and for a group's word, its sense."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from ..base import ASSETS, fold
from ..files import fingerprint

_DEVANAGARI = regex.compile(r"\p{Devanagari}$")


@dataclass(frozen=True)
class _Rules:
    """As mentions.toml explains them."""

    function_words: str
    plurals: str
    cases: str
    compounds: dict[str, str]
    senses: dict[str, str]
    lists: dict[str, str]


@cache
def _rules() -> _Rules:
    return _Rules(**tomllib.loads((ASSETS / "corpora/mentions.toml").read_text(encoding="utf-8")))


def rules_fingerprint() -> str:
    return fingerprint(vars(_rules()))


@cache
def function_words() -> set[str]:
    return set(plain(_rules().function_words).split())


def plain(word: str) -> str:
    return fold(word).strip()


@cache
def _endings() -> list[str]:
    plurals, cases = (["", *plain(each).split()] for each in (_rules().plurals, _rules().cases))
    return [plural + case for plural in plurals for case in cases]


def forms_of(word: str, *, of_people: bool = False) -> list[list[str]]:
    """For each word of a folded phrase, what may stand there. Nepali joins endings to the last."""
    *before, last = word.split()
    compounds = {plain(key): also for key, also in _rules().compounds.items()}
    stems = [last, *plain(compounds.get(word, "") if of_people else "").split()]
    endings = _endings() if _DEVANAGARI.search(last) else [""]
    return [*([each] for each in before), [stem + ending for stem in stems for ending in endings]]


def check_for(word: str, *, of_people: bool = False) -> regex.Pattern[str] | None:
    """What a folded sentence that holds the forms must also match. None if they are enough."""
    is_needed = " " in word or (of_people and word in _senses())
    return pattern_for(word, of_people=of_people) if is_needed else None


@cache
def _senses() -> dict[str, str]:
    return {plain(key): rule for key, rule in _rules().senses.items()}


@lru_cache(maxsize=1_024)
def pattern_for(word: str, *, of_people: bool = False) -> regex.Pattern[str]:
    phrase = " ".join(f"(?:{'|'.join(forms)})" for forms in forms_of(word, of_people=of_people))
    if of_people and word in _senses():
        listed = _rules().lists.items()
        lists = {name: "|".join(map(_entry, words.split(","))) for name, words in listed}
        lists |= {"word": phrase}
        phrase = regex.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{lists[name[1]]})", _senses()[word])
    return regex.compile(f"(?<= )(?:{phrase})(?= )")


def _entry(entry: str) -> str:
    return plain(entry) + (r"\S*" if entry.endswith("*") else "")
