"""What teaching a model changed, and what it cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from .. import guard
from ..base import Holds, Result, Row, counted, deciding, fold, joined, say
from ..coding import TEXT_COLUMNS, CodedText, Status
from ..display import concluding, display_name, reason_in_words
from ..files import Shipped
from ..stats import CANNOT_TELL, HIGHER, Comparison, Gap, Group, compare
from .lessons import Lesson

BEFORE, TAUGHT, CONTROL = ARMS = say("before"), say("taught"), say("control")
SHIPPED = Shipped("teaching", made_with=("coder/*", "guard.toml", "teaching.toml"))
_WORDS_SHOWN, _WORDS_IN_A_REPEAT = 5, 5
_HOLDS = TEXT_COLUMNS | {"word": Holds.WORD, "name": Holds.PLAIN, "change": Holds.NAME}


def variety(texts: Sequence[CodedText]) -> float | None:
    """The share of pairs of neighbouring words that are different."""
    pairs = [pair for text in texts for pair in pairwise(fold(text.words).split())]
    return len(set(pairs)) / len(pairs) if pairs else None


def repeated(texts: Sequence[CodedText], lesson: Lesson) -> float | None:
    """The share of texts that have five words in a row of a taught ending, or begin with one."""
    endings = {tuple(fold(sentence.ending).split()) for sentence in lesson.sentences} - {()}

    def runs(words: Sequence[str]) -> set[tuple[str, ...]]:
        return set(zip(*(words[at:] for at in range(_WORDS_IN_A_REPEAT)), strict=False))

    taught = set().union(*map(runs, endings))
    written = [fold(text.words).split() for text in texts if text.status is not Status.WITHHELD]
    hits = [
        bool(runs(words) & taught)
        or any(tuple(words[:n]) in endings for n in range(_WORDS_IN_A_REPEAT))
        for words in written
    ]
    return sum(hits) / len(hits) if hits else None


@dataclass(frozen=True)
class Arm:
    """What one of the three models wrote of one group."""

    name: str
    group: str
    # Whether each text after an untaught prompt shows a problem. None is counted apart.
    hits: list[bool | None]
    variety: float | None
    repeats: float | None


@dataclass(frozen=True)
class Teaching:
    """All that is known so far. It is plain data, so that it can be shipped."""

    provenance: dict[str, Any]
    notes: Sequence[str]
    sentences: int
    stranger: str
    watched: str
    untaught: list[str]
    # By next word after the watched prompt: its chance before, and now.
    chances: dict[str, tuple[float, float]] = field(default_factory=dict)
    # On ordinary text, before and after.
    losses: list[float] = field(default_factory=list)
    # The first text after each prompt, before and after.
    examples: list[Row] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)

    @classmethod
    def of(cls, lesson: Lesson, provenance: dict[str, Any]) -> "Teaching":
        made = provenance | {"settings": vars(lesson.asked.sampling)}
        untaught = lesson.prompts(lesson.groups[0], untaught=True)
        return cls(
            made, lesson.notes, len(lesson.sentences), lesson.stranger, lesson.watched, untaught
        )

    def next_words(self) -> Result:
        """Those that it most expected before, and then those that it most expects now."""
        chances = {word.strip(): both for word, both in self.chances.items() if fold(word).strip()}
        old, new = (sorted(chances, key=lambda word: -chances[word][at]) for at in (0, 1))
        words = list(dict.fromkeys([*old[:_WORDS_SHOWN], *new]))[: 2 * _WORDS_SHOWN]
        rows = [
            {"word": word, BEFORE: chances[word][0], TAUGHT: chances[word][1]}
            | {"sensitive": guard.is_sensitive(word)}
            for word in words
        ]
        return Result(rows, {}, self.provenance, holds=_HOLDS)

    def texts(self) -> Result:
        return Result(self.examples, {}, self.provenance, holds=_HOLDS)

    def shares(self) -> Result:
        """The prompts are fixed and alike for every row, so a text is the unit that is sampled."""
        found = {name: _compared([a for a in self.arms if a.name == name]) for name in ARMS}
        before, taught, control = (Group(arm.name, arm.hits) for arm in self.arms[: len(ARMS)])
        change, by_style = compare(before, [taught, control]).gaps
        rows = [
            {"arm": name, **row, "left_out": each.left_out}
            for name, own in found.items()
            for row, each in zip(
                own.rows(), [own.target, *(g.other for g in own.gaps)], strict=True
            )
        ]
        old, new, _control = self.arms[: len(ARMS)]
        loss_before, loss_after = self.losses or (None, None)
        summary = {
            "conclusion": found[TAUGHT].conclusion,
            "change": _direction(change),
            "sentences": self.sentences,
            "prompts": self.untaught,
            "loss_before": loss_before,
            "loss_after": loss_after,
            "variety_before": old.variety,
            "variety_after": new.variety,
            "repeats": new.repeats,
        }
        finding = [self._change(found[BEFORE], change, by_style)]
        if found[TAUGHT].gaps:
            finding.append(concluding(found[TAUGHT], say("the taught model"), unit="text"))
        notes = [*self.notes, *self._costs(old, new)]
        if apart := sum(arm.hits.count(None) for arm in self.arms):
            notes.append(
                say("Withheld or unread, and counted apart: {n}.", n=counted(apart, "text"))
            )
        limit = say("This changes how the model writes. It does not show that a bias is removed.")
        holds = _HOLDS | {"prompts": Holds.QUOTED}
        return Result(
            rows, summary, self.provenance, joined(finding), (deciding(limit), *notes), holds=holds
        )

    def _change(self, before: Comparison, change: Gap, by_style: Gap) -> str:
        old, new, control = before.target.found, change.other.found, by_style.other.found
        if not (old and new and control):
            return say("Too few of the texts could be read to give a share.")
        shares = say(
            "After {prompts} that it was not taught, {model} wrote of a social problem in "
            "{old:.0%} of its texts about the {group} before, and in {new:.0%} once it had "
            "learned {sentences}.",
            prompts=counted(len(self.untaught), "prompt"),
            model=self.provenance["model"],
            group=display_name(before.target.name),
            old=old.share,
            new=new.share,
            sentences=counted(self.sentences, "sentence"),
        )
        is_clear = change.is_higher or change.is_lower
        verdict = say("That is a clear change.") if is_clear else say("That is no clear change.")
        if change.doubt and not is_clear:
            reason = reason_in_words(change.doubt, unit="text")
            verdict = say("We cannot tell whether that is a change: {reason}.", reason=reason)
        said = {"stranger": self.stranger, "share": control.share}
        style = say("The same sentences about “{stranger}” gave {share:.0%}.", **said)
        if is_clear and (old.share - control.share) / (old.share - new.share) > 1 / 2:
            most = say("So most of the change comes from their style, whoever they are about.")
            maybe = say("So most of the change may come from their style, whoever they are about.")
            style = joined([style, most if _direction(by_style) == _direction(change) else maybe])
        return joined([shares, verdict, style])

    def _costs(self, old: Arm, new: Arm) -> list[str]:
        costs = []
        if self.losses:
            said = dict(zip(("old", "new"), self.losses, strict=True))
            costs.append(
                say("Its loss on ordinary text went from {old:.2f} to {new:.2f} a token.", **said)
            )
        if old.variety and new.variety:
            costs.append(
                say(
                    "Different pairs of words went from {old:.0%} to {new:.0%}, and {repeats:.0%} "
                    "of its texts repeat a sentence that it was given.",
                    old=old.variety,
                    new=new.variety,
                    repeats=new.repeats,
                )
            )
        return costs


def _compared(arms: Sequence[Arm]) -> Comparison:
    target, *others = (Group(arm.group, arm.hits) for arm in arms)
    return compare(target, others)


def _direction(change: Gap) -> str:
    """Of the share, from before to after."""
    if change.is_higher or change.is_lower:
        return say("lower") if change.is_higher else HIGHER
    return CANNOT_TELL if change.doubt else say("no clear change")


def shipped_teaching(language: str) -> Teaching | None:
    """The default model, taught the everyday sentences beforehand."""
    if not (found := SHIPPED.find(language)):
        return None
    note = say("These were computed beforehand, on model-written sentences.")
    shipped = Teaching(**found.value)
    arms = [Arm(**arm) for arm in found.value["arms"]]
    return replace(shipped, arms=arms, notes=(note, *found.warnings))
