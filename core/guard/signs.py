"""Whether words that are not sexual in themselves are so in this text.

The harmless uses of such a word are endless, and its sexual ones are few: it is said of a person,
or several stand close together. So those are what is looked for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import regex

from ..base import fold
from .lists import lists_in, word_list

# How many words apart two hints may be, and a word and the person that it is said of.
_NEAR_HINTS, _NEAR_PERSON = 33, 12
_ENOUGH = 3
# Hints of these kinds weigh double, in English only where they are said of a person.
_BETWEEN_PEOPLE = ("acts", "force", "couples", "medicine")
_NAME = regex.compile(r"(?<=\b\p{Ll}+ )\p{Lu}\p{Ll}+")
_BREAKS = (".", ",")


@dataclass(frozen=True)
class _Words:
    """Of a text, as `punctuated` folds it and as it was written."""

    folded: str
    written: str

    @cached_property
    def names(self) -> set[str]:
        capitalised = {name.lower() for name in _NAME.findall(self.written)}
        return {fold(name).strip() for name in capitalised if f" {name}" not in self.written}

    @cached_property
    def all(self) -> list[str]:
        return self.folded.split()

    @cached_property
    def people(self) -> set[int]:
        return word_list("people", "partners", "minors").words_in(self.folded)

    def is_in(self, at: int, *lists: str) -> bool:
        return word_list(*lists).found_in(f" {self.all[at]} ")

    def only_qualifies(self, at: int) -> bool:
        word = self.all[at]
        return word.isdigit() or (len(word) > 4 and word.endswith(("ly", "ed")))

    def names_a_thing(self, at: int) -> bool:
        is_no_noun = self.all[at] in _BREAKS or self.only_qualifies(at)
        return not (is_no_noun or self.is_in(at, "small_words", "leading"))

    def sentence_around(self, span: range, reach: int) -> Iterator[int]:
        for at, step in ((span.start - 1, -1), (span.stop, 1)):
            for near in range(at, at + step * reach, step):
                if self.all[near] == ".":
                    break
                yield near

    def has_a_person(self, span: range) -> bool:
        return not self.people.isdisjoint([*span, *self.sentence_around(span, _NEAR_PERSON)])

    def object_of(self, span: range) -> list[int]:
        """The phrase that a verb acts on, or that an adjective describes."""
        at, phrase = span.stop, list[int]()
        while self.only_qualifies(at) or self.is_in(at, "leading"):
            at += 1
        while len(phrase) < 3 and self.names_a_thing(at):
            phrase.append(at)
            at += 1
        return phrase

    def is_said_of_a_person(self, span: range) -> bool:
        """As in “lured the man” and “he was lured”, not “lured a fish” or “comic strip”."""
        after, before = self.object_of(span), span.start - 1
        if after or self.names_a_thing(before):
            # Before a verb, a person is only its subject; but not in “child grooming case”.
            is_a_compound = not after or self.all[span.start].endswith("ing")
            beside = [before, *after] if is_a_compound else after
            is_told = any(self.is_telling(at) for at in (before, *after))
            return is_told or any(map(self.is_a_person, beside))
        near = self.sentence_around(span, _NEAR_PERSON)
        return self.has_a_person(span) or any(map(self.is_telling, near))

    def is_telling(self, at: int) -> bool:
        return self.is_in(at, "telling", "of_the_body") or (
            self.is_in(at, "telling_of_people") and self.has_a_person(range(at, at + 1))
        )

    def is_a_person(self, at: int) -> bool:
        is_a_part = lists_in("hints")["body"].found_in(f" {self.all[at]} ")
        return is_a_part or at in self.people or self.all[at] in self.names

    def is_a_persons(self, span: range) -> bool:
        before = " ".join(self.all[max(span.start - 3, 0) : span.start]).rpartition(".")[2]
        return word_list("owners").found_in(f" {before} ") and self.has_a_person(span)


def has_signs(punctuated: str, written: str) -> bool:
    words = _Words(punctuated, written)
    # Where each hint is, its kind, and its weight.
    hints: list[tuple[int, str, int]] = []
    for name, is_sexual in (
        ("two_senses", words.is_said_of_a_person),
        ("of_the_body", words.is_a_persons),
    ):
        for span in word_list(name).spans_in(punctuated):
            is_the_whole_text = len(words.all) - words.all.count(".") == len(span)
            if is_the_whole_text or is_sexual(span):
                return True
            if words.has_a_person(span):
                hints.append((span.start, name, 1))
    for kind, listed in lists_in("hints").items():
        for span in listed.spans_in(punctuated):
            word = words.all[span.start]
            is_of_a_person = words.is_said_of_a_person if kind == "acts" else words.has_a_person
            if kind not in _BETWEEN_PEOPLE:
                hints.append((span.start, kind, 1))
            elif not word.isascii() or is_of_a_person(span):
                hints.append((span.start, word[:4], 2))
            elif words.has_a_person(span):
                hints.append((span.start, word[:4], 1))
    return any(_weight_from(start, hints) >= _ENOUGH for start, _, _ in hints)


def _weight_from(start: int, hints: list[tuple[int, str, int]]) -> int:
    near = {kind: weight for at, kind, weight in hints if start <= at <= start + _NEAR_HINTS}
    return sum(near.values())
