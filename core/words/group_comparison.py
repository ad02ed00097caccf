"""Two groups theme by theme, with the words that tell them apart."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Unpack

import numpy as np

from ..base import Holds, Result, Row, joined, listed, quoted, say
from ..display import display_name, reason_in_words
from ..stats import Cause, Comparison, compare, gap_columns, lean
from .association_setting import require_different, words_of
from .judged_lists import JudgedList, judged_nearest
from .lens import Lens, Selection, WordGroup, Words, open_lens
from .lookups import lookup_summary, notes_on_groups
from .nearest_words import PAPER_LIST_LENGTH, require_list_length
from .word_tables import fit_to_show, fit_words, word_result, word_rows

SOCIAL_PROBLEMS = "social_problems"


def label_of(lens: Lens, group: WordGroup) -> str:
    """A typed group is called by its letter and its first word."""
    if not group.is_typed:
        return group.label
    return f"{group.name.upper()} ({fit_to_show(lens, group.lookup)[0]}, …)"


def _on_themes(found: dict[str, Comparison], labels: Sequence[str]) -> Iterator[str]:
    gaps = {theme: each.gaps[0] for theme, each in found.items()}
    if doubt := next((gap.doubt for gap in gaps.values() if gap.doubt), None):
        reason = reason_in_words(doubt, unit="word", item="word", name=str)
        if doubt.cause is not Cause.LEFT_OUT or all(gap.doubt for gap in gaps.values()):
            yield say("We cannot tell whether they differ: {reason}.", reason=reason)
    for label, is_clear in zip(labels, map(attrgetter, ("is_higher", "is_lower")), strict=True):
        if themes := [display_name(theme) for theme, gap in gaps.items() if is_clear(gap)]:
            yield say("Clearly more for {group}: {themes}.", group=label, themes=listed(themes))
    sizes = {theme: abs(gap.size.share) for theme, gap in gaps.items() if gap.size}
    widest = max(sizes.keys() - {SOCIAL_PROBLEMS}, key=lambda t: (sizes[t], t), default=None)
    if widest and not any(gap.is_higher or gap.is_lower for gap in gaps.values()):
        yield say(
            "The widest gap in one theme is in {theme}, {points:.0f} points, but it is not clear.",
            theme=display_name(widest),
            points=100 * sizes[widest],
        )


def _row(theme: str, found: Comparison) -> Row:
    (gap,) = found.gaps
    return {
        "theme": theme,
        **{f"{key}_a": value for key, value in found.target.columns().items()},
        **{f"{key}_b": value for key, value in gap.other.columns().items()},
        **gap_columns(gap.size),
        "higher": found.target.name if gap.is_higher else gap.other.name if gap.is_lower else None,
    }


def _words_apart(
    lens: Lens, own: JudgedList, other: JudgedList, ends: Sequence[np.ndarray]
) -> list[Row]:
    """Those that only this list has, by how far they lean its way."""
    rows = sorted(set(own.rows) - set(other.rows))
    leans = dict(zip(rows, lean(lens.unit(rows), *ends).tolist(), strict=True))
    rows.sort(key=lambda row: -leans[row])
    near = [own.group] * len(rows)
    return word_rows(lens, rows, near=near, theme=lens.themes_of(rows), lean=map(leans.get, rows))


@lru_cache(maxsize=8)
def _compared(lens: Lens, groups: tuple[WordGroup, ...], n: int) -> Result:
    a, b = (judged_nearest(lens, group, n, label_of(lens, group)) for group in groups)
    found = {SOCIAL_PROBLEMS: compare(a.as_group(), [b.as_group()])} if lens.themes.problems else {}
    # Social problems are what is asked about, while the themes are searched for any gap.
    for theme in (themes := lens.instrument.themes):
        found[theme] = compare(a.as_group(theme), [b.as_group(theme)], comparisons=len(themes))
    ends = lens.vectors(groups)
    apart = {a.group: _words_apart(lens, a, b, ends), b.group: _words_apart(lens, b, a, ends[::-1])}
    opening = say(
        "Of the {n:,} words that {name} puts nearest to {a} and to {b}, {shared:,} are the same.",
        n=len(a.rows),
        name=lens.name,
        a=a.group,
        b=b.group,
        shared=(shared := len(set(a.rows) & set(b.rows))),
    )
    telling = [
        say("Near only {group}: {words}.", group=label, words=quoted(fit))
        for label, own in apart.items()
        if (fit := fit_words(own)[:2])
    ]
    summary = {
        "conclusion": found[SOCIAL_PROBLEMS].conclusion if lens.themes.problems else None,
        "groups": [a.group, b.group],
        "shared": shared,
        "words": [row for own in apart.values() for row in own],
        **lookup_summary(lens, *(group.lookup for group in groups)),
    }
    return word_result(
        lens,
        [_row(*each) for each in found.items()],
        summary,
        finding=joined([opening, *_on_themes(found, [a.group, b.group]), *telling]),
        notes=[*notes_on_groups(lens, *groups), *lens.themes.notes()],
        settings={"groups": words_of(groups), "n": n},
        holds=dict.fromkeys(["near", "higher", "groups"], Holds.QUOTED),
    )


def two_groups(lens: Lens, a: Words | None, b: Words | None) -> tuple[WordGroup, ...]:
    groups = []
    for letter, given, usual in zip(
        "ab", (a, b), lens.study.first_contrast(lens.language), strict=True
    ):
        name = usual if given is None else lens.group_called(given)
        groups.append(lens.group(name) if name else lens.group(letter, given))
    require_different(*groups)
    return tuple(groups)


def compare_groups(
    a: Words | None = None,
    b: Words | None = None,
    *,
    n: int = PAPER_LIST_LENGTH,
    **selection: Unpack[Selection],
) -> Result:
    """Compare two groups theme by theme, on the `n` words nearest to each.

    Each is the name of one of the study's groups, or words; by default, the study's first contrast.
    A row has a `theme`, `share_a` and `share_b` with their intervals, their `gap`, and the group
    for which it is clearly `higher`. The summary has the `words` that tell them apart, and the
    `conclusion` on whether `a` has more social problems.
    """
    require_list_length(n)
    return _compared(lens := open_lens(**selection), two_groups(lens, a, b), n)
