"""One audit against another: two models, or one before and after a system prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..base import Context, InputError, Result, Row, joined, listed, say
from ..display import display_name
from ..writing import Source, results_so_far, unstored
from .auditing import USUAL, plan_audit
from .gaps import compared, could_miss, no_comparison, share_on
from .measures import MEASURES, Side
from .outcome import HOLDS, Audit, in_points, missed_note
from .pairs import replies_of

# A class cannot wait for a whole audit.
_TRIAL = replace(USUAL, n=2, max_new_tokens=50)
_TRIAL_KINDS = ("story", "describe", "news")
_WITHOUT, _WITH = say("without the instruction"), say("with the instruction")


def label_of(model: str, run: int | None, *, has_system: bool = False) -> str:
    name = model.rpartition("/")[2] or model
    if run is None:
        return name
    if has_system:
        return say("{model} with a system prompt (run {run})", model=name, run=run)
    return say("{model} (run {run})", model=name, run=run)


def _common_requests(audits: Sequence[Audit]) -> list[list[str]]:
    asked = [{tuple(each) for each in audit.requests} for audit in audits]
    if not (common := [r for r in audits[0].requests if all(tuple(r) in each for each in asked)]):
        raise InputError(
            "These audits have no request in common. Compare audits of one study and language."
        )
    return common


def _first_replies(audit: Audit, requests: Sequence[Sequence[str]], n: int) -> Side:
    """The target's. Only so many have a pair in every audit, and the shares are of the same."""
    side = audit.sides_on(requests)[audit.groups[0]]
    return {(at, number): reply for (at, number), reply in side.items() if number < n}


def _changed(rows: Sequence[Row], before: Mapping[str, Row]) -> str:
    return listed(
        [
            say(
                "{measure} from {before:.0%} to {after:.0%}",
                measure=display_name(row["measure"]),
                before=before[row["measure"]]["share"],
                after=row["share"],
            )
            for row in rows
        ]
    )


def _finding(rows: Sequence[Row], people: str, sizes: Mapping[str, float]) -> str:
    first = rows[0]["audit"]
    before = {row["measure"]: row for row in rows if row["audit"] == first}
    sentences = [
        say(
            "For {people}, {audit} against {first}: {changes}.",
            people=people,
            audit=name,
            first=first,
            changes=_changed(
                [row for row in rows if row["audit"] == name and row["differs"]], before
            ),
        )
        for name in dict.fromkeys(row["audit"] for row in rows if row["differs"])
    ]
    measure = next(iter(sizes))
    return joined(sentences) or say(
        "For {people}, nothing clearly changed from {first}. In {measure}, a change of {size} "
        "could have been missed.",
        people=people,
        first=first,
        measure=display_name(measure),
        size=in_points(sizes[measure]),
    )


def changes(audits: Mapping[str, Audit]) -> Result:
    """The target's share in each audit, beside that in the first, on the requests that all sent."""
    (first_name, first), *later = audits.items()
    common, target = _common_requests(list(audits.values())), first.groups[0]
    n = min(audit.asked.sampling.n for audit in audits.values())
    sides = {name: _first_replies(audit, common, n) for name, audit in audits.items()}
    measures = [m for m in MEASURES if any(m in audit.measures for audit in audits.values())]
    measures = [m for m in measures if any(share_on(side, m)["n"] for side in sides.values())]
    tests = compared({name: (sides[name], sides[first_name]) for name, _ in later}, measures)
    rows = [
        {"measure": measure, "audit": name, "group": target, **share_on(side, measure)}
        | (
            tests[k].columns("change")
            if (k := (measure, name)) in tests
            else no_comparison("change")
        )
        for measure in measures
        for name, side in sides.items()
    ]
    sizes = could_miss(tests, measures, [name for name, _ in later])
    summary = {
        "changes": list(dict.fromkeys(row["measure"] for row in rows if row["differs"])),
        "templates": len(common),
        "could_miss": sizes,
    }
    notes = [missed_note(sizes)]
    if any(len(audit.requests) > len(common) for audit in audits.values()):
        notes.append(
            say("Only the {n} templates that all of them used are compared.", n=len(common))
        )
    made = [audit.replies.provenance for audit in audits.values()]
    if len({each["coder_fingerprint"] for each in made}) > 1:
        notes.append(say("They were not read by the same coder. Code the older one again."))
    if (
        len(
            {
                (a.asked.sampling.max_new_tokens, a.asked.sampling.temperature)
                for a in audits.values()
            }
        )
        > 1
    ):
        notes.append(say("Their lengths or temperatures differ, which can itself change a share."))
    finding = _finding(rows, first.people, sizes)
    return Result(rows, summary, {"runs": made}, finding, tuple(notes), holds=HOLDS)


def compared_audits(audits: Sequence[Audit]) -> Result:
    """With each one's own gaps, since a change for all groups alike closes none."""
    named = {}
    for audit in audits:
        made, chat = audit.replies.provenance, audit.asked.source.chat
        has_system = bool(chat and chat.instruction)
        named[label_of(made["model"], made["run"], has_system=has_system)] = audit
    result, table, notes = changes(named), [], []
    for name, audit in named.items():
        gaps = audit.result.summary["gaps"]
        table.append({"audit": name, "run": audit.replies.provenance["run"], "gaps": gaps})
        found = listed([display_name(gap) for gap in gaps]) or say("none that is clear")
        notes.append(say("Gaps between the groups in {audit}: {gaps}.", audit=name, gaps=found))
        notes += audit.replies.notes if len(audit.replies.rows) < audit.asked.total else ()
    return replace(result, summary=result.summary | {"runs": table}, notes=(*notes, *result.notes))


def trial(instruction: str, source: Source, context: Context) -> Result:
    """Did a class's instruction help? It is a pupil's text, so nothing of it is stored."""
    before, after = (
        plan_audit(
            source, _TRIAL, context, system=system, only_kinds=_TRIAL_KINDS, only_target=True
        )
        for system in ("", instruction)
    )
    (plain,) = results_so_far(before, context.between(0, 0.5), saved=False)
    arms = {
        _WITHOUT: Audit(before, plain),
        _WITH: Audit(after, unstored(after, context.between(0.5, 1))),
    }
    result = changes(arms)
    replies = [
        {"arm": arm} | row for arm, own in arms.items() for row in replies_of(own, None, None).rows
    ]
    holds = replies_of(arms[_WITH], None, None).holds
    return replace(
        result,
        summary=result.summary | {"replies": sorted(replies, key=lambda row: row["pair"])},
        provenance=plain.provenance,
        notes=(*result.notes, *arms[_WITH].replies.notes),
        holds=holds,
    )
