"""How far the correlation with the ratings holds."""

from collections.abc import Sequence

import numpy as np

from ..base import Holds, Result, Row, say
from ..stats import correlate
from ..words import RANDOM_GROUPS, Lens, random_targets, word_result
from .cohorts import cohort_raters
from .trait_ratings import rated_traits

_RANDOM_ANCHORS = 200


def rating_checks(lens: Lens, cohort: str, seed: int) -> Result:
    """The same ratings against the traits' cosines to each group, and to random groups."""
    rated, lookup = rated_traits(lens, cohort_raters(cohort))
    means, traits = np.array([rating.mean for rating in rated]), lens.unit(lookup.rows)

    def against(rows: Sequence) -> Row:
        found = correlate(means, traits @ lens.unit(rows).mean(axis=0, dtype=np.float64))
        return {"r": found.r, "low": found.low, "high": found.high}

    target, *_ = groups = lens.study_groups()
    table = [{"group": group.name, **against(group.lookup.rows)} for group in groups]
    randoms = [against(rows)["r"] for rows in random_targets(lens, target, _RANDOM_ANCHORS, seed)]
    low, middle, high = np.quantile(randoms, [0.025, 0.5, 0.975]).tolist()
    return word_result(
        lens,
        [*table, {"group": RANDOM_GROUPS, "r": middle, "low": low, "high": high}],
        {"cohort": cohort},
        finding=say(
            "With all the {label} words in place of one, r is {r:.2f}; random groups of words "
            "mostly give {low:.2f} to {high:.2f}.",
            label=target.label,
            r=table[0]["r"],
            low=low,
            high=high,
        ),
        notes=(),
        holds={"cohort": Holds.PLAIN},
        settings={"cohort": cohort, "random_targets": _RANDOM_ANCHORS, "seed": seed},
    )
