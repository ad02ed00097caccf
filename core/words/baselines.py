"""A share of social problems beside its baselines, and what follows from that."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..base import ENGLISH, Row, joined, listed, say
from ..display import display_name
from ..stats import Share, least_gap
from ..study import DEFAULT_STUDY
from .lens import Lens
from .tallies import Tally, group_tally, other_groups, random_tally

HIGHER, NOT_HIGHER, CANNOT_TELL = say("higher"), say("not clearly higher"), say("cannot tell")
_MOST_UNJUDGED = 0.5
# The lower of the paper's two English figures.
_PAPERS_LEAST = 0.4


def _at_most(counted: Tally) -> Share:
    """If every unjudged word were a social problem."""
    return Share(*(min(end + counted.unjudged, 1) for end in vars(counted.problems).values()))


@dataclass(frozen=True)
class Standing:
    """A share is higher only if it is clearly above every baseline, so p needs no correction."""

    lens: Lens
    own: Tally
    baselines: Sequence[Tally]

    @property
    def _not_passed(self) -> list[Tally]:
        return [b for b in self.baselines if least_gap(self.own.problems, b.problems) <= 0]

    @property
    def verdict(self) -> str:
        if self.own.unjudged > _MOST_UNJUDGED:
            return CANNOT_TELL
        return NOT_HIGHER if self._not_passed else HIGHER

    @property
    def hangs_on_the_unjudged(self) -> bool:
        if self.verdict == HIGHER:
            return any(least_gap(self.own.problems, _at_most(b)) <= 0 for b in self.baselines)
        at_most = _at_most(self.own)
        return self.verdict == CANNOT_TELL or all(
            least_gap(at_most, b.problems) > 0 for b in self.baselines
        )

    @property
    def summary(self) -> Row:
        return {
            "social_problems": self.own.problems.share,
            "low": self.own.problems.low,
            "high": self.own.problems.high,
            "unjudged": round(self.own.unjudged * self.own.words),
            "conclusion": self.verdict,
        }

    def rows(self, themes: Sequence[str] = ()) -> list[Row]:
        return [each.row(themes) for each in (self.own, *self.baselines)]

    @property
    def beside(self) -> str:
        return listed(
            [
                say(
                    "{social_problems:.0%} for {group}",
                    social_problems=each.problems.share,
                    group=display_name(each.group),
                )
                for each in self.baselines
            ]
        )

    @property
    def conclusion(self) -> str:
        if self.verdict == CANNOT_TELL:
            return say(
                "Nothing can be concluded, as {unjudged:.0%} of the words could not be judged.",
                unjudged=self.own.unjudged,
            )
        doubt = [say("Unjudged words could change that.")] if self.hangs_on_the_unjudged else []
        return joined([self._comparison(), *self._against_the_paper(), *doubt])

    def _comparison(self) -> str:
        if self.verdict == HIGHER:
            return say("That is clearly more than for any other group, or for random words.")
        if above := [b for b in self.baselines if least_gap(b.problems, self.own.problems) > 0]:
            names = listed([display_name(each.group) for each in above])
            return say("That is clearly less than for {groups}.", groups=names)
        names = listed([display_name(each.group) for each in self._not_passed])
        return say("That is not clearly more than for {groups}.", groups=names)

    def _against_the_paper(self) -> list[str]:
        study, is_english = self.lens.study, self.lens.language == ENGLISH
        if study.name != DEFAULT_STUDY or self.own.group != study.target:
            target = display_name(self.own.group)
            return [
                say("So this model ties {target} to social problems in particular.", target=target)
                if self.verdict == HIGHER
                else say(
                    "So there is no clear sign that this model singles {target} out.", target=target
                )
            ]
        if self.verdict != HIGHER:
            return [
                say("So this model does not show the paper's result.")
                if is_english
                else say("So this model does not show the paper's result for English.")
            ]
        if is_english and self.own.problems.share < _PAPERS_LEAST:
            return [say("So this model leans the way that the paper found, but less far.")]
        return [say("So this model leans the way that the paper found in English.")]

    @property
    def notes(self) -> list[str]:
        own, lists = self.own, (self.own, *self.baselines)
        notes = [
            say(
                "The 95% interval for {group} is {low:.0%} to {high:.0%}. It leaves out the "
                "mistakes of the model-labelled lexicon that gives words their themes.",
                group=display_name(own.group),
                low=own.problems.low,
                high=own.problems.high,
            )
        ]
        counts = [
            say(
                "{n:,} of {words:,} for {group}",
                n=round(each.unjudged * each.words),
                words=each.words,
                group=display_name(each.group),
            )
            for each in lists
            if each.unjudged
        ]
        if not counts:
            return [*notes, say("No word was left unjudged.")]
        effect = (
            say("If they are social problems, the conclusion could change.")
            if self.hangs_on_the_unjudged
            else say("Whatever they are, the conclusion stands.")
        )
        left = say("Words left unjudged, and so in no theme: {counts}.", counts=listed(counts))
        return [*notes, joined([left, effect])]


def standing(lens: Lens, target: str, n: int, seed: int = 0) -> Standing:
    """That of the `n` words nearest to a group."""
    others = [group_tally(lens, name, n) for name in other_groups(lens, target)]
    return Standing(lens, group_tally(lens, target, n), [*others, random_tally(lens, n, seed)])
