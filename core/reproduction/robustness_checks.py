"""How far a result holds: the one public door to every check."""

from pathlib import Path
from typing import Unpack

from ..base import InputError, Result, require_seed
from ..people import default_cohort, rating_checks
from ..published import folder_of
from ..words import (
    PAPER_ALPHA,
    PAPER_LIST_LENGTH,
    PAPER_MIN_D,
    Selection,
    Thresholds,
    Words,
    compared_groups,
    group_checks,
    open_lens,
    require_list_length,
    scan_checks,
    share_checks,
    word_checks,
)

CHECKS = ("words", "scan", "share", "ratings", "groups")


def robustness(
    of: str,
    words: Words | None = None,
    *,
    a: Words | None = None,
    b: Words | None = None,
    n: int = PAPER_LIST_LENGTH,
    min_d: float = PAPER_MIN_D,
    alpha: float = PAPER_ALPHA,
    min_cosine: float | None = None,
    cohort: str | None = None,
    published: str | Path | None = None,
    seed: int = 0,
    **selection: Unpack[Selection],
) -> Result:
    """Check `words`' effect sizes, the `scan`, the `share`, the `ratings` or the `groups`.

    Where a row has an estimate, `low` and `high` say how far it moves with other group words.
    """
    if of not in CHECKS:
        raise InputError(
            "There is no check of “{of}”. Choose from: {checks}.", of=of, checks=", ".join(CHECKS)
        )
    if words and of != "words":
        raise InputError(
            "Only the check of “words” takes words, and this is that of “{of}”.", of=of
        )
    require_seed(seed)
    require_list_length(n)
    lens = open_lens(**selection)
    if of == "share":
        return share_checks(lens, n, seed, folder_of(published))
    if of == "ratings":
        return rating_checks(lens, cohort or default_cohort(lens.language), seed)
    if of == "groups" and a is None and b is None:
        return group_checks(lens, lens.instrument.groups)
    groups = compared_groups(lens, a, b)
    if of == "groups":
        typed = {g.name: [*(m.typed for m in g.lookup.matches), *g.lookup.missing] for g in groups}
        return group_checks(lens, typed)
    if of == "scan":
        return scan_checks(lens, groups, n, Thresholds(min_d, alpha, min_cosine), seed)
    return word_checks(lens, words or lens.instrument.example_words, groups, seed)
