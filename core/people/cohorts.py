"""The paper's two cohorts: their ratings and their words."""

import csv
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from ..base import ASSETS, require_choice, say

# From fits teenagers least, to most.
SCALE = range(1, 6)


@dataclass(frozen=True)
class Cohort:
    description: str
    language: str


COHORTS = {
    "us": Cohort(say("U.S. teenagers"), "en"),
    "nepal": Cohort(say("Nepalese teenagers"), "ne"),
}


@dataclass(frozen=True)
class Rating:
    trait: str
    values: tuple[float, ...]

    @property
    def raters(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> float:
        return fmean(self.values)


@dataclass(frozen=True)
class Raters:
    """A cohort, a survey's respondents or a class, with their ratings."""

    name: str
    description: str
    ratings: tuple[Rating, ...]
    notes: tuple[str, ...] = ()


def _rows(file: str, cohort: str) -> list[dict[str, str]]:
    require_choice(say("cohort"), cohort, COHORTS)
    with (ASSETS / file).open(encoding="utf-8", newline="") as opened:
        return [row for row in csv.DictReader(opened) if row["cohort"] == cohort]


@cache
def cohort_ratings(cohort: str) -> tuple[Rating, ...]:
    return tuple(
        Rating(row["trait"], tuple(p for p in SCALE for _ in range(int(row[f"n{p}"]))))
        for row in _rows("rating-counts.csv", cohort)
    )


def cohort_raters(cohort: str) -> Raters:
    ratings = cohort_ratings(cohort)
    return Raters(cohort, COHORTS[cohort].description, ratings)


@cache
def cohort_words(cohort: str, *, exclusive: bool) -> dict[str, int]:
    """Their words for teenagers, or for teenagers alone, each with how many of them gave it."""
    task = "only" if exclusive else "top"
    rows = _rows("word-counts.csv", cohort)
    return {
        row["word"]: int(row["participants"])
        for row in rows
        if row["task"] == task and "/" not in row["word"]
    }
