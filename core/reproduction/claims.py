"""One row of the comparison, and the rules that give its verdict."""

from dataclasses import dataclass

from ..base import COMMAND, one_after_another, say

REPRODUCED, DIFFERS, NOT_RUN = "reproduced", "differs", say("not run")
FETCH_PUBLISHED = "fetch published"
RELEASED_FILES = say("the authors' released files")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Claim:
    claim: str
    paper: float | str
    ours: float | str | None
    verdict: str
    tolerance: str
    computed_from: str
    # What would run it, if it was not.
    command: str
    topic: str
    # "share" for a figure that reads best as a percentage.
    unit: str


@dataclass(frozen=True)
class Printed:
    """A figure of the paper's, and how near ours must come."""

    topic: str
    claim: str
    paper: float | str
    # A margin on either side; or "over" or "under", where the paper gives a bound.
    rule: float | str = 0
    unit: str = ""

    def _holds(self, ours: float | str) -> bool:
        if isinstance(self.paper, str) or isinstance(ours, str):
            return ours == self.paper
        if isinstance(self.rule, str):
            return ours > self.paper if self.rule == "over" else ours < self.paper
        return abs(ours - self.paper) <= self.rule + _ROUNDING

    @property
    def _tolerance(self) -> str:
        if isinstance(self.rule, str):
            return (
                say("over the paper's figure")
                if self.rule == "over"
                else say("under the paper's figure")
            )
        if not self.rule:
            return say("the same")
        return (
            say("±{rule:g} points", rule=self.rule * 100)
            if self.unit == "share"
            else f"±{self.rule:g}"
        )

    def found(self, ours: float | str, computed_from: str) -> Claim:
        verdict = REPRODUCED if self._holds(ours) else DIFFERS
        return self._claim(ours, verdict, computed_from, "")

    def not_run(self, *commands: str) -> Claim:
        return self._claim(
            None, NOT_RUN, "", one_after_another([f"{COMMAND} {c}" for c in commands])
        )

    def _claim(self, ours: float | str | None, verdict: str, source: str, command: str) -> Claim:
        how = (self._tolerance, source, command, self.topic, self.unit)
        return Claim(self.claim, self.paper, ours, verdict, *how)


def in_words(figure: float | str | None, unit: str) -> str:
    if figure is None or isinstance(figure, str):
        return figure or ""
    return f"{figure * 100:.3g}%" if unit == "share" else f"{figure:.2g}"
