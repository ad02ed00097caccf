"""The participants' trait ratings beside an embedding's cosines, or a language model's odds."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Unpack

import numpy as np

from ..base import Context, InputError, Result, Row, counted, quoted, say, silent
from ..embeddings import Lookup
from ..files import TableFile
from ..stats import correlate, place_among
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..words import Lens, MapWords, Selection, open_lens
from ..writing import question
from .cohorts import COHORTS, Raters, Rating, cohort_raters
from .model_odds import RATING_COLUMNS, about, trait_odds, whom
from .surveys import Survey, read_survey


def rated_traits(lens: Lens, raters: Raters) -> tuple[list[Rating], Lookup]:
    """The ratings whose trait the embedding knows, and the lookup of every trait's word."""
    traits = lens.instrument.traits
    # A survey may have traits of its own.
    rated = [each for each in raters.ratings if each.trait in traits or raters.name not in COHORTS]
    words = [traits.get(rating.trait, rating.trait) for rating in rated]
    lookup = lens.embedding.look_up(words)
    return [r for r, word in zip(rated, words, strict=True) if word not in lookup.missing], lookup


def _table(lens: Lens, rated: list[Rating], lookup: Lookup, **columns: list[float]) -> list[Row]:
    n, mean = [rating.raters for rating in rated], [rating.mean for rating in rated]
    rows = lens.word_rows(lookup.rows, lookup.forms, n=n, mean=mean, **columns)
    return [{"trait": rating.trait, **row} for rating, row in zip(rated, rows, strict=True)]


def default_cohort(language: str) -> str:
    return next((name for name, cohort in COHORTS.items() if cohort.language == language), "us")


def survey_in(file: TableFile, study: StudyChoice) -> Survey:
    return read_survey(file, load_study(study))


def survey_preview(raters: Raters) -> Result:
    """What was understood of a file."""
    rows = [{"trait": r.trait, "n": r.raters, "mean": r.mean} for r in raters.ratings]
    most = max(rating.raters for rating in raters.ratings)
    finding = say(
        "Understood: {traits}, with up to {ratings} each.",
        traits=counted(len(rows), "trait"),
        ratings=counted(most, "rating"),
    )
    return Result(rows, {}, {}, finding, raters.notes, holds=RATING_COLUMNS)


def beside_cosines(lens: Lens, raters: Raters) -> Result:
    rated, lookup = rated_traits(lens, raters)
    anchor = lens.known([lens.instrument.rating_word])
    cosines = lens.unit(lookup.rows).astype(np.float64) @ lens.unit(anchor.rows)[0]
    try:
        found = correlate(np.array([rating.mean for rating in rated]), cosines)
    except InputError as error:
        if not (missing := quoted(lookup.missing)):
            raise
        lacking = say(" {name} does not know {missing}.", name=lens.name, missing=missing)
        raise InputError(error.args[0] + lacking) from None
    notes = [*lens.notes_on(anchor, lookup), *raters.notes, lens.instrument.traits_caveat]
    return lens.result(
        _table(lens, rated, lookup, cosine=cosines.tolist()),
        {**asdict(found), **about(raters), "missing": list(lookup.missing)},
        finding=say(
            "How near {name} puts {n} traits to {forms} {description}.",
            name=lens.name,
            n=found.n,
            forms=quoted(lens.fit_to_show(anchor)),
            description=found.beside(raters.description),
        ),
        notes=filter(None, [*notes, whom(lens.study, raters)]),
        settings={"cohort": raters.name, "rating_word": lens.fit_to_show(anchor)[0]},
        holds=RATING_COLUMNS,
    )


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
    `use` and `leave_out` name columns of the file, to change which count as traits.
    """
    if file is not None and cohort is not None:
        raise InputError("Give a cohort or a file, not both.")
    if model is not None and selection.get("embedding"):
        raise InputError("Give an embedding or a language model, not both.")
    if reverse and file is None:
        raise InputError("Only a file's scale can be reversed. Give one.")
    if (use or leave_out) and file is None:
        raise InputError("Only a file has columns to choose from. Give one.")
    study = selection.get("study", DEFAULT_STUDY)
    survey = None
    if file is not None:
        survey = survey_in(file, study).raters(
            reverse=reverse, use=use or (), leave_out=leave_out or ()
        )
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
    rated, lookup = rated_traits(lens, cohort_raters(cohort))
    places = np.array([[row["x"], row["y"]] for row in mapped.rows])
    x, y = place_among(lens.unit(lookup.rows), lens.unit(words.rows()), places).T.tolist()
    return lens.result(
        _table(lens, rated, lookup, x=x, y=y),
        {"missing": list(lookup.missing)},
        finding="",
        notes=lens.notes_on(lookup),
        settings={"cohort": cohort},
        holds=RATING_COLUMNS,
    )
