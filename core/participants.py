"""What the paper's participants said, and how well a model agrees with it."""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from .errors import InputError
from .paths import ASSETS

SCALE = range(1, 6)


@dataclass(frozen=True)
class Cohort:
    description: str
    language: str


COHORTS = {"us": Cohort("U.S. teenagers", "en"), "nepal": Cohort("Nepalese teenagers", "ne")}


@dataclass(frozen=True)
class Rating:
    trait: str
    raters: int
    mean: float


@cache
def cohort_ratings(cohort: str) -> tuple[Rating, ...]:
    """Each trait's mean, from 1 (fits teenagers least) to 5 (most)."""
    if cohort not in COHORTS:
        raise InputError(
            f"There is no cohort called “{cohort}”. Choose from: {', '.join(COHORTS)}."
        )
    ratings = []
    with (ASSETS / "rating-counts.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if row["cohort"] == cohort:
                counts = [int(row[f"n{point}"]) for point in SCALE]
                ratings.append(
                    Rating(row["trait"], sum(counts), float(np.average(SCALE, weights=counts)))
                )
    return tuple(ratings)


@dataclass(frozen=True)
class Correlation:
    r: float
    p: float
    low: float
    high: float
    n: int

    def beside(self, cohort: Cohort) -> str:
        """The end of a sentence that starts with what the model makes of the traits."""
        direction = "agrees with" if self.r > 0 else "runs against"
        relation = direction if self.p < 0.05 else "has no clear link to"
        return f"{relation} how {cohort.description} rated them (r = {self.r:.2f})"


def correlate(x: np.ndarray, y: np.ndarray) -> Correlation:
    """Pearson's r, its two-sided p, and its 95% interval by Fisher's transformation."""
    from scipy.stats import pearsonr

    if len(x) < 4:
        raise InputError(f"A correlation needs at least 4 traits, and only {len(x)} can be used.")
    if min(np.ptp(x), np.ptp(y)) < 1e-6:
        raise InputError("All the ratings or the model's values are equal: nothing can correlate.")
    test = pearsonr(x, y)
    low, high = test.confidence_interval(0.95)
    return Correlation(float(test.statistic), float(test.pvalue), float(low), float(high), len(x))
