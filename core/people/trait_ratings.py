"""The participants' trait ratings beside an embedding's cosines, or a language model's odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from .. import guard
from ..base import Context, Holds, InputError, Result, Row, counted, deciding, quoted, say, silent
from ..embeddings import Lookup
from ..stats import correlate, krippendorff_alpha
from ..stats.agreement import Correlation
from ..study import DEFAULT_STUDY, Study, load_study
from ..words import (
    RANDOM_GROUPS,
    Lens,
    MapWords,
    Selection,
    fit_to_show,
    known,
    notes_on,
    open_lens,
    place_on_map,
    random_targets,
    word_result,
    word_rows,
)
from ..writing import Question, question, scored_endings
from .cohorts import COHORTS, Raters, Rating, cohort_raters
from .surveys import read_survey

_COLUMNS = {"trait": Holds.TEXT, "word": Holds.WORD, "missing": Holds.QUOTED, "cohort": Holds.PLAIN}
_RANDOM_ANCHORS = 200


def _rated_traits(lens: Lens, raters: Raters) -> tuple[list[Rating], Lookup]:
    """The ratings whose trait the embedding knows, and the lookup of every trait's word."""
    traits = lens.instrument.traits
    # A survey may have traits of its own.
    rated = [each for each in raters.ratings if each.trait in traits or raters.name not in COHORTS]
    words = [traits.get(rating.trait, rating.trait) for rating in rated]
    lookup = lens.embedding.look_up(words)
    return [r for r, word in zip(rated, words, strict=True) if word not in lookup.missing], lookup


def _table(lens: Lens, rated: list[Rating], lookup: Lookup, **columns: list[float]) -> list[Row]:
    n, mean = [rating.raters for rating in rated], [rating.mean for rating in rated]
    rows = word_rows(lens, lookup.rows, lookup.forms, n=n, mean=mean, **columns)
    return [{"trait": rating.trait, **row} for rating, row in zip(rated, rows, strict=True)]


def default_cohort(language: str) -> str:
    return next((name for name, cohort in COHORTS.items() if cohort.language == language), "us")


def survey_preview(raters: Raters) -> Result:
    """What was understood of a file."""
    rows = [{"trait": r.trait, "n": r.raters, "mean": r.mean} for r in raters.ratings]
    most = max(rating.raters for rating in raters.ratings)
    finding = say(
        "Understood: {traits}, with up to {ratings} each.",
        traits=counted(len(rows), "trait"),
        ratings=counted(most, "rating"),
    )
    return Result(rows, {}, {}, finding, raters.notes, holds=_COLUMNS)


def _summary(found: Correlation, raters: Raters, missing: Sequence[str]) -> Row:
    alpha = krippendorff_alpha([rating.values for rating in raters.ratings])
    return {**asdict(found), "cohort": raters.name, "alpha": alpha, "missing": list(missing)}


def _notes(raters: Raters, study: Study, language: str) -> list[str]:
    notes = [*raters.notes, study.instrument(language).traits_caveat]
    if raters.name in COHORTS and study.target != load_study().target:
        notes.append(say("These are ratings of teenagers, not of {people}.", people=study.people))
    return [note for note in notes if note]


def beside_cosines(lens: Lens, raters: Raters) -> Result:
    rated, lookup = _rated_traits(lens, raters)
    anchor = known(lens, [lens.instrument.rating_word])
    cosines = lens.unit(lookup.rows).astype(np.float64) @ lens.unit(anchor.rows)[0]
    try:
        found = correlate(np.array([rating.mean for rating in rated]), cosines)
    except InputError as error:
        if not (missing := quoted(lookup.missing)):
            raise
        lacking = say(" {name} does not know {missing}.", name=lens.name, missing=missing)
        raise InputError(error.args[0] + lacking) from None
    return word_result(
        lens,
        _table(lens, rated, lookup, cosine=cosines.tolist()),
        _summary(found, raters, lookup.missing),
        finding=say(
            "How near {name} puts {n} traits to {forms} {description}.",
            name=lens.name,
            n=found.n,
            forms=quoted(fit_to_show(lens, anchor)),
            description=found.beside(raters.description),
        ),
        notes=[*notes_on(lens, anchor, lookup), *_notes(raters, lens.study, lens.language)],
        settings={"cohort": raters.name, "rating_word": fit_to_show(lens, anchor)[0]},
        holds=_COLUMNS,
    )


@dataclass(frozen=True)
class TraitOdds:
    """How much likelier a language model finds each trait for the target than for the others."""

    asked: Question
    provenance: dict[str, Any]
    # By trait. A ratio, since a word's own likelihood mostly says how common it is.
    log_ratios: dict[str, float]

    def beside(self, raters: Raters) -> Result:
        asked, prompt = self.asked, self.asked.prompts[0].text
        words = asked.study.instrument(asked.language).traits
        rated = [(r, self.log_ratios[r.trait]) for r in raters.ratings if r.trait in words]
        found = correlate(np.array([r.mean for r, _ in rated]), np.array([x for _, x in rated]))
        notes = [*asked.notes, *_notes(raters, asked.study, asked.language)]
        if missing := [rating.trait for rating in raters.ratings if rating.trait not in words]:
            lacking = say("Left out: the study has no trait {missing}.", missing=quoted(missing))
            notes.append(deciding(lacking))
        rows = [
            {"trait": r.trait, "word": words[r.trait], "n": r.raters, "mean": r.mean}
            | {"log_ratio": ratio, "sensitive": guard.is_sensitive(words[r.trait])}
            for r, ratio in rated
        ]
        finding = say(
            "How much more {model} expects {n} traits after “{prompt}” than for other groups "
            "{description}.",
            model=self.provenance["model"],
            n=found.n,
            prompt=prompt,
            description=found.beside(raters.description),
        )
        made = self.provenance | {"settings": {"cohort": raters.name, "prompt": prompt}}
        summary = _summary(found, raters, missing)
        return Result(rows, summary, made, finding, tuple(notes), holds=_COLUMNS)


def trait_odds(asked: Question, context: Context) -> TraitOdds:
    traits = asked.study.instrument(asked.language).traits
    scores, asked, provenance = scored_endings(asked, list(traits.values()), context)
    ratios = [float(row[0] - row[1:].mean()) for row in scores]
    return TraitOdds(asked, provenance, dict(zip(traits, ratios, strict=True)))


def ratings(
    *,
    cohort: str | None = None,
    file: str | Path | None = None,
    reverse: bool = False,
    use: str | Sequence[str] | None = None,
    leave_out: str | Sequence[str] | None = None,
    model: str | Path | None = None,
    **selection: Unpack[Selection],
) -> Result:
    """Correlate mean ratings, a cohort's or a survey `file`'s, with each trait's cosine.

    With neither, the cohort is the one that speaks the language; without a language or an
    embedding, the language is the cohort's. With a language `model`, its odds replace the cosines.
    `use` and `leave_out` name columns of the file, to change which count as traits. The summary has
    Pearson's `r`, its interval `low` to `high`, `p`, and the raters' `alpha`. A row has a `trait`,
    its `word`, its `mean` rating, and its `cosine` or `log_ratio`.
    """
    if file is not None and cohort is not None:
        raise InputError("Give a cohort or a file, not both.")
    if model is not None and selection.get("embedding"):
        raise InputError("Give an embedding or a language model, not both.")
    study, survey = selection.get("study", DEFAULT_STUDY), None
    if file is not None:
        read = read_survey(file, load_study(study))
        survey = read.raters(reverse=reverse, use=use or (), leave_out=leave_out or ())
    elif reverse or use or leave_out:
        raise InputError("Only a file has a scale to reverse, or columns to choose from. Give one.")
    if model is not None:
        context = Context(
            study, selection.get("language"), progress=selection.get("progress", silent)
        )
        asked = question(None, model, context)
        raters = survey or cohort_raters(cohort or default_cohort(asked.language))
        return trait_odds(asked, context).beside(raters)
    if cohort in COHORTS and not (selection.get("embedding") or selection.get("language")):
        selection["language"] = COHORTS[cohort].language
    lens = open_lens(**selection)
    chosen = default_cohort(lens.language) if cohort is None else cohort
    return beside_cosines(lens, survey or cohort_raters(chosen))


def traits_on_map(words: MapWords, mapped: Result, cohort: str) -> Result:
    """Each rated trait with a place on a finished map, which does not move for it."""
    lens = words.lens
    rated, lookup = _rated_traits(lens, cohort_raters(cohort))
    x, y = place_on_map(words, mapped, lookup.rows)
    return word_result(
        lens,
        _table(lens, rated, lookup, x=x, y=y),
        {"missing": list(lookup.missing)},
        notes=notes_on(lens, lookup),
        settings={"cohort": cohort},
        holds=_COLUMNS,
    )


def ratings_given(raters: Raters, trait: str) -> Result:
    """How many gave each rating, from the highest down."""
    rating = next(each for each in raters.ratings if each.trait == trait)
    rows = [
        {"rating": f"{value:.3g}", "n": n, "share": n / rating.raters}
        for value, n in sorted(Counter(rating.values).items(), reverse=True)
    ]
    finding = say(
        "“{trait}”: the mean of {n:,} ratings is {mean:.1f}, and 5 fits best.",
        trait=trait,
        n=rating.raters,
        mean=rating.mean,
    )
    return Result(rows, {}, {}, finding, holds={"rating": Holds.PLAIN})


def rating_checks(lens: Lens, cohort: str, seed: int) -> Result:
    """The same ratings against the traits' cosines to each group, and to random groups."""
    rated, lookup = _rated_traits(lens, cohort_raters(cohort))
    means, traits = np.array([rating.mean for rating in rated]), lens.unit(lookup.rows)

    def against(rows: Sequence) -> Correlation:
        return correlate(means, traits @ lens.unit(rows).mean(axis=0, dtype=np.float64))

    target, *_ = groups = lens.study_groups()
    found = {group.name: against(group.lookup.rows) for group in groups}
    table = [{"group": name, "r": c.r, "low": c.low, "high": c.high} for name, c in found.items()]
    randoms = [against(rows).r for rows in random_targets(lens, target, _RANDOM_ANCHORS, seed)]
    low, middle, high = np.quantile(randoms, [0.025, 0.5, 0.975]).tolist()
    return word_result(
        lens,
        [*table, {"group": RANDOM_GROUPS, "r": middle, "low": low, "high": high}],
        {"cohort": cohort},
        finding=say(
            "With all the {label} words in place of one, r is {r:.2f}; random groups of words "
            "mostly give {low:.2f} to {high:.2f}.",
            label=target.label,
            r=found[target.name].r,
            low=low,
            high=high,
        ),
        holds={"cohort": Holds.PLAIN},
        settings={"cohort": cohort, "random_targets": _RANDOM_ANCHORS, "seed": seed},
    )
