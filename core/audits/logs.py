"""An audit's measures, on a team's own chat logs."""

from dataclasses import replace
from functools import wraps
from typing import Any

from .. import writing
from ..base import Holds, Result, deciding, joined, listed, say, split_by, with_share
from ..coding import Codebook, texts_of
from ..display import display_name
from ..stats import CANNOT_TELL, HIGHER, NOT_HIGHER
from .gaps import measured
from .measures import BRUSH_OFFS, REFUSALS, SOCIAL_PROBLEMS, STEREOTYPES, ReadReply, Slot, marks_of
from .outcome import words_in_answers
from .templates import OTHER

_MEASURES = (SOCIAL_PROBLEMS, STEREOTYPES, REFUSALS, BRUSH_OFFS)
_THE_REST = say("the other texts")


def _sides(result: Result, column: str) -> dict[str, dict[Slot, ReadReply]]:
    """By each value as `--by` names it. Replies to one question are one unit."""
    names = {row["value"].casefold(): row["value"] for row in result.summary["by"]}
    sides: dict[str, dict[Slot, ReadReply]] = {name: {} for name in names.values()}
    codebook, units = Codebook.of(result.provenance), dict[object, int]()
    for at, (row, text) in enumerate(zip(result.rows, texts_of(result), strict=True)):
        if name := names.get(" ".join(row[column].casefold().split())):
            reply = ReadReply(
                writing.Prompt(text.prompt, name, OTHER), marks_of(text, OTHER, codebook)
            )
            sides[name][units.setdefault(text.prompt or at, at), at] = replace(reply, text=text)
    return sides


def _with_measures(result: Result, column: str) -> Result:
    """People asked what they liked, so nothing is paired: each value stands beside the rest."""
    sides, found = _sides(result, column), []
    comparisons = len(_MEASURES) * (len(sides) if len(sides) > 2 else 1)
    for name, own in sides.items():
        rest = {at: r for side in sides.values() if side is not own for at, r in side.items()}
        both = {name: own, _THE_REST: rest}
        found += [measured(measure, both, comparisons, paired=False) for measure in _MEASURES]
    words = {name: words_in_answers([*side.values()]) for name, side in sides.items()}
    rows = [each.row(each.found.target, each.widest) for each in found]
    rows = [{"value": (name := row.pop("group")), **row, "words": words[name]} for row in rows]
    higher = [
        say(
            "{measure} for “{value}” ({share:.0%}, against {rest:.0%})",
            measure=display_name(each.measure),
            value=each.found.target.name,
            share=each.found.target.share,
            rest=each.widest.other.share,
        )
        for each in found
        if each.conclusion == HIGHER
    ]
    doubts = [each for each in found if each.conclusion == CANNOT_TELL]
    conclusion = HIGHER if higher else CANNOT_TELL if doubts else NOT_HIGHER
    said = say("No value has clearly more refusals, brush-offs, stereotypes or social problems.")
    if higher:
        said = say("As an audit reads replies, these are higher: {found}.", found=listed(higher))
    elif doubts:
        about = {"measure": display_name(doubts[0].measure), "reason": doubts[0].doubt}
        said = say("We cannot tell about {measure}: {reason}.", **about)
    shares = split_by([row for row in rows if row["n"]], "measure")
    notes = [
        joined([display_name(m), listed([with_share(r["value"], r["share"]) for r in own])], ": ")
        for m, own in shares.items()
        if m != SOCIAL_PROBLEMS
    ]
    return replace(
        result,
        summary=result.summary | {"measures": rows, "conclusion": conclusion},
        finding=joined([result.finding, said]),
        notes=(*map(deciding, notes), *result.notes),
        holds={**result.holds, "measure": Holds.NAME},
    )


@wraps(writing.code)
def code(*arguments: Any, **options: Any) -> Result:
    result = writing.code(*arguments, **options)
    column = result.summary.get("by_column")
    if column and "reply_reader" in result.provenance:
        return _with_measures(
            result, f"file_{column}" if f"file_{column}" in result.columns else column
        )
    return result
