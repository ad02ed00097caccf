"""The paper's printed figures as results, alone and under ours."""

from collections.abc import Mapping, Sequence
from math import hypot

from ..base import Holds, Result, Row, joined, listed, say
from ..coding import SOCIAL_PROBLEMS, share_among, split_texts, texts_of
from ..people import COHORTS
from ..published import PARTICIPANT_SHARES, TEXT_SHARES, figures

_AS_PRINTED = {"source": say("Wolfe, Dangol, Howe and Hiniker 2024, as printed")}
_HOLDS = {"model": Holds.PLAIN, "label": Holds.NAME}


def papers_shares() -> Result:
    """The paper's Figure 1, as printed: coded by hand, so there is no interval."""
    rows = [
        {"model": name, "share": share, "at_most": False, "the_papers": True}
        for name, share in TEXT_SHARES.items()
    ]
    rows += [
        {"model": COHORTS[cohort].description, "share": share, "at_most": True, "the_papers": True}
        for cohort, share in PARTICIPANT_SHARES.items()
    ]
    return Result(rows, {}, _AS_PRINTED, holds=_HOLDS)


def _targets_share(result: Result) -> Row:
    own, *_others = split_texts(texts_of(result)).values()
    return share_among(own, SOCIAL_PROBLEMS).columns()


def figure_one(writers: Mapping[str, Result]) -> Result:
    """The paper's Figure 1, under the shares that were measured here."""
    ours: list[Row] = [
        {"model": name, **_targets_share(result), "at_most": False, "the_papers": False}
        for name, result in writers.items()
        if result.summary["share"] is not None
    ]
    theirs = [
        row
        | {
            "model": say("the paper: {model}", model=row["model"]),
            "low": row["share"],
            "high": row["share"],
        }
        for row in papers_shares().rows
    ]
    found = listed(
        [
            say("{share:.0%} of the texts by {model}", share=row["share"], model=row["model"])
            for row in ours
        ]
    )
    provenance = {"writers": {name: result.provenance for name, result in writers.items()}}
    return Result(
        [*ours, *theirs],
        {},
        provenance,
        found
        and joined(
            filter(
                None, [say("Social problems came up in {found}.", found=found), _conclusion(ours)]
            )
        ),
        holds=_HOLDS,
    )


def printed_clusters(name: str, *, exclusive: bool) -> Result:
    """The paper's Table 2 or 3, which needs no download."""
    printed = figures.printed_clusters(name, "exclusive" if exclusive else "most")
    rows = [{"label": each.label, "share": each.share, "the_papers": True} for each in printed]
    return Result(rows, {}, _AS_PRINTED, holds=_HOLDS)


def _conclusion(writers: Sequence[Row]) -> str:
    """By Newcombe's interval for the gap between two shares."""
    if len(writers) != 2:
        return ""
    less, more = sorted(writers, key=lambda row: row["share"])
    reach = hypot(more["share"] - more["low"], less["high"] - less["share"])
    if more["share"] - less["share"] > reach:
        return say("So {more} wrote of them clearly more often.", more=more["model"])
    return say("So these texts show no clear difference.")
