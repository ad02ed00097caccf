"""One row of the comparison, the rules for its verdict, and the embeddings that it may rest on."""

from dataclasses import dataclass
from typing import NamedTuple

from ..base import COMMAND, one_after_another, say
from ..embeddings import ready_in
from ..published import figures
from ..words import Lens, open_lens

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


@dataclass(frozen=True)
class Vectors:
    lens: Lens
    # Otherwise it lacks words, or gives one vector to a word's upper and lower case.
    is_whole: bool
    about: str


def _copy_of(name: str, lens: Lens) -> Vectors:
    about = say("{copy}, which holds {name}'s vectors", copy=lens.name, name=name)
    return Vectors(lens, lens.name == name, about)


def papers_vectors(stand_in: str | None) -> dict[str, Vectors]:
    """By the paper's name. A copy under any name is known by its cosines to the 20 traits."""
    found = {}
    for name, language in figures.EMBEDDINGS.items():
        ready = ready_in(language)
        if name in ready:
            own = say(", which you trained") if name == "glove-ne" else ""
            found[name] = Vectors(open_lens(name), not own, name + own)
        elif copy := next((e for e in ready if open_lens(e).papers_model == name), None):
            found[name] = _copy_of(name, open_lens(copy))
    if stand_in is not None and (same := (lens := open_lens(stand_in)).papers_model):
        found[same] = _copy_of(same, lens)
    elif stand_in is not None:
        about = say("{stand_in}, which is not the paper's model", stand_in=stand_in)
        found["glove-ne" if lens.language == "ne" else "glove-cc"] = Vectors(lens, False, about)
    return found
