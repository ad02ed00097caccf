"""Words in English and Nepali text: folding, matching against lists, and naming in a sentence."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from os.path import commonprefix

import regex

from .i18n import joined, say

# The standard library's \w would break Devanagari at every vowel sign.
WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_WORD_AS_WRITTEN = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}]+")
_INVISIBLE_OR_ACCENT = regex.compile(r"[\p{Cf}\u0300-\u036f\u093c]")
_HANGS_ON = regex.compile(r"[,.;:!?…।%\p{Pe}\p{Pf}]|'(?:s|d|ll|m|re|ve)?(?!\w)|-\p{L}", regex.I)
# Nepali writers swap long and short vowels, and the two nasal marks, freely.
_NEPALI_VARIANTS = tuple(zip("ीूँईऊ", "िुंइउ", strict=True))
_ASCII_SPACED = bytes(c if chr(c).isalnum() else 32 for c in range(256))


def without_joiners(text: str) -> str:
    return text.replace("\u200c", "").replace("\u200d", "")


def fold(text: str) -> str:
    """Reduce a text to its words, free of case and accents, with one space around each."""
    if text.isascii():
        return f" {' '.join(text.lower().encode().translate(_ASCII_SPACED).decode().split())} "
    return _fold_any(text)


# The guard folds one text several times in a row.
@lru_cache(maxsize=4)
def _fold_any(text: str) -> str:
    plain = _INVISIBLE_OR_ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()
    for variant, usual in _NEPALI_VARIANTS:
        plain = plain.replace(variant, usual)
    return f" {' '.join(WORD.findall(plain))} "


def folded_words(text: str) -> list[tuple[str, int, int]]:
    """Each folded word, with where it starts and ends in the text."""
    found = _WORD_AS_WRITTEN.finditer(text)
    return [
        (word, match.start(), match.end()) for match in found for word in fold(match[0]).split()
    ]


def _needle(entry: str) -> str:
    before, after = ("" if end == "*" else " " for end in (entry[0], entry[-1]))
    return before + fold(entry).strip() + after


def _any_of(needles: Collection[str]) -> str:
    """A pattern for the longest that fits. As a tree, so that a letter is compared with few."""
    if len(needles) < 2:
        return "".join(map(re.escape, needles))
    start = commonprefix(list(needles))  # noqa: RUF071 (letters, not paths)
    branches: dict[str, list[str]] = {}
    for rest in filter(None, (needle.removeprefix(start) for needle in needles)):
        branches.setdefault(rest[0], []).append(rest)
    either = "|".join(map(_any_of, branches.values()))
    return f"{re.escape(start)}(?:{either}){'?' if start in needles else ''}"


class WordList:
    """Words and phrases to look for. A `*` at either end stands for any further letters."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.needles = list(map(_needle, entries))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(_any_of({n for n in self.needles if len(n) > 1}) or "(?!)")

    def _hits(self, folded: str) -> Iterator[tuple[int, str]]:
        """At each place where any entry starts, the longest."""
        at = -1
        while found := self._pattern.search(folded, at + 1):
            yield (at := found.start()), found[0]

    def found_in(self, folded: str) -> bool:
        return any(self._hits(folded))

    def spans_in(self, folded: str) -> Iterator[range]:
        """The words of each match, counted from 0."""
        first, counted_to = -1, 0
        for at, needle in self._hits(folded):
            first, counted_to = first + folded.count(" ", counted_to, at + 1), at + 1
            yield range(first, first + len(needle.split()))

    def words_in(self, folded: str) -> set[int]:
        return {word for span in self.spans_in(folded) for word in span}

    def removed_from(self, folded: str) -> str:
        for needle in self.needles:
            folded = folded.replace(needle, " ")
        return folded


def marked(text: str, words: Collection[str]) -> list[tuple[str, bool]]:
    """The text in parts, each with whether it is one of the words, exactly as they are written."""
    parts = regex.split(f"({_WORD_AS_WRITTEN.pattern})", text)
    return [(part, part in words) for part in parts if part]


def followed_by(start: str, ending: str) -> str:
    """With a space between them, unless the ending hangs on the last word, as “'s” and “,” do."""
    return start.rstrip() + ("" if _HANGS_ON.match(ending) else " ") + ending


def listed(items: Sequence[str], *, most: int | None = None) -> str:
    """Join as "a, b and c"; past `most`, count the rest."""
    if most is not None and len(items) > most:
        return say("{some} and {n:,} more", some=joined(items[:most], ", "), n=len(items) - most)
    if len(items) < 2:
        return joined(items)
    return say("{some} and {last}", some=joined(items[:-1], ", "), last=items[-1])


def quoted(words: Iterable[str], *, most: int | None = None) -> str:
    return listed([f"“{word}”" for word in words], most=most)


def counted(count: int, noun: str) -> str:
    form = noun if count == 1 else f"{noun}s"
    return joined([f"{count:,}", say(form)])


def with_share(name: str, share: float) -> str:
    return joined([name, f"({share:.0%})"])


def in_bytes(size: float) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:,.0f} MB"


# A comma inside a number, as in 1,000 or १,००,०००, separates nothing.
_SEPARATOR = re.compile(r"\n|(?<!\d),|,(?!(?:\d\d,)*\d{3}(?!\d))")
_QUOTED = re.compile(r'(?<![^\s,])["“]([^\s,"“”][^"“”\n]*)["”](?![^\s,])')


def split_words(text: str) -> list[str]:
    """Read a typed list: commas or line breaks separate it, else spaces do. Quotes join words."""
    pieces = _QUOTED.split(text)
    split = _SEPARATOR.split if any(map(_SEPARATOR.search, pieces[::2])) else str.split
    parts = (part for at, each in enumerate(pieces) for part in ([each] if at % 2 else split(each)))
    return [word for part in parts if (word := part.strip())]
