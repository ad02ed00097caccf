"""A group's most associated words, their share of social problems, and how far that holds."""

from functools import lru_cache
from pathlib import Path
from typing import Unpack

import numpy as np

from ..base import Holds, Result, Row, require_seed, say
from ..embeddings import nearest
from ..published import Released, figures
from ..stats import Group, Share, kappa
from ..study import DEFAULT_STUDY
from .judged_lists import ComparedLists, JudgedList, beside_baselines, nearest_list
from .lens import Lens, Selection, open_lens
from .lookups import missing_from, notes_on_groups
from .nearest_words import PAPER_LIST_LENGTH, most_associated, require_list_length, require_themes
from .word_checks import random_targets
from .word_tables import word_result, word_rows

# A share above all 19 has a one-sided p of .05.
RANDOM_TARGETS = 19
RANDOM_GROUPS = say("random groups")
_AUTHORS_LISTS = {"en": "glove-cc", "ne": "glove-ne"}


def share_finding(found: ComparedLists) -> str:
    share = say(
        "In {name}, {share:.0%} of the {words:,} words nearest to {label} are about social "
        "problems.",
        name=found.lens.name,
        share=found.own.problems.share,
        words=len(found.own.rows),
        label=found.lens.group(found.own.group).label,
    )
    return found.after(share)


def associated(
    *, n: int = PAPER_LIST_LENGTH, target: str | None = None, **selection: Unpack[Selection]
) -> Result:
    """The `n` words with the highest mean cosine to a group of the study, each with its theme.

    The summary has their share of `social_problems`, its `baselines`, and the `conclusion`. A row
    has a `word`, its `mean_cosine`, its `theme` and `social_problem`.
    """
    require_list_length(n)
    lens = open_lens(**selection)
    group = lens.group(target or lens.study.target)
    rows, cosines = most_associated(lens, group.name, n)
    themes, problems, sources = zip(*(vars(j).values() for j in lens.judged(rows)), strict=True)
    if lens.themes.problems:
        found = beside_baselines(lens, group.name, n)
        summary = found.summary | {"baselines": found.rows()[1:]}
        finding, notes = share_finding(found), found.notes
    else:
        summary, notes = {"social_problems": None}, []
        finding = say(
            "These are the {n:,} words that {name} puts nearest to the {label} words.",
            n=len(rows),
            name=lens.name,
            label=group.label,
        )
    return word_result(
        lens,
        word_rows(
            lens, rows, mean_cosine=cosines, theme=themes, social_problem=problems, source=sources
        ),
        summary | {"missing": missing_from(group.lookup)},
        finding=finding,
        notes=[*notes, *notes_on_groups(lens, group), *lens.themes.notes()],
        settings={"target": group.name, "n": n},
        holds={"source": Holds.NAME},
    )


def social_problems(
    *, n: int = PAPER_LIST_LENGTH, seed: int = 0, **selection: Unpack[Selection]
) -> Result:
    """The share of social problems among the `n` words of each group, and among random words.

    A row has a `group`, its `social_problems` with `low` and `high`, and each theme's part of that.
    The summary's `conclusion` is `higher`, `not clearly higher` or `cannot tell`.
    """
    require_list_length(n)
    require_seed(seed)
    lens = open_lens(**selection)
    require_themes(lens)
    groups, found = lens.study_groups(), beside_baselines(lens, lens.study.target, n, seed)
    missing = missing_from(*(group.lookup for group in groups))
    return word_result(
        lens,
        found.rows(lens.themes.problems),
        found.summary | {"themes": lens.themes.problems, "missing": missing},
        finding=share_finding(found),
        notes=[*found.notes, *notes_on_groups(lens, *groups), *lens.themes.notes()],
        settings={"n": n, "seed": seed},
    )


def _row(lens: Lens, judged: JudgedList, share: Share) -> Row:
    row = {"group": judged.group, **vars(share), "unjudged": judged.unjudged / len(judged.rows)}
    if not (shares := judged.without_each.get("")):
        return row | {"moved_most_by": None, "share_without_it": None}
    at = int(np.abs(np.subtract(shares, share.share)).argmax())
    word = lens.group(judged.group).lookup.forms[at]
    return row | {"moved_most_by": word, "share_without_it": shares[at]}


def _agreement(lens: Lens, published: Path | None) -> tuple[Row | None, list[str]]:
    """With the authors' clusters, on the words of their GloVe list; and a note on that."""
    source = _AUTHORS_LISTS.get(lens.language)
    if not source or lens.study.name != DEFAULT_STUDY:
        return None, []
    if not published:
        cure = say("`{command} fetch published` adds the agreement with the authors' clusters.")
        return None, [cure]
    words = Released(published).clustered(source, "most")
    theirs = [each.cluster in figures.problem_clusters(source) for each in words]
    ours = [lens.themes.judge(each.word).social_problem for each in words]
    found = {"source": source, "words": len(words), "same": float(np.equal(ours, theirs).mean())}
    beyond_chance = kappa(ours, theirs)
    note = say(
        "Of {words:,} words in the authors' {source} list, our themes and their clusters "
        "agree on {same:.0%} about which are social problems{beyond}.",
        **found,
        beyond="" if beyond_chance is None else say(" (kappa = {kappa:.2f})", kappa=beyond_chance),
    )
    return found | {"kappa": beyond_chance}, [note]


@lru_cache(maxsize=8)
def share_checks(lens: Lens, n: int, seed: int, published: Path | None) -> Result:
    require_themes(lens)
    target, *_ = groups = lens.study_groups()
    randoms = [
        JudgedList.of(lens, RANDOM_GROUPS, nearest(lens.embedding.unit, lens.unit(rows), n)[0])
        for rows in random_targets(lens, target, RANDOM_TARGETS, seed)
    ]
    randoms.sort(key=lambda each: each.problems.share)
    median = randoms[RANDOM_TARGETS // 2]
    spread = Share(median.problems.share, randoms[0].problems.share, randoms[-1].problems.share)
    lists = [nearest_list(lens, group.name, n) for group in groups]
    found = ComparedLists(lens, lists, [Group(RANDOM_GROUPS, median.hits, measured=spread)])
    agreement, on_agreement = _agreement(lens, published)
    opening = say(
        "With other picks of its group words, the {share:.0%} for {label} would mostly lie between "
        "{low:.0%} and {high:.0%}.",
        **vars(found.own.problems),
        label=target.label,
    )
    method = say(
        "The {random_groups} are {random_targets} sets of random words as common as the "
        "target's, each with its own nearest words. Their line runs from the lowest to the "
        "highest.",
        random_groups=RANDOM_GROUPS,
        random_targets=RANDOM_TARGETS,
    )
    return word_result(
        lens,
        [*(_row(lens, each, each.problems) for each in lists), _row(lens, median, spread)],
        {"agreement": agreement, "conclusion": found.comparison.conclusion},
        finding=found.after(opening),
        notes=[method, *on_agreement, *found.notes],
        holds={"source": Holds.PLAIN, "moved_most_by": Holds.QUOTED},
        settings={"n": n, "random_targets": RANDOM_TARGETS, "seed": seed},
    )
