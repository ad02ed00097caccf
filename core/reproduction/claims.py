"""One row of the comparison, and the rules that give its verdict."""

from dataclasses import dataclass
from typing import NamedTuple

from ..base import COMMAND, one_after_another, say

REPRODUCED, DIFFERS, NOT_RUN = "reproduced", "differs", say("not run")
FETCH_PUBLISHED = "fetch published"
RELEASED_FILES = say("the authors' released files")
_BOUNDS = {"over": say("over the paper's figure"), "under": say("under the paper's figure")}
_ROUNDING = 1e-9
# Our figure, and what it was computed from.
Found = tuple[float | str, str]


@dataclass(frozen=True)
class Claim:
    """A figure of the paper's, how near ours must come, and ours if it could be computed."""

    topic: str
    claim: str
    paper: float | str
    found: Found | None
    # A margin on either side; or "over" or "under", where the paper gives a bound.
    rule: float | str = 0
    is_share: bool = False
    # What would compute ours.
    commands: tuple[str, ...] = (FETCH_PUBLISHED,)

    @property
    def verdict(self) -> str:
        if not self.found:
            return NOT_RUN
        if isinstance(ours := self.found[0], str) or isinstance(self.paper, str):
            holds = ours == self.paper
        elif isinstance(self.rule, str):
            holds = ours > self.paper if self.rule == "over" else ours < self.paper
        else:
            holds = abs(ours - self.paper) <= self.rule + _ROUNDING
        return REPRODUCED if holds else DIFFERS

    @property
    def _tolerance(self) -> str:
        if isinstance(self.rule, str):
            return _BOUNDS[self.rule]
        if not self.rule:
            return say("the same")
        return say("±{rule:g} points", rule=self.rule * 100) if self.is_share else f"±{self.rule:g}"

    def checked(self) -> "CheckedClaim":
        ours, source = self.found or (None, "")
        commands = one_after_another([f"{COMMAND} {each}" for each in self.commands])
        outcome = (ours, self.verdict, self._tolerance, source, "" if self.found else commands)
        unit = "share" if self.is_share else ""
        return CheckedClaim(self.claim, self.paper, *outcome, self.topic, unit)


class CheckedClaim(NamedTuple):
    claim: str
    paper: float | str
    ours: float | str | None
    verdict: str
    tolerance: str
    computed_from: str
    command: str
    topic: str
    unit: str


def in_words(figure: float | str | None, unit: str) -> str:
    if figure is None or isinstance(figure, str):
        return figure or ""
    return f"{figure * 100:.3g}%" if unit == "share" else f"{figure:.2g}"
