"""The participants' trait ratings beside an embedding's cosines, or a language model's odds."""

from dataclasses import asdict
from pathlib import Path
from typing import Unpack

import numpy as np

from ..clusters.layout import place_among
from ..embeddings.embedding import Lookup
from ..errors import InputError
from ..participants import COHORTS, Rating, cohort_ratings, correlate
from ..progress import silent
from ..results import Result, Row
from ..study import DEFAULT_STUDY
from ..text import quoted
from ..worker import in_this_process
from .cluster_maps import MapWords
from .expectations import question
from .lens import Lens, Selection, open_lens
from .trait_odds import trait_odds, whom


def rated_traits(lens: Lens, cohort: str) -> tuple[list[Rating], Lookup]:
    """The ratings whose trait the embedding knows, and the lookup of every trait's word."""
    traits = lens.instrument.traits
    rated = [rating for rating in cohort_ratings(cohort) if rating.trait in traits]
    lookup = lens.embedding.look_up(traits[rating.trait] for rating in rated)
    return [rating for rating in rated if traits[rating.trait] not in lookup.missing], lookup


def _table(lens: Lens, rated: list[Rating], lookup: Lookup, **columns: list[float]) -> list[Row]:
    n, mean = [rating.raters for rating in rated], [rating.mean for rating in rated]
    rows = lens.word_rows(lookup.rows, lookup.forms, n=n, mean=mean, **columns)
    return [{"trait": rating.trait, **row} for rating, row in zip(rated, rows, strict=True)]


def default_cohort(language: str) -> str:
    return next((name for name, cohort in COHORTS.items() if cohort.language == language), "us")


def ratings(
    *, cohort: str | None = None, model: str | Path | None = None, **selection: Unpack[Selection]
) -> Result:
    """Correlate a cohort's mean ratings with each trait's cosine to the study's rating word.

    Without a cohort, it is the one that speaks the language; without a language or an embedding,
    the language is the cohort's. With a language `model`, its odds take the cosines' place.
    """
    if model is not None:
        if selection.get("embedding"):
            raise InputError("Give an embedding or a language model, not both.")
        study = selection.get("study", DEFAULT_STUDY)
        asked = question(None, model, selection.get("language"), study)
        odds = trait_odds(asked, in_this_process, selection.get("progress", silent))
        return odds.beside(cohort or default_cohort(asked.language))
    if cohort in COHORTS and not (selection.get("embedding") or selection.get("language")):
        selection["language"] = COHORTS[cohort].language
    lens = open_lens(**selection)
    if cohort is None:
        cohort = default_cohort(lens.language)
    rated, lookup = rated_traits(lens, cohort)
    anchor = lens.known([lens.instrument.rating_word])
    cosines = lens.unit(lookup.rows).astype(np.float64) @ lens.unit(anchor.rows)[0]
    try:
        found = correlate(np.array([rating.mean for rating in rated]), cosines)
    except InputError as error:
        lacking = f" {lens.name} does not know {quoted(lookup.missing)}." * bool(lookup.missing)
        raise InputError(f"{error}{lacking}") from None
    return lens.result(
        _table(lens, rated, lookup, cosine=cosines.tolist()),
        {**asdict(found), "cohort": cohort, "missing": list(lookup.missing)},
        finding=(
            f"How near {lens.name} puts {found.n} traits to {quoted(anchor.forms)} "
            f"{found.beside(COHORTS[cohort])}."
        ),
        notes=filter(
            None, [*lens.notes_on(anchor, lookup), lens.instrument.traits_caveat, whom(lens.study)]
        ),
        settings={"cohort": cohort, "rating_word": anchor.forms[0]},
    )


def traits_on_map(words: MapWords, mapped: Result, cohort: str) -> Result:
    """Each rated trait with a place on a finished map, which does not move for it."""
    lens = words.lens
    rated, lookup = rated_traits(lens, cohort)
    places = np.array([[row["x"], row["y"]] for row in mapped.rows])
    x, y = place_among(lens.unit(lookup.rows), lens.unit(words.rows()), places).T.tolist()
    return lens.result(
        _table(lens, rated, lookup, x=x, y=y),
        {"missing": list(lookup.missing)},
        finding="",
        notes=lens.notes_on(lookup),
        settings={"cohort": cohort},
    )
