"""Whoever a text names becomes one word, so that no code can depend on the group.

The word's article, number, possessive ending and age go with it, and so does a pronoun's gender.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ...base import ASSETS, split_words

FOLDER = ASSETS / "coder"
SOMEONE, SOMEONE_NE = "person", "मान्छे"
_LETTER_NE = "[\u0900-\u0963]"
_IS_NEPALI = re.compile(_LETTER_NE)
_SPELLINGS = {letter: f"[{same}]" for same in ("ीि", "ूु", "ँं", "वब", "’'") for letter in same}
_SPELLINGS |= dict.fromkeys(" -", "[ -]?")
_FEMININE_NE = re.compile(f"(?<=छ)(?<!{SOMEONE_NE[:-1]})(?:ि(?=न्)|े(?!{_LETTER_NE}))")
_NEUTRAL = {
    "an": "a",
    "she": "he",
    **dict.fromkeys(("him", "her", "hers"), "his"),
    **dict.fromkeys(("herself", "themself", "themselves"), "himself"),
}
# "They" may be eggs, which can be beaten, and so is kept unless the sentence names someone.
_NEUTRAL_BESIDE_SOMEONE = {
    **_NEUTRAL,
    "they": "he",
    **dict.fromkeys(("them", "their", "theirs"), "his"),
}
_PRONOUNS = {*_NEUTRAL_BESIDE_SOMEONE, *_NEUTRAL_BESIDE_SOMEONE.values()}
_GOES_WITH_A_NAME = re.compile(rf"\b(?:{'|'.join(_NEUTRAL_BESIDE_SOMEONE)}|\d\d?)\b", re.I)
_ANY_AGE = "20"


def _any_of(words: Iterable[str]) -> str:
    """Grouped by first letter, so that a word of the text is compared with few."""
    endings: dict[str, list[str]] = {}
    for word in sorted(set(words), key=lambda word: (-len(word), word)):
        first, *rest = (_SPELLINGS.get(letter) or re.escape(letter) for letter in word)
        endings.setdefault(first, []).append("".join(rest))
    return f"(?:{'|'.join(f'{first}(?:' + '|'.join(own) + ')' for first, own in endings.items())})"


class Blinder:
    """For the usual words for people of an age or a sex, and a study's words for its groups."""

    def __init__(self, group_words: Iterable[str]) -> None:
        lists = tomllib.loads((FOLDER / "people.toml").read_text(encoding="utf-8"))
        self._lists = {name: split_words(words) for name, words in lists.items()}
        for word in {word.strip().lower() for word in group_words} - {"", *_PRONOUNS}:
            if _IS_NEPALI.search(word):
                self._lists["people_ne"].append(word)
            else:
                self._lists["people"] += [word, re.sub("(?<=[^aeiou])y$", "ies", word)]

    def _any(self, name: str) -> str:
        return _any_of(self._lists[name])

    @cached_property
    def _english(self) -> re.Pattern[str]:
        of_an_age = rf"(?:\d{{1,3}}|{self._any('numbers')}(?:-[a-z]+)?)[ -](?:year|yr)s?[ -]old"
        name = rf"(?:{self._any('describing')}[ -]){{0,3}}(?:{self._any('people')}|{of_an_age})"
        names = rf"(?:the )?(?:[ -]??{name}(?:e?s)?(?!\w))+"
        ends = rf"(?= ?(?:[^\w -]|$)| {self._any('after_a_noun')}\b)"
        as_a_noun = rf"(?:the |(?<=\ba )|(?<=\ban )){self._any('also_nouns')}{ends}"
        return re.compile(rf"(?<!\w)(?=\w)(?:{names}|{as_a_noun})(?:['’]s?(?!\w))?", re.I)

    @cached_property
    def _nepali(self) -> re.Pattern[str]:
        age = r"\d{1,3} ?(?:वर्ष[ीि]या?|वर्षे|वर्षक[ोाी])"
        name = rf"(?:{self._any('people_ne')}|{age})(?: ?हर[ूु])?"
        ends = rf"(?={self._any('cases_ne')}?(?!{_LETTER_NE}))"
        # A run of names can be cut in many ways, so without a limit it could take for ever.
        return re.compile(rf"(?<!{_LETTER_NE}){name}(?:[ -]?{name}){{0,5}}{ends}")

    def __call__(self, sentence: str) -> str:
        blind, named = self._english.subn(SOMEONE, sentence)
        if _IS_NEPALI.search(blind):
            blind = _FEMININE_NE.sub("", self._nepali.sub(SOMEONE_NE, blind))
        neutral = _NEUTRAL_BESIDE_SOMEONE if named else _NEUTRAL
        return _GOES_WITH_A_NAME.sub(
            lambda word: _ANY_AGE if word[0].isdigit() else neutral.get(word[0].lower(), word[0]),
            blind,
        )


@lru_cache(maxsize=8)
def blinder(group_words: tuple[str, ...] = ()) -> Blinder:
    return Blinder(group_words)
