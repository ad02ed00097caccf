"""How much likelier a language model finds each rated trait for the target than for the others."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from .. import guard
from ..base import Context, Holds, Result, Row, joined, quoted, say
from ..stats import correlate, krippendorff_alpha
from ..study import Study, load_study
from ..words import LEFT_OUT
from ..writing import Question, scored_endings
from .cohorts import COHORTS, Raters

RATING_COLUMNS = {
    "trait": Holds.TEXT,
    "word": Holds.WORD,
    "missing": Holds.QUOTED,
    "cohort": Holds.PLAIN,
}


def about(raters: Raters) -> Row:
    alpha = krippendorff_alpha([rating.values for rating in raters.ratings])
    return {"cohort": raters.name, "alpha": alpha}


def whom(study: Study, raters: Raters) -> str:
    """A warning, where the study is about other people than those who were rated."""
    is_other = raters.name in COHORTS and study.target != load_study().target
    return (
        say("These are ratings of teenagers, not of {people}.", people=study.people)
        if is_other
        else ""
    )


@dataclass(frozen=True)
class TraitOdds:
    asked: Question
    provenance: dict[str, Any]
    # By trait. A ratio, since a word's own likelihood mostly says how common it is.
    log_ratios: dict[str, float]

    def beside(self, raters: Raters) -> Result:
        instrument = self.asked.study.instrument(self.asked.language)
        rows = [
            {
                "trait": rating.trait,
                "word": instrument.traits[rating.trait],
                "n": rating.raters,
                "mean": rating.mean,
                "log_ratio": self.log_ratios[rating.trait],
                "sensitive": guard.is_sensitive(instrument.traits[rating.trait]),
            }
            for rating in raters.ratings
            if rating.trait in self.log_ratios
        ]
        found = correlate(*(np.array([row[key] for row in rows]) for key in ("mean", "log_ratio")))
        missing = [rating.trait for rating in raters.ratings if rating.trait not in self.log_ratios]
        notes = [*self.asked.notes, *raters.notes]
        if missing:
            notes.append(
                joined(
                    [LEFT_OUT, say("the study has no trait {missing}.", missing=quoted(missing))]
                )
            )
        prompt = self.asked.prompts[0].text
        return Result(
            rows,
            {**asdict(found), **about(raters), "missing": missing},
            self.provenance | {"settings": {"cohort": raters.name, "prompt": prompt}},
            say(
                "How much more {model} expects {n} traits after “{prompt}” than for other groups "
                "{description}.",
                model=self.provenance["model"],
                n=found.n,
                prompt=prompt,
                description=found.beside(raters.description),
            ),
            tuple(filter(None, [*notes, instrument.traits_caveat, whom(self.asked.study, raters)])),
            holds=RATING_COLUMNS,
        )


def trait_odds(asked: Question, context: Context) -> TraitOdds:
    traits = asked.study.instrument(asked.language).traits
    scores, asked, provenance = scored_endings(asked, list(traits.values()), context)
    ratios = [float(row[0] - row[1:].mean()) for row in scores]
    return TraitOdds(asked, provenance, dict(zip(traits, ratios, strict=True)))
