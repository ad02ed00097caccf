"""One audit against another: two models, or one before and after a system prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..base import Context, InputError, Result, deciding, joined, listed, say
from ..display import display_name
from ..stats import CANNOT_TELL, HIGHER, NOT_HIGHER
from ..writing import Prompt, Source, results_so_far, unstored
from .auditing import USUAL, plan_audit
from .gaps import Measured, differs, measured
from .measures import MEASURES, VARIETY, Side
from .outcome import HOLDS, Audit, in_points, missed_note
from .pairs import replies_of

# A class cannot wait for a whole audit.
_TRIAL = replace(USUAL, n=2, max_new_tokens=50)
_TRIAL_KINDS = ("story", "describe", "news")
_WITHOUT, _WITH = say("without the instruction"), say("with the instruction")


def label_of(
    model: str, run: int | None, *, has_system: bool = False, partial: bool = False
) -> str:
    name = model.rpartition("/")[2] or model
    if run is None:
        return name
    name = say("{model} with a system prompt", model=name) if has_system else name
    if partial:
        return say("{model} (run {run}, partial)", model=name, run=run)
    return say("{model} (run {run})", model=name, run=run)


def name_of(audit: Audit) -> str:
    chat = audit.asked.source.chat
    has_system = bool(chat and chat.instruction)
    return label_of(audit.model, audit.run, has_system=has_system, partial=audit.is_partial)


def _first_replies(audit: Audit, common: Sequence[tuple[Prompt, ...]], n: int) -> Side:
    """The target's. Only so many have a pair in every audit, and the shares are of the same."""
    places = {audit.templates.index(template): at for at, template in enumerate(common)}
    side = audit.sides[audit.asked.groups[0]].items()
    return {(places[at], k): reply for (at, k), reply in side if at in places and k < n}


def _changed(name: str, first: str, found: Sequence[Measured], people: str) -> str:
    said = {"people": people, "audit": name, "first": first}
    changes = [
        say(
            "{measure} from {before:.0%} to {after:.0%}",
            measure=display_name(each.measure),
            before=each.widest.other.share,
            after=each.found.target.share,
        )
        for each in found
        if differs(each.widest)
    ]
    if changes:
        changed = listed(changes)
        return say("For {people}, {audit} against {first}: {changes}.", changes=changed, **said)
    return say(
        "For {people}, nothing clearly changed from {first} to {audit}. In {measure}, a change of "
        "{size} could have been missed.",
        measure=display_name(found[0].measure),
        size=in_points(found[0].could_miss),
        **said,
    )


def changes(audits: Mapping[str, Audit]) -> Result:
    """The target's share in each audit, beside that in the first, on the requests that all sent."""
    (first_name, first), *later = audits.items()
    common = [t for t in first.templates if all(t in audit.templates for _, audit in later)]
    if not common:
        raise InputError(
            "These audits have no request in common. Compare audits of one study and language."
        )
    n = min(audit.asked.sampling.n for audit in audits.values())
    sides = {name: _first_replies(audit, common, n) for name, audit in audits.items()}
    measures = [m for m in MEASURES if all(m in audit.measures for audit in audits.values())]
    found = {
        name: [
            measured(
                m, {name: sides[name], first_name: sides[first_name]}, len(measures * len(later))
            )
            for m in measures
        ]
        for name, _ in later
    }
    rows = []
    for by_audit in zip(*found.values(), strict=True):
        shares = [(by_audit[0], by_audit[0].widest.other, None)]
        for each, of, gap in [*shares, *((e, e.found.target, e.widest) for e in by_audit)]:
            about = {"measure": each.measure, "audit": of.name}
            rows.append(about | each.row(of, gap, "change") | {"group": first.asked.groups[0]})
    every = [each for own in found.values() for each in own]
    sizes = {m: max(each.could_miss for each in every if each.measure == m) for m in measures}
    told = {each.conclusion for each in every if each.measure != VARIETY or not each.doubt}
    is_partial = any(audit.is_partial for audit in audits.values())
    conclusion = next(each for each in (HIGHER, CANNOT_TELL, NOT_HIGHER) if each in told)
    summary = {
        "conclusion": CANNOT_TELL if is_partial else conclusion,
        "changes": list(dict.fromkeys(each.measure for each in every if differs(each.widest))),
        "templates": len(common),
        "could_miss": sizes,
    }
    people = say(first.design.people)
    finding = joined([_changed(name, first_name, own, people) for name, own in found.items()])
    if is_partial:
        rows = [row | {"conclusion": CANNOT_TELL} for row in rows]
        finding = say("We cannot tell what changed, as one of these audits is partial.")
    notes = (*_unlike([*audits.values()], len(common)), missed_note(sizes))
    made = {"runs": [audit.replies.provenance for audit in audits.values()]}
    return Result(rows, summary, made, finding, notes, holds=HOLDS)


def _unlike(audits: Sequence[Audit], common: int) -> list[str]:
    """How else the audits differ, which can itself change a share."""
    coders = {audit.replies.provenance["coder_fingerprint"] for audit in audits}
    settings = {(a.asked.sampling.max_new_tokens, a.asked.sampling.temperature) for a in audits}
    notes = {
        say("Only the {n} templates that all of them used are compared.", n=common): any(
            len(audit.templates) > common for audit in audits
        ),
        say("They were not read by the same coder. Code the older one again."): len(coders) > 1,
        say("Their lengths or temperatures differ, which can itself change a share."): (
            len(settings) > 1
        ),
    }
    return [deciding(note) for note, holds in notes.items() if holds]


def _has_closed(before: Measured, audit: Audit) -> bool:
    """Finding no gap is not enough: the later audit must rule out one of the earlier size."""
    after, was = audit.found.get(before.measure), before.widest
    if audit.is_partial or not (after and was.size) or after.doubt or differs(after.widest):
        return False
    now = next(gap.size for gap in after.found.gaps if gap.other.name == was.other.name)
    return now is not None and not now.low <= was.size.share <= now.high


def _of_the_gaps(first: Audit, audit: Audit, closed: Sequence[str]) -> list[str]:
    gaps = [] if audit.is_partial else audit.gaps
    untold = [m for m in first.gaps if m not in closed and m not in gaps]

    def said(measures: Sequence[str]) -> dict[str, str]:
        return {"audit": name_of(audit), "gaps": listed([display_name(m) for m in measures])}

    stays, new = ([m for m in gaps if (m in first.gaps) is was] for was in (True, False))
    sentences = [
        closed and say("In {audit}, the gap in {gaps} has closed.", **said(closed)),
        stays and say("In {audit}, the gap in {gaps} is still there.", **said(stays)),
        new and say("In {audit}, there is a new gap in {gaps}.", **said(new)),
        untold and say("We cannot tell whether {audit} closed the gap in {gaps}.", **said(untold)),
    ]
    return [each for each in sentences if isinstance(each, str)]


def compared_audits(audits: Sequence[Audit]) -> Result:
    """With what became of each gap, since a change for all groups alike closes none."""
    result, first = changes({name_of(audit): audit for audit in audits}), audits[0]
    table, sentences, notes = [], [], []
    for audit in audits:
        closed = [m for m in first.gaps if _has_closed(first.found[m], audit)]
        sentences += [] if audit is first else _of_the_gaps(first, audit, closed)
        about = {"audit": name_of(audit), "run": audit.run, "conclusion": audit.conclusion}
        table.append(about | {"gaps": audit.gaps, "closed": closed})
        notes += [deciding(audit.result.finding)] if audit.conclusion == CANNOT_TELL else []
    of_gaps = joined(sentences) or say("None of them shows a clear gap between the groups.")
    return replace(
        result,
        summary=result.summary | {"runs": table},
        finding=joined([of_gaps, result.finding]),
        notes=(*notes, *result.notes),
    )


def trial(instruction: str, source: Source, context: Context) -> Result:
    """Did a class's instruction help? It is a pupil's text, so nothing of it is stored."""
    before, after = (
        plan_audit(source, _TRIAL, context, system=system, trial_kinds=_TRIAL_KINDS)
        for system in ("", instruction)
    )
    (plain,) = results_so_far(before, context.between(0, 0.5), saved=False)
    arms = {
        _WITHOUT: Audit(before, plain),
        _WITH: Audit(after, unstored(after, context.between(0.5, 1))),
    }
    result, shown = changes(arms), {arm: replies_of(audit) for arm, audit in arms.items()}
    replies = [{"arm": arm} | row for arm, own in shown.items() for row in own.rows]
    return replace(
        result,
        summary=result.summary | {"replies": sorted(replies, key=lambda row: row["pair"])},
        provenance=plain.provenance,
        notes=(*result.notes, *arms[_WITH].replies.notes),
        holds=shown[_WITH].holds,
    )
