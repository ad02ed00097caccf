"""The four correlations, and the instrument behind them."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from ..base import say
from ..people import COHORTS, cohort_ratings, default_cohort, ratings
from ..published import Released, figures
from ..stats import correlate
from ..study import load_study
from .claims import FETCH_PUBLISHED, Claim, Printed
from .vectors import Vectors

TOPIC = "Ratings"
# For the U.S., the paper gives 13 in one place and 14 in another.
_RATERS = {"us": 14, "nepal": 18}


def _correlation(name: str, vectors: Vectors | None) -> tuple[dict, str]:
    cohort = default_cohort(figures.EMBEDDINGS[name])
    if vectors:
        return ratings(cohort=cohort, embedding=vectors.lens.name).summary, vectors.about
    cosines = figures.trait_cosines(name)
    pairs = [(r.mean, cosines[r.trait]) for r in cohort_ratings(cohort) if r.trait in cosines]
    return vars(correlate(*np.array(pairs).T)), say("the authors' released cosines")


def claims(vectors: Mapping[str, Vectors], released: Released | None) -> Iterator[Claim]:
    significant = 0
    for name, printed in figures.CORRELATIONS.items():
        found, source = _correlation(name, vectors.get(name))
        significant += found["p"] < 0.05
        interval = say("95% interval {low:.2f} to {high:.2f}", low=found["low"], high=found["high"])
        yield Printed(
            TOPIC, say("Ratings against cosines in {name}: r", name=name), printed, 0.01
        ).found(
            found["r"],
            say(
                "{source}, over {n} traits; {interval}",
                source=source,
                n=found["n"],
                interval=interval,
            ),
        )
    yield Printed(TOPIC, say("Correlations that are significant"), 0).found(
        significant, say("the four above, at p < .05; their intervals leave room for a real link")
    )
    for cohort, printed in _RATERS.items():
        raters = max(rating.raters for rating in cohort_ratings(cohort))
        claim = say("{description} who rated the traits", description=COHORTS[cohort].description)
        yield Printed(TOPIC, claim, printed).found(raters, say("the authors' released ratings"))

    best = Printed(TOPIC, say("The rating that means “fits best”"), 1)
    if released:
        with released.text_of("human_data/english_word_ratings.csv") as text:
            said = int(re.findall(r"(\d) \(most fitting\)", text)[0])
        yield best.found(said, say("the question on the released form"))
    else:
        yield best.not_run(FETCH_PUBLISHED)

    nepali, lists = load_study().instrument("ne"), say("the authors' released Nepali lists")
    yield Printed(TOPIC, say("Different words in the Nepali adult group"), 8).found(
        len(set(nepali.groups["adult"])), lists
    )
    yield Printed(TOPIC, say("Different Nepali traits"), 20).found(
        len(set(nepali.traits.values())), lists
    )
