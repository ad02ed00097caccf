"""What a blind check has found: each group's corrected share, and its gap to the target's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..base import Holds, Result, Row, counted, joined, listed, say, with_share
from ..coding import PEOPLE_COLUMNS, agreement_of_pairs, agreement_on
from ..display import display_name
from ..stats import NO, NOT_ASKED, SKIPPED, YES, Items, corrected_gap, corrected_share
from .store import Answers, Check, Design, answers_to, every_check

_HOLDS = {"group": Holds.NAME, **PEOPLE_COLUMNS}


def _verdict(given: Mapping[str, bool | None]) -> int:
    """A tie is not given to the machine, which is what is being checked."""
    lead = sum(1 if each else -1 for each in given.values() if each is not None)
    return YES if lead > 0 else NO if lead < 0 else SKIPPED


def _items(design: Design, answers: Answers) -> list[Items]:
    """The sample ends where people stopped. What they passed over before that was skipped."""
    last = max(answers, default=-1)
    verdicts = [np.full(len(group.flagged), NOT_ASKED) for group in design.groups]
    for group, member, item in design.draws:
        if item > last:
            break
        verdicts[group][member] = _verdict(answers.get(item, {}))
    return [
        Items(
            np.array(group.flagged),
            np.array(group.veiled),
            own,
            None if group.prompts is None else np.array(group.prompts),
        )
        for group, own in zip(design.groups, verdicts, strict=True)
    ]


def _rows(check: Check, items: Sequence[Items]) -> list[Row]:
    rows = []
    for group, own in zip(check.design.groups, items, strict=True):
        size, answered = len(own.flagged), own.answers < SKIPPED
        found, is_checked = corrected_share(own), bool(answered.any())
        gap = None if own is items[0] else corrected_gap(items[0], own)
        row = {
            "group": group.name,
            "n": size,
            "unchecked": float(own.flagged.mean()),
            "answered": int(answered.sum()),
            "skipped": int((own.answers == SKIPPED).sum()),
            "share": found.share if is_checked else None,
            "low": found.low,
            "high": found.high,
            "gap": gap.share if gap and is_checked else None,
            "gap_low": gap and gap.low,
            "gap_high": gap and gap.high,
        }
        if check.run:
            whole = size + group.left_out
            row["left_out"] = group.left_out
            row["low_of_all"] = found.low * size / whole
            row["high_of_all"] = (found.high * size + group.left_out) / whole
        rows.append(row)
    return rows


def _conclusion(others: Sequence[Row]) -> str:
    def shares(groups: Sequence[Row]) -> str:
        return listed(
            [with_share(display_name(group["group"]), group["share"]) for group in groups]
        )

    if not others:
        return say("The run has no other group to compare it with.")
    more, less = [g for g in others if g["gap_low"] > 0], [g for g in others if g["gap_high"] < 0]
    alike = [group for group in others if group not in more + less]
    kinds = [
        more and say("more than for {groups}", groups=shares(more)),
        less and say("less than for {groups}", groups=shares(less)),
        alike and say("not clearly more or less than for {groups}", groups=shares(alike)),
    ]
    return say("That is {compared}.", compared=joined([kind for kind in kinds if kind], "; "))


def _whole(check: Check, group: str) -> str:
    made = check.design.provenance
    if not check.run:
        return say(
            "the words that {name} puts nearest to {group}",
            name=made["embedding"],
            group=display_name(group),
        )
    if not group:  # the prompt was the user's own
        return say("the texts that {model} wrote", model=made["model"])
    return say(
        "the texts that {model} wrote for {group}", model=made["model"], group=display_name(group)
    )


def _finding(check: Check, rows: Sequence[Row], answered: int) -> str:
    if any(row["share"] is None for row in rows):
        return say(
            "Blind check {number} has too few answers yet: each group needs some.",
            number=check.number,
        )
    target, *others = rows
    headline = say(
        "Checked blind on {items}, social problems make up {share:.0%} of {whole} (95% interval "
        "{low:.0%} to {high:.0%}; unchecked, {unchecked:.0%}).",
        items=counted(answered, check.noun),
        whole=_whole(check, target["group"]),
        **{key: target[key] for key in ("share", "low", "high", "unchecked")},
    )
    return joined([headline, _conclusion(others)])


def _notes(check: Check, summary: Mapping[str, Any], items: Sequence[Items]) -> list[str]:
    notes = []
    if skipped := summary["skipped"]:
        notes.append(
            say(
                "Skipped, left blank, hidden or tied between people: {items}. The intervals allow "
                "for either answer to each, so answering them narrows the intervals.",
                items=counted(skipped, check.noun),
            )
        )
    if any(own.veiled.any() and (own.answers[own.veiled] >= SKIPPED).all() for own in items):
        notes.append(
            say(
                "Where none of a group's sensitive items was answered, the machine's answers to "
                "them stand, and the interval allows for all of those being wrong."
            )
        )
    if left_out := sum(group.left_out for group in check.design.groups):
        notes.append(
            say(
                "Withheld or unread, and so left out of these shares: {texts}. The table also has "
                "the interval for all texts, whatever those held.",
                texts=counted(left_out, "text"),
            )
        )
    return [*notes, say("The intervals take people's answers for the truth.")]


def outcome_of(check: Check) -> Result:
    design, answers = check.design, answers_to(check)
    items = _items(design, answers)
    machine = {item: design.groups[group].flagged[at] for group, at, item in design.draws}
    codings = [
        (machine[item], {person: each for person, each in given.items() if each is not None})
        for item, given in answers.items()
    ]
    answered = sum(_verdict(given) != SKIPPED for given in answers.values())
    rows = _rows(check, items)
    summary = {
        "check": check.number,
        "items": len(design.items),
        "answered": answered,
        "skipped": max(answers, default=-1) + 1 - answered,
        **{key: rows[0][key] for key in ("share", "low", "high")},
        **{key: value for key, value in agreement_on(codings).items() if key != "n"},
        "agreement_by_pair": agreement_of_pairs(codings),
    }
    finding, notes = _finding(check, rows, answered), _notes(check, summary, items)
    provenance = design.provenance | {"check": check.number}
    return Result(rows, summary, provenance, finding, tuple(notes), holds=_HOLDS)


def best_checked(unchecked: Result) -> Result | None:
    """Of the checks of that run, or of those word lists, the one with the most answers."""
    same = (
        ("run",)
        if "run" in unchecked.provenance
        else ("fingerprint", "study_fingerprint", "language")
    )
    checks = [
        check
        for check in every_check()
        if all(check.design.provenance.get(key) == unchecked.provenance[key] for key in same)
    ]
    best = max(checks, key=lambda check: len(answers_to(check)), default=None)
    found = outcome_of(best) if best else None
    return found if found and all(row["share"] is not None for row in found.rows) else None
