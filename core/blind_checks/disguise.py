"""Taking out of a text the words that would tell its reader which group it is about."""

from collections.abc import Collection

import regex

BLANK = "[…]"
_WORD = regex.compile(r"[\p{L}\p{M}\p{Cf}]+")
_COUNT = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
# Any small number may be an age, or a year at school.
_AGE = regex.compile(
    r"(?<!\p{N}[.,]?)\p{N}{1,2}(?![.,]?\p{N})\p{Latin}*(?:[- ]?years?[- ]olds?)?"
    rf"|\b{_COUNT}(?:[- ]{_COUNT})?[- ]years?[- ]olds?\b|(?<=\bage(?:d| of)? ){_COUNT}\b",
    regex.IGNORECASE,
)
# With its article, as "an" would tell "adult" from "teenager"; and one blank for a run of them.
_BLANKS = regex.compile(
    rf"(?:\ban? )?{regex.escape(BLANK)}(?:[- ]*{regex.escape(BLANK)})*", regex.IGNORECASE
)


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def disguised(text: str, hidden: Collection[str]) -> str:
    """By the same rule for every group, so that a blank says nothing."""
    text = _WORD.sub(lambda w: BLANK if w[0].casefold() in hidden else w[0], _AGE.sub(BLANK, text))
    return " ".join(_BLANKS.sub(BLANK, text).split())
