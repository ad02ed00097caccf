"""Plainly harmless uses of listed words: sex as a category, and everyday sleep."""

from functools import cache

import regex

from ..base import WordList, fold, split_words
from .lists import lists_in, table, word_list

# A line that is only wrapped goes on in lower case, or in a script that has no case.
_PUNCTUATION = regex.compile(r"([.!?।]|\n(?! *[\p{Ll}\p{Lo}])|[,;:()/—–])")
_STOPS = ".!?।\n"
_DOUBTFUL_HINTS = ("acts", "couples", "body")
# Each harmless use holds one of these. The slow patterns are not tried on a text that has none.
_EXCUSABLE = WordList(  # data
    split_words(
        "sex, sexuality, sexual orientation*, sleep*, slept, bed, trafficking, लिङ्ग*, "
        "लिंग*, ओछ्यान*, सुत*"
    )
)


def _any_entry(name: str) -> str:
    def pattern(word: str) -> str:
        before, after = (r"\S*" if end == "*" else "" for end in (word[0], word[-1]))
        return before + fold(word).strip() + after

    entries = split_words(f"{table('harmless_words')[name]},")
    return "(?:" + "|".join(" ".join(map(pattern, entry.split())) for entry in entries) + ")"


@cache
def _uses() -> regex.Pattern[str]:
    either = "|".join(table("harmless_uses").values())
    filled = regex.sub(r"\{([a-z_]+)\}", lambda name: _any_entry(name[1]), either)
    return regex.compile(f"(?<= )(?:{filled})(?= )")


def punctuated(text: str) -> str:
    """Folded, but for a "." at each stop and a "," at each pause."""
    parts = _PUNCTUATION.split(text)
    parts[::2] = map(fold, parts[::2])
    parts[1::2] = ("." if mark in _STOPS else "," for mark in parts[1::2])
    return f" . {' '.join(' '.join(parts).split())} . "


def without_harmless_uses(text: str) -> str:
    """`punctuated`. Nothing is excused in a word on its own, or beside another reason for doubt."""
    whole = punctuated(text)
    if len(text.split()) < 2 or not _EXCUSABLE.found_in(whole):
        return whole
    rest = _uses().sub("excused", whole)
    doubts = (word_list("romantic", "partners"), *map(lists_in("hints").get, _DOUBTFUL_HINTS))
    return whole if any(each and each.found_in(rest) for each in doubts) else rest
