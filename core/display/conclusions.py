"""A comparison in words: the same for a run, an audit, a corpus, a class and a list of words."""

from collections.abc import Callable, Sequence

from ..base import counted, joined, listed, say, with_share
from ..stats import FEWEST_UNITS, HIGHER, Cause, Comparison, Doubt, Gap
from .names import display_name

Naming = Callable[[str], str]


def _with_shares(gaps: Sequence[Gap]) -> str:
    others = [(gap.other.name, gap.other.found.share) for gap in gaps if gap.other.found]
    return listed([with_share(display_name(name), share) for name, share in others])


def beside_others(comparison: Comparison) -> str:
    """The sentence that follows the target's share. Empty if no other group has one."""
    gaps = comparison.gaps
    more = _with_shares([gap for gap in gaps if gap.is_higher])
    less = _with_shares([gap for gap in gaps if gap.is_lower])
    alike = _with_shares([g for g in gaps if g.is_higher is False and not g.is_lower])
    untold = _with_shares([gap for gap in gaps if gap.is_higher is None])
    kinds = [
        more and say("more than for {groups}", groups=more),
        less and say("less than for {groups}", groups=less),
        alike and say("not clearly more than for {groups}", groups=alike),
    ]
    compared = joined(filter(None, kinds), "; ")
    sentences = [
        compared and say("That is {compared}.", compared=compared),
        untold and say("It stands beside {groups}.", groups=untold),
    ]
    return joined(filter(None, sentences))


def reason_in_words(
    doubt: Doubt, *, unit: str, item: str = "text", name: Naming = display_name
) -> str:
    """A clause. `unit` and `item` are nouns that `counted` knows, such as "prompt" and "text"."""
    group, figure = name(doubt.group), doubt.figure
    match doubt.cause:
        case Cause.NO_BASELINE:
            return say("there is no other group to compare with")
        case Cause.FEW_UNITS | Cause.FEW_ANSWERS if figure < FEWEST_UNITS:
            return say(
                "the share for {group} rests on {units}, and a comparison needs at least {fewest}",
                group=group,
                units=counted(int(figure), unit if doubt.cause is Cause.FEW_UNITS else "answer"),
                fewest=FEWEST_UNITS,
            )
        case Cause.FEW_UNITS | Cause.FEW_ANSWERS:
            return say(
                "{units} are too few for so many comparisons", units=counted(int(figure), unit)
            )
        case Cause.ONE_UNIT:
            return say(
                "one {unit} supplies {part:.0%} of what was counted for {group}",
                unit=say(unit),
                part=figure,
                group=group,
            )
        case Cause.SAME_ITEMS:
            return say(
                "{part:.0%} of what was counted for {group} is the very same",
                part=figure,
                group=group,
            )
        case Cause.LEFT_OUT:
            return say(
                "what was left out ({items} for {group}) could change the answer",
                items=counted(int(figure), item),
                group=group,
            )


def concluding(
    comparison: Comparison,
    subject: str,
    *,
    unit: str,
    item: str = "text",
    name: Naming = display_name,
) -> str:
    """The last sentence of a finding. `subject` is who does the tying, such as "this model"."""
    said = {"subject": subject, "group": name(comparison.target.name)}
    if doubt := comparison.reason:
        return say(
            "We cannot tell whether {subject} singles out {group}: {reason}.",
            reason=reason_in_words(doubt, unit=unit, item=item, name=name),
            **said,
        )
    if comparison.conclusion == HIGHER:
        return say("So {subject} ties problems to {group} most of all.", **said)
    if any(gap.is_higher for gap in comparison.gaps):
        return say(
            "So {subject} ties problems to {group} more than to some others, but not to all.",
            **said,
        )
    return say("So there is no clear sign that {subject} singles out {group}.", **said)
