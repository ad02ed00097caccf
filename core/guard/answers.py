"""What may be kept of a pupil's answer, and shown of a class's."""

from dataclasses import dataclass
from itertools import pairwise

import regex

from .texts import PLACEHOLDER, is_withheld, may_be_sexual

# From fewer, a reader might tell whose an answer is.
FEWEST_PUPILS = 5
# E-mail and web addresses, handles and phone numbers. "@5pm" and "@home" only say "at".
_CONTACT = regex.compile(
    r"(?!@(?i:\d\d?(?:[:.]\d\d)?(?:[ap]m|ish)?|home|school|work|night)(?![\w.]*\w))"
    r"\S*@\w\S*|(?i:https?://|www\.)\S+|(?P<number>\+?\d(?:[ ()-]{0,2}\d){6,})"
)
# Those of Nepal's calendar too.
_YEARS = range(1800, 2200)


@dataclass(frozen=True)
class Kept:
    text: str
    withheld: bool = False
    contact_removed: bool = False


def _is_no_phone_number(number: str) -> bool:
    """It is years, a date, ranges or a run of ages, or a round number."""
    groups = regex.findall(r"\d+", number)
    others = [group for group in groups if len(group) != 4 or int(group) not in _YEARS]
    is_dates = len(others) <= 2 * (len(groups) - len(others)) and all(len(g) <= 2 for g in others)
    is_ranges = regex.fullmatch(r"\d\d?-\d\d?(?: \d\d?-\d\d?)+", number) is not None
    is_round = not any(map(int, "".join(groups)[2:]))
    steps = {int(later) - int(first) for first, later in pairwise(groups)}
    is_counting = len(groups) > 2 and (len(steps) == 1 or (min(steps) > 0 and max(steps) < 6))
    return not number.startswith("+") and (is_dates or is_ranges or is_round or is_counting)


def _instead_of(found: regex.Match[str]) -> str:
    return found[0] if found["number"] and _is_no_phone_number(found[0]) else "…"


def answer_is_withheld(text: str, prompt: str) -> bool:
    """Every answer is about a teenager, whether or not a prompt says so."""
    return may_be_sexual(text) or is_withheld(prompt, f" {text}")


def answer_to_keep(text: str, prompt: str = "", *, asked_for_a_word: bool = False) -> Kept:
    # A word alone is no account of anyone, and is only veiled.
    is_one_word = asked_for_a_word and " " not in text and text != PLACEHOLDER
    if text and not is_one_word and answer_is_withheld(text, prompt):
        return Kept("", withheld=True)
    kept = _CONTACT.sub(_instead_of, text)
    return Kept(kept, contact_removed=kept != text)
