"""A group's most associated words, and how many of them are about social problems."""

from typing import Unpack

from ..base import Holds, Result, require_seed, say
from .judged_lists import ComparedLists, beside_baselines
from .lens import Selection, open_lens
from .lookups import missing_from, notes_on_groups
from .nearest_words import PAPER_LIST_LENGTH, most_associated, require_list_length, require_themes
from .word_tables import word_result, word_rows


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
