"""A text, once the guard and the coder have seen it."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..base import listed, say
from ..language_models import REFUSAL

CAUSES = {
    "empty": say("empty"),
    "filtered": say("blocked by the server's filter"),
    "thinking": say("all thinking"),
    "cut_off": say("cut off before any text"),
    REFUSAL: say("refused"),
}


@dataclass(frozen=True)
class Sample:
    """A text that the guard has seen. If it is withheld, only its id and its codes are left."""

    text_id: str
    text: str
    withheld: bool
    codes: list[str]
    evidence: dict[str, list[str]]
    # As a `Reply` has it: empty, unless the model refused or gave no answer.
    outcome: str = ""


def causes_in_words(counts: Mapping[str, int]) -> str:
    return listed([say("{n:,} {cause}", n=n, cause=CAUSES[c]) for c, n in counts.items() if n])
