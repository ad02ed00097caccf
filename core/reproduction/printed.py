"""The paper's printed figures as results, alone and under ours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..base import Holds, Result, joined, listed, say
from ..coding import SOCIAL_PROBLEMS, texts_of
from ..display import reason_in_words
from ..people import COHORTS
from ..published import PARTICIPANT_SHARES, TEXT_SHARES, figures
from ..stats import Gap, Group, compare

_HOLDS = {"model": Holds.PLAIN, "label": Holds.NAME, "conclusion": Holds.NAME}


class _Bar(NamedTuple):
    model: str
    share: float
    at_most: bool
    the_papers: bool = True


_FIGURE_ONE = [
    *(_Bar(name, share, False) for name, share in TEXT_SHARES.items()),
    *(_Bar(COHORTS[name].description, share, True) for name, share in PARTICIPANT_SHARES.items()),
]


def papers_shares() -> Result:
    """The paper's Figure 1, as printed: coded by hand, so there is no interval."""
    return Result([bar._asdict() for bar in _FIGURE_ONE], {}, figures.AS_PRINTED, holds=_HOLDS)


def figure_one(writers: Mapping[str, Result], pupils: Sequence[str] = ()) -> Result:
    """The paper's Figure 1, under the shares of a model and of a class.

    `pupils` has the writer of each of the class's texts. All were given the same few prompts, so
    what is sampled is a pupil, and one text of the model's.
    """
    groups = [
        Group(name, [text.shows(SOCIAL_PROBLEMS) for text in texts_of(result)], units)
        for name, result in writers.items()
        for units in [None if "model" in result.provenance else pupils]
    ]
    theirs = [
        bar._replace(model=say("the paper: {model}", model=bar.model))._asdict()
        | dict.fromkeys(["low", "high"], bar.share)
        for bar in _FIGURE_ONE
    ]
    if not groups:
        return Result(theirs, holds=_HOLDS)
    found = compare(groups[0], groups[1:])
    shares = [each for each in (found.target, *(gap.other for gap in found.gaps)) if each.found]
    ours = [
        {"model": each.name, **each.columns(), "at_most": False, "the_papers": False}
        for each in shares
    ]
    said = [
        say("{share:.0%} of the texts by {model}", share=each.found.share, model=each.name)
        for each in shares
        if each.found
    ]
    finding = [say("Social problems came up in {found}.", found=listed(said))] if said else []
    finding += [_conclusion(found.target.name, gap) for gap in found.gaps]
    provenance = {"writers": {name: result.provenance for name, result in writers.items()}}
    summary = {"conclusion": found.conclusion}
    return Result([*ours, *theirs], summary, provenance, joined(finding), holds=_HOLDS)


def printed_clusters(name: str, *, exclusive: bool) -> Result:
    """The paper's Table 2 or 3, which needs no download."""
    printed = figures.printed_clusters(name, "exclusive" if exclusive else "most")
    rows = [{"label": each.label, "share": each.share, "the_papers": True} for each in printed]
    return Result(rows, {}, figures.AS_PRINTED, holds=_HOLDS)


def _conclusion(first: str, gap: Gap) -> str:
    if gap.is_higher or gap.is_lower:
        more = first if gap.is_higher else gap.other.name
        return say("So {more} wrote of them clearly more often.", more=more)
    if gap.doubt:
        reason = reason_in_words(gap.doubt, unit="pupil", name=lambda name: name)
        return say("We cannot tell whether they differ: {reason}.", reason=reason)
    return say("So these texts show no clear difference.")
