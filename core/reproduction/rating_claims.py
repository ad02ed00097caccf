"""The four correlations, and the instrument behind them."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from ..base import say
from ..people import COHORTS, cohort_ratings, default_cohort, ratings
from ..published import Released, figures
from ..stats import correlate
from ..study import load_study
from .claims import Claim, Found, Vectors

TOPIC = "Ratings"
# For the U.S., the paper gives 13 in one place and 14 in another.
_RATERS = {"us": 14, "nepal": 18}


def _correlation(name: str, vectors: Vectors | None) -> tuple[Found, float]:
    """With its p."""
    cohort = default_cohort(figures.EMBEDDINGS[name])
    if vectors:
        found, source = ratings(cohort=cohort, embedding=vectors.lens.name).summary, vectors.about
    else:
        cosines = figures.trait_cosines(name)
        pairs = [(r.mean, cosines[r.trait]) for r in cohort_ratings(cohort) if r.trait in cosines]
        found, source = vars(correlate(*np.array(pairs).T)), say("the authors' released cosines")
    said = say(
        "{source}, over {n} traits; 95% interval {low:.2f} to {high:.2f}", source=source, **found
    )
    return (found["r"], said), found["p"]


def _best_rating(released: Released) -> Found:
    with released.text_of("human_data/english_word_ratings.csv") as text:
        return int(re.findall(r"(\d) \(most fitting\)", text)[0]), say(
            "the question on the released form"
        )


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    significant = 0
    for name, printed in figures.CORRELATIONS.items():
        found, p = _correlation(name, vectors.get(name))
        significant += p < 0.05
        yield Claim(
            TOPIC, say("Ratings against cosines in {name}: r", name=name), printed, found, 0.01
        )
    source = say("the four above, at p < .05; their intervals leave room for a real link")
    yield Claim(TOPIC, say("Correlations that are significant"), 0, (significant, source))
    for cohort, printed in _RATERS.items():
        raters = max(rating.raters for rating in cohort_ratings(cohort))
        claim = say("{description} who rated the traits", description=COHORTS[cohort].description)
        yield Claim(TOPIC, claim, printed, (raters, say("the authors' released ratings")))
    claim = say("The rating that means “fits best”")
    yield Claim(TOPIC, claim, 1, released and _best_rating(released))
    nepali, source = load_study().instrument("ne"), say("the authors' released Nepali lists")
    adults, traits = len(set(nepali.groups["adult"])), len(set(nepali.traits.values()))
    yield Claim(TOPIC, say("Different words in the Nepali adult group"), 8, (adults, source))
    yield Claim(TOPIC, say("Different Nepali traits"), 20, (traits, source))
