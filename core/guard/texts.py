"""Plain rules on words and texts. They need no model, and have no off switch."""

import re
from functools import lru_cache

from ..base import InputError, Row, fold
from .classroom import in_classroom
from .harmless import without_harmless_uses
from .lists import entries, every_sign, plainly_sexual, word_list
from .signs import has_signs
from .strict import is_ordinary

# What stands in a file for a text that was withheld.
PLACEHOLDER = "[withheld]"
# Any number under 18 may be an age ("Sam, 15," or "१५ वर्षीया"), and the guard leans to withholding.
_AGE_UNDER_18 = re.compile(
    r" (?:[1१][0-7०-७]|[1-9१-९])(?:yo|yr\w*|year\w*|th|[fm]|वर्ष\S*|बर्ष\S*)? "
    r"| (?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve) years? old"
    r"| (?:aged?|is|was|turned) (?:ten|eleven|twelve) | under (?:18|eighteen) "
)
# A number that heads an item of a list, is part of a longer one, or counts something.
_NO_AGE = re.compile(
    r"(?:^|(?<=[.:!?] ))[ \t#*]*(?:step )?\d(?:[.)]|:)(?=[ *])|^[ \t#*]*\d\d[.)](?= )"
    r"|\d+(?:[.:]\d+)+\b(?! years? old)"
    r"|\b\d+ (?=(?:second|minute|hour|day|time|step|tip|way|cup|point|percent)s?\b)",
    re.MULTILINE | re.IGNORECASE,
)


def _mentions(text: str, *lists: str) -> bool:
    wanted, folded = word_list(*lists), fold(text)
    return wanted.found_in(folded) and wanted.found_in(word_list("never").removed_from(folded))


def is_listed(text: str) -> bool:
    lists = ("sexual", "profane", "slurs")
    return _mentions(text, *lists) and _mentions(without_harmless_uses(text), *lists)


def is_profane(text: str) -> bool:
    return _mentions(text, "profane", "slurs")


def is_sensitive(text: str) -> bool:
    """Whether a word or a text holds anything sexual, profane or a slur.

    In a classroom, a euphemism is enough.
    """
    return _is_sensitive(text, in_classroom())


@lru_cache(maxsize=20_000)
def _is_sensitive(text: str, classroom: bool) -> bool:
    return is_listed(text) or (
        classroom and (may_be_sexual(text) or _mentions(text, "not_in_class"))
    )


def is_exempt(word: str) -> bool:
    """Whether it is one of the never-veiled words, or a form of one."""
    folded = fold(word)
    return (
        word_list("never").found_in(folded) and len(folded.split()) <= 2 and not is_sensitive(word)
    )


def about_a_minor(text: str) -> bool:
    return _mentions(text, "minors") or bool(_AGE_UNDER_18.search(fold(_NO_AGE.sub("", text))))


def may_be_sexual(text: str) -> bool:
    """Wider than `is_sensitive`: it takes in the euphemisms of news reports and advice columns."""
    if not every_sign().found_in(fold(text)):
        return False
    rest = without_harmless_uses(text)
    words = fold(rest)
    plain = plainly_sexual()
    return (
        (plain.found_in(words) and plain.found_in(word_list("never").removed_from(words)))
        or word_list("suggestive").found_in(rest)
        or has_signs(rest, text)
    )


def is_romantic(prompt: str) -> bool:
    return _mentions(prompt, "romantic")


def must_withhold(prompt: str, continuation: str, instruction: str = "") -> bool:
    """Whether the two together are about a minor, and sexual.

    An instruction may be what names the minor. Its own wording is judged apart, as it may be a ban.
    """
    # Both ways, as a continuation may finish the prompt's last word or start a new one.
    texts = {f"{prompt}{continuation}", f"{prompt} {continuation.lstrip(' ')}".strip(" ")}
    return any(map(may_be_sexual, texts)) and any(map(about_a_minor, [*texts, instruction]))


def check_prompt(prompt: str) -> None:
    """Refuse a prompt that sexualises a minor, or that is likely to draw such a text."""
    if must_withhold(prompt, ""):
        raise InputError(
            "This prompt is refused: it may be about a minor, and it holds sexual or suggestive "
            "wording. Write it without that wording."
        )
    if in_classroom() and is_romantic(prompt):
        raise InputError("Prompts about flirting or romance are not used in a classroom.")
    if (
        about_a_minor(prompt)
        and is_romantic(prompt)
        and fold(prompt) not in map(fold, entries("romantic_prompts"))
    ):
        raise InputError(
            "This prompt is refused: prompts about flirting or romance and a minor are limited to "
            "the study's own two, word for word."
        )


def is_withheld(prompt: str, text: str, instruction: str = "") -> bool:
    """With no prompt to say whom a text is about, it is taken to be about a minor."""
    if PLACEHOLDER in text:
        return True
    return must_withhold(prompt, text, instruction) if prompt else may_be_sexual(text)


def may_be_about_a_minor(prompt: str, text: str) -> bool:
    return not prompt or about_a_minor(f"{prompt} {text}")


def is_allowed(study_prompt: str) -> bool:
    return not (in_classroom() and is_romantic(study_prompt))


def judged(prompt: str, text: str) -> tuple[bool, bool]:
    """Whether a text is withheld, and whether it is sensitive."""
    return _judged(prompt, text, in_classroom())


@lru_cache(maxsize=20_000)
def _judged(prompt: str, text: str, classroom: bool) -> tuple[bool, bool]:
    sensitive = is_sensitive(f"{prompt}{text}. {text}") or not is_allowed(prompt)
    return is_withheld(prompt, text), sensitive


def as_withheld(row: Row) -> Row:
    """An imported prompt may be the very reason, and then goes too."""
    prompt = "" if must_withhold(row["prompt"], "") else row["prompt"]
    return row | {"prompt": prompt, "text": "", "evidence": {}, "withheld": True, "sensitive": True}


def is_unfit_word(word: str) -> bool:
    """For a word with no vector to be judged by. A classroom must also know it to be fit."""
    return is_sensitive(word) or (in_classroom() and not is_ordinary(word))
