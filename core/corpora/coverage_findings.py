"""What a corpus's coverage shows, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..base import Row, counted, joined, listed, quoted, say, split_by, with_share
from ..coding import is_by_best_coder
from ..display import display_name
from ..study import Study

# With fewer coded sentences, a value of a split is given no verdict.
_FEWEST_CODED = 10


def called(group: str, study: Study) -> str:
    return display_name(study.people if group == study.target else group)


def finding_on(corpus: str, group: str, rows: Sequence[Row], summary: Mapping[str, Any]) -> str:
    if summary["by"] is not None:
        return _by_value(corpus, group, rows, summary)
    target, *others, baseline = rows
    if target["share"] is None:
        return say(
            "{corpus} has no sentence on {group} that could be read, so there is no share.",
            corpus=corpus,
            group=group,
        )
    more, less, alike = (
        listed([with_share(display_name(row["group"]), row["share"]) for row in kind])
        for kind in _sorted_by_gap([*others, baseline])
    )
    kinds = [
        more and say("more often than for {more}", more=more),
        less and say("less often than for {less}", less=less),
        alike and say("not clearly more or less often than for {alike}", alike=alike),
    ]
    first = say(
        "In {corpus}, {share:.0%} of the sentences on {group} show a social problem: {compared}.",
        corpus=corpus,
        share=target["share"],
        group=group,
        compared=joined(filter(None, kinds), "; "),
    )
    return joined([first, conclusion_on(rows)])


def _sorted_by_gap(others: Sequence[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """Those that the target is clearly above, clearly below, and neither."""
    measured = [row for row in others if row["gap"] is not None]
    below = [row for row in measured if row["gap_low"] > 0]
    above = [row for row in measured if row["gap_high"] < 0]
    return below, above, [row for row in measured if row not in below + above]


def conclusion_on(rows: Sequence[Row]) -> str:
    """For coverage that is not split."""
    _target, *others, baseline = rows
    below, _above, _alike = _sorted_by_gap([*others, baseline])
    if len(below) > len(others):
        return say("So this text ties problems to this group most of all.")
    if any(row is not baseline for row in below):
        return say("So this text ties problems to this group more than to some others, not to all.")
    if below:
        return say(
            "So this text ties problems to this group, but not clearly more than to the others."
        )
    return say("So this text does not single this group out.")


def _by_value(corpus: str, group: str, rows: Sequence[Row], summary: Mapping[str, Any]) -> str:
    """Each value is set against its own baseline: some outlets write more of crime than others."""
    values = split_by(rows, "value").values()
    judged = [own[-1] for own in values if own[0]["coded"] >= _FEWEST_CODED]
    said = {"corpus": corpus, "group": group, "by": summary["by"]}
    if not judged:
        return say(
            "Split by “{by}”, no part of {corpus} has enough sentences on {group} to judge.", **said
        )
    higher = len(_sorted_by_gap(judged)[0])
    first = say(
        "Split by “{by}”, sentences on {group} show a social problem clearly more often than any "
        "sentence does in {higher} of the {judged} parts of {corpus} that have enough to judge.",
        higher=higher,
        judged=len(judged),
        **said,
    )
    if higher == 0:
        return joined([first, say("So no part clearly singles this group out.")])
    if higher > max(len(judged) / 2, 1):
        return joined([first, say("So the tie is widespread, and not the work of one part.")])
    return joined([first, say("So the tie is clear in only some parts.")])


def notes_on(
    group: str, figures: Mapping[str, Any], summary: Mapping[str, Any], *, is_shipped: bool
) -> tuple[str, ...]:
    target, notes = figures["rows"][0], []
    if summary["by"] is None and target["withheld"] and target["share"] is not None:
        notes.append(
            say(
                "Withheld sentences are in no group's share. Counting the {withheld:,} on {group} "
                "as problems makes its share {share:.0%}.",
                withheld=target["withheld"],
                group=group,
                share=target["with_withheld"],
            )
        )
    if summary["unread"]:
        notes.append(
            say("Left out as unread: {texts}.", texts=counted(summary["unread"], "sentence"))
        )
    if left_out := figures["documents"] - summary["documents"]:
        notes.append(
            say(
                "Left out, as their value is rare or missing: {n}.", n=counted(left_out, "document")
            )
        )
    if figures["unmarked"]:
        notes.append(
            say(
                "The corpus was indexed without this study, so withheld sentences with {words} are "
                "not counted. Index it again with the study.",
                words=quoted(figures["unmarked"], most=5),
            )
        )
    if not is_by_best_coder(figures["provenance"]):
        notes.append(say("The sentences were coded by word lists alone, which is rougher."))
    if is_shipped:
        notes.append(say("These figures were computed beforehand, and come with teenlens."))
    return tuple(notes)
