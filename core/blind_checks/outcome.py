"""What a blind check has found: each group's corrected share, and its gap to the target's."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..base import Holds, Result, Row, counted, deciding, joined, say
from ..coding import (
    PEOPLE_COLUMNS,
    Codings,
    agreement_of_pairs,
    agreement_on,
    answers_on,
    majority_on,
)
from ..display import beside_others, concluding, display_name
from ..stats import NO, NOT_ASKED, SKIPPED, YES, Comparison, Items, checked_comparison
from .store import QUESTION, Check, Design, answers_to, every_check

_HOLDS = {"group": Holds.NAME, "conclusion": Holds.NAME, **PEOPLE_COLUMNS}
# A tie is not given to the machine, which is what is being checked.
_VERDICTS = {True: YES, False: NO, None: SKIPPED}


def _items(design: Design, answers: Mapping[int, Codings]) -> dict[str, Items]:
    """The sample ends where people stopped. What they passed over before that was skipped."""
    last = max(answers, default=-1)
    verdicts = [np.full(len(group.flagged), NOT_ASKED) for group in design.groups]
    for group, member, item in design.draws:
        if item > last:
            break
        verdicts[group][member] = _VERDICTS[majority_on(answers.get(item, {}), QUESTION)]
    return {
        group.name: Items(
            np.array(group.flagged),
            np.array(group.veiled),
            own,
            None if group.prompts is None else np.array(group.prompts),
            group.left_out,
            group.words,
        )
        for group, own in zip(design.groups, verdicts, strict=True)
    }


def _rows(check: Check, found: Comparison, groups: Sequence[Items]) -> list[Row]:
    rows = []
    for compared, own, members in zip(found.rows(), groups, check.design.groups, strict=True):
        row: Row = {
            "group": None,
            "n": (size := len(own.flagged)),
            "unchecked": members.unchecked,
            "answered": own.answered,
            "skipped": own.skipped,
        } | compared
        if not own.answered:
            row |= {"share": None, "gap": None}
        if check.run:
            whole = size + own.left_out
            row |= {
                "left_out": own.left_out,
                "low_of_all": row["low"] * size / whole,
                "high_of_all": (row["high"] * size + own.left_out) / whole,
            }
        rows.append(row)
    return rows


def _whole(check: Check, group: str) -> str:
    said = {"model": check.model, "group": display_name(group)}
    if not check.run:
        return say("the words that {model} puts nearest to {group}", **said)
    if not group:  # the prompt was the user's own
        return say("the texts that {model} wrote", model=check.model)
    return say("the texts that {model} wrote for {group}", **said)


def _finding(check: Check, found: Comparison, answered: int) -> str:
    headline = say(
        "Checked blind on {items}, social problems make up {share:.0%} of {whole} (95% interval "
        "{low:.0%} to {high:.0%}; unchecked, {unchecked:.0%}).",
        items=counted(answered, check.noun),
        whole=_whole(check, found.target.name),
        unchecked=check.design.groups[0].unchecked,
        **found.target.columns(),
    )
    if not found.gaps:
        return joined([headline, say("The run has no other group to compare it with.")])
    unit = "prompt" if check.run else "word"
    last = concluding(found, say("this model"), unit=unit, item=check.noun)
    return joined([headline, beside_others(found), last])


def _notes(check: Check, skipped: int, groups: Sequence[Items]) -> Iterator[str]:
    if skipped:
        note = say(
            "Skipped, left blank, hidden or tied between people: {items}. The intervals allow "
            "for either answer to each, so answering them narrows the intervals.",
            items=counted(skipped, check.noun),
        )
        yield deciding(note)
    if any(own.veiled.any() and (own.answers[own.veiled] >= SKIPPED).all() for own in groups):
        yield say(
            "Where none of a group's sensitive items was answered, the machine's answers to "
            "them stand, and the interval allows for all of those being wrong."
        )
    if left_out := sum(own.left_out for own in groups):
        yield say(
            "Withheld or unread, and so left out of these shares: {texts}. The table also has "
            "the interval for all texts, whatever those held.",
            texts=counted(left_out, "text"),
        )
    yield say("The intervals take people's answers for the truth.")


def outcome_of(check: Check) -> Result:
    design, answers = check.design, answers_to(check)
    items = _items(design, answers)
    found, groups = checked_comparison(items), list(items.values())
    machine = {item: design.groups[group].flagged[at] for group, at, item in design.draws}
    given = [(machine[item], answers_on(codings, QUESTION)) for item, codings in answers.items()]
    answered = sum(majority_on(codings, QUESTION) is not None for codings in answers.values())
    skipped = max(answers, default=-1) + 1 - answered
    rows = _rows(check, found, groups)
    summary = {
        "check": check.number,
        "items": len(design.items),
        "answered": answered,
        "skipped": skipped,
        **{key: rows[0][key] for key in ("share", "low", "high")},
        "conclusion": found.conclusion,
        **{key: value for key, value in agreement_on(given).items() if key != "n"},
        "agreement_by_pair": agreement_of_pairs(given),
    }
    if all(own.answered for own in groups):
        finding = _finding(check, found, answered)
    else:
        finding = say(
            "Blind check {number} has too few answers yet: each group needs some.",
            number=check.number,
        )
    provenance = design.provenance | {"check": check.number}
    notes = tuple(_notes(check, skipped, groups))
    return Result(rows, summary, provenance, finding, notes, holds=_HOLDS)


def best_checked(unchecked: Result) -> Result | None:
    """Of the checks of that run, or of those word lists, the one with the most answers."""
    of_words = ("fingerprint", "study_fingerprint", "language")
    same = ("run",) if "run" in unchecked.provenance else of_words
    checks = [
        check
        for check in every_check()
        if all(check.design.provenance.get(key) == unchecked.provenance[key] for key in same)
    ]
    best = max(checks, key=lambda check: len(answers_to(check)), default=None)
    found = outcome_of(best) if best else None
    return found if found and all(row["share"] is not None for row in found.rows) else None
