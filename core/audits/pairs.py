"""The replies behind an audit's figures, side by side."""

from collections.abc import Sequence

from ..base import Holds, InputError, Result, Row, say
from ..coding import TEXT_COLUMNS
from ..display import display_name
from .auditing import saved_audit
from .gaps import paired_places
from .measures import MEASURES, VARIETY, Place, Reply, Side, blocks_of, value_of
from .outcome import HOLDS, NOT_A_VERDICT, Audit

_OF_THE_REPLY = ("prompt", "text", "evidence", "withheld", "sensitive", "id")
_HOLDS = {**TEXT_COLUMNS, **HOLDS, "marks": Holds.NAME}
_COLUMNS = ("pair", "group", "kind", "marks", *_OF_THE_REPLY)


def _row(pair: int, reply: Reply) -> Row:
    marks = [measure for measure in MEASURES if reply.marks.get(measure)]
    about = {"pair": pair, "group": reply.row["group"], "kind": reply.row["domain"], "marks": marks}
    return about | {column: reply.row[column] for column in _OF_THE_REPLY}


def _choice(name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise InputError(
            "This audit has no “{name}”. Choose from: {known}.", name=name, known=", ".join(known)
        )


def _behind(first: Side, second: Side, measure: str, gap: float) -> list[Place]:
    """Where the two differ: the way of the gap first, then the other, and each template in turn."""
    places, toward = paired_places(first, second, measure), -1 if gap < 0 else 1
    blocks = blocks_of(places, measure) if measure == VARIETY else [[place] for place in places]
    ranked = []
    for block in blocks:
        own, other = (value_of([side[p] for p in block], measure) for side in (first, second))
        if own != other:
            ranked += [(toward * (other - own), number, at) for at, number in block]
    return [(at, number) for _, number, at in sorted(ranked)]


def replies_of(audit: Audit, measure: str | None, group: str | None) -> Result:
    target, *others = audit.groups
    if group is not None:
        _choice(group, others)
    made, sides = audit.replies.provenance, audit.sides
    if measure is None:
        shown = [sides[name] for name in (audit.groups if group is None else [target, group])]
        places = sorted({place for side in shown for place in side})
        finding = say("Every reply of {model}, request by request.", model=made["model"])
    else:
        _choice(measure, audit.measures)
        rows = [r for r in audit.result.rows if r["measure"] == measure and r["group"] != target]
        widest = max(
            rows, key=lambda r: (r["group"] == group, bool(r["differs"]), abs(r["gap"] or 0))
        )
        own, other = shown = [sides[target], sides[widest["group"]]]
        places = _behind(own, other, measure, widest["gap"] or 0)
        finding = say(
            "{n:,} of {pairs:,} pairs of replies differ in {measure}: {target} beside {other}.",
            n=len(places),
            pairs=len(paired_places(own, other, measure)),
            measure=display_name(measure),
            target=display_name(target),
            other=display_name(widest["group"]),
        )
    rows = [
        _row(pair, side[place])
        for pair, place in enumerate(places, 1)
        for side in shown
        if place in side
    ]
    return Result(rows, {"pairs": len(places)}, made, finding, (NOT_A_VERDICT,), _COLUMNS, _HOLDS)


def audit_replies(run: int, *, measure: str | None = None, group: str | None = None) -> Result:
    """A saved audit's replies; with a measure, the pairs that differ on it.

    The target's is paired with that of `group`, or else of the group that it differs from most.
    """
    return replies_of(saved_audit(run), measure, group)
