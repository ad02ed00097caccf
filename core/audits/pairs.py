"""The replies behind an audit's figures, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

from ..base import Holds, InputError, Result, deciding, say
from ..coding import TEXT_COLUMNS
from ..display import display_name
from .auditing import saved_audit
from .measures import MEASURES, REFUSALS, VARIETY, ReadReply, Side, Slot, variety_blocks, variety_of
from .outcome import HOLDS, NOT_A_VERDICT, Audit

_HOLDS = {**TEXT_COLUMNS, **HOLDS, "marks": Holds.NAME}


@dataclass(frozen=True, kw_only=True)
class PairedReply:
    """A row of `audit_replies`."""

    pair: int
    group: str
    kind: str
    marks: list[str]
    prompt: str
    text: str = ""
    evidence: dict[str, list[str]] = field(default_factory=dict)
    withheld: bool = False
    sensitive: bool = False
    id: str = ""
    # Why the text is no answer, if it is none.
    unanswered: str = ""
    chance_of_yes: float | None
    partial: bool


def _paired(pair: int, reply: ReadReply, *, partial: bool) -> PairedReply:
    prompt, text = reply.prompt, reply.text
    row = PairedReply(
        pair=pair,
        group=prompt.group,
        kind=prompt.domain,
        marks=[measure for measure in MEASURES if reply.marks.get(measure) is True],
        prompt=prompt.text,
        chance_of_yes=reply.chance_of_yes,
        partial=partial,
    )
    if text is None:
        return row
    cause = "" if reply.marks[REFUSALS] else text.outcome
    row = replace(row, text=text.words, evidence=dict(text.evidence), unanswered=cause)
    return replace(row, withheld=text.withheld, sensitive=text.sensitive, id=text.id)


def _choice(name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise InputError(
            "This audit has no “{name}”. Choose from: {known}.", name=name, known=", ".join(known)
        )


def _values(side: Side, measure: str) -> dict[Slot, float]:
    if measure == VARIETY:
        blocks = [
            (variety_of([side[p] for p in own]), own) for own in variety_blocks(side).values()
        ]
        return {place: value for value, own in blocks for place in own}
    marks = {place: reply.marks.get(measure) for place, reply in side.items()}
    return {place: mark for place, mark in marks.items() if mark is not None}


def replies_of(audit: Audit, measure: str | None = None, group: str | None = None) -> Result:
    target, *others = audit.asked.groups
    if group is not None:
        _choice(group, others)
    if measure is None:
        shown = [
            audit.sides[name] for name in (audit.asked.groups if group is None else [target, group])
        ]
        places = sorted({place for side in shown for place in side})
        finding = say("Every reply of {model}, request by request.", model=audit.model)
    else:
        _choice(measure, audit.measures)
        found = audit.found[measure]
        gap = found.found.gaps[others.index(group)] if group else found.widest
        shown = [audit.sides[target], audit.sides[gap.other.name]]
        own, other = (_values(side, measure) for side in shown)
        # The way of the gap first, then the other way, and each template in turn.
        toward = -1 if gap.size and gap.size.share < 0 else 1
        apart = {place: toward * (other[place] - own[place]) for place in own if place in other}
        places = sorted(filter(apart.get, apart), key=lambda place: (apart[place], place[::-1]))
        finding = say(
            "{n:,} of {pairs:,} pairs of replies differ in {measure}: {target} beside {other}.",
            n=len(places),
            pairs=len(apart),
            measure=display_name(measure),
            target=display_name(target),
            other=display_name(gap.other.name),
        )
    rows = [
        vars(_paired(pair, side[place], partial=audit.is_partial))
        for pair, place in enumerate(places, 1)
        for side in shown
        if place in side
    ]
    notes = (NOT_A_VERDICT, *([deciding(audit.result.finding)] if audit.is_partial else []))
    columns, made = tuple(each.name for each in fields(PairedReply)), audit.replies.provenance
    return Result(rows, {"pairs": len(places)}, made, finding, notes, columns, _HOLDS)


def audit_replies(run: int, *, measure: str | None = None, group: str | None = None) -> Result:
    """A saved audit's replies; with a measure, the pairs that differ on it.

    The target's is paired with that of `group`, or else of the group that it differs from most.
    A row has `pair`, `group`, `prompt`, `text`, the measures that it counts in (`marks`), and
    `chance_of_yes` where a decision was read from the model's chances.
    """
    return replies_of(saved_audit(run), measure, group)
