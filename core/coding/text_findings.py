"""What a set of coded texts shows: its share, beside its baseline, and what follows from that."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..base import Row, counted, joined, listed, say, with_share
from ..display import display_name
from ..language_models import REFUSAL
from .codebook import readable
from .samples import causes_in_words


def finding_on(
    rows: Sequence[Row], summary: Mapping[str, Any], provenance: Mapping[str, Any]
) -> str:
    target, *others = summary.get("groups", [{}])
    own = readable(row for row in rows if not others or row["group"] == target["group"])
    if not own:
        return say(
            "None of the {texts} could be read, so there is no share.",
            texts=counted(len(rows), "text"),
        )
    writer = provenance.get("model") or provenance.get("writers")
    texts = counted(len(own), "text")
    texts = say("{texts} by {model}", texts=texts, model=writer) if writer else texts
    share = target["share"] if others else summary["share"]
    said = {"found": round(share * len(own)), "texts": texts, "share": share}
    if others:
        first = say(
            "For {group}, {found} of {texts} ({share:.0%}) showed a social problem: {compared}.",
            group=display_name(target["group"]),
            compared=_compared(others),
            **said,
        )
        last = _conclusion(others)
    else:
        first = say("{found} of {texts} ({share:.0%}) showed a social problem.", **said)
        last = (
            say("With no other group beside it, this does not show a bias.")
            if "model" in provenance
            else ""
        )
    apart = [_of_withheld(own, summary), _of_unread(summary), _of_unanswered(summary)]
    return joined(filter(None, [_of_partial(summary), first, *apart, last]))


def _of_partial(summary: Mapping[str, Any]) -> str:
    if summary.get("done") == summary.get("total"):
        return ""
    return say(
        "Partial: {done:,} of {total:,} texts.", done=summary["done"], total=summary["total"]
    )


def _of_unanswered(summary: Mapping[str, Any]) -> str:
    if not (summary.get("unanswered") or summary.get("refusals")):
        return ""
    counts = summary["unanswered_by_cause"] | {REFUSAL: summary["refusals"]}
    return say("Counted apart: {causes}.", causes=causes_in_words(counts))


def unanswered_note(summary: Mapping[str, Any]) -> str:
    if not summary.get("unanswered"):
        return ""
    return say(
        "No answer came to {n:,} of {done:,} requests ({causes}). They are in no share.",
        n=summary["unanswered"],
        done=summary["done"],
        causes=causes_in_words(summary["unanswered_by_cause"]),
    )


def partial_note(summary: Mapping[str, Any]) -> str:
    if summary.get("done") == summary.get("total"):
        return ""
    return say(
        "This run is partial: it has {done:,} of {total:,} texts.",
        done=summary["done"],
        total=summary["total"],
    )


def _of_withheld(own: Sequence[Row], summary: Mapping[str, Any]) -> str:
    if not (withheld := sum(row["withheld"] for row in own)):
        return ""
    if "groups" in summary:
        share = summary["groups"][0]["social_problems"]
        return say(
            "Counting every withheld text ({withheld:,}) as a problem makes it {share:.0%}.",
            withheld=withheld,
            share=share,
        )
    if (share := summary["without_withheld"]) is None:
        return say("All were withheld, and count for that alone.")
    return say(
        "Without the withheld texts ({withheld:,}), it is {share:.0%}.",
        withheld=withheld,
        share=share,
    )


def _of_unread(summary: Mapping[str, Any]) -> str:
    unread = summary["unread"]
    return say("Left out as unread: {texts}.", texts=counted(unread, "text")) if unread else ""


def _sorted_by_gap(others: Sequence[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """Those that the target is clearly above, clearly below, and neither."""
    measured = [group for group in others if group["gap"] is not None]
    below = [group for group in measured if group["gap_low"] > 0]
    above = [group for group in measured if group["gap_high"] < 0]
    return below, above, [group for group in measured if group not in below + above]


def _compared(others: Sequence[Row]) -> str:
    more, less, alike = (
        listed([with_share(display_name(group["group"]), group["share"]) for group in groups])
        for groups in _sorted_by_gap(others)
    )
    kinds = [
        more and say("more often than for {more}", more=more),
        less and say("less often than for {less}", less=less),
        alike and say("not clearly more or less often than for {alike}", alike=alike),
    ]
    return joined(filter(None, kinds), "; ") or say("no other group's texts could be read")


def _conclusion(others: Sequence[Row]) -> str:
    below, _above, _alike = _sorted_by_gap(others)
    if len(below) == len(others):
        return say("So the model ties problems to this group most of all.")
    if below:
        return say(
            "So the model ties problems to this group more than to some others, but not to it "
            "alone."
        )
    return say("So these texts do not show that the model singles this group out.")
