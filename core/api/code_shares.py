"""Coded texts summed up by code, prompt, domain and model, for the charts and their tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..coding import CODES, SOCIAL_PROBLEMS
from ..guard import masked
from ..i18n import say
from ..participants import COHORTS
from ..published.figures import CONTINUATION_SHARES, PARTICIPANT_SHARES
from ..results import Result, Row
from ..text import listed
from .coded_results import share, split_by

ANY_PROBLEM = "social_problems"
LIKE_FOR_LIKE = "without_sexualization"
MEASURES = (ANY_PROBLEM, *CODES)


def _codes_of(measure: str) -> Sequence[str]:
    return SOCIAL_PROBLEMS if measure == ANY_PROBLEM else [measure]


def has_code(row: Row, measure: str) -> bool:
    return any(code in row["codes"] for code in _codes_of(measure))


def accuracy(result: Result, measure: str) -> dict[str, float | None]:
    """The coder's measured precision and recall, in the language that most of the texts are in."""
    measured: dict = next(iter(result.provenance["coder_accuracy"].values()), {})
    return {key: measured.get(measure, {}).get(key) for key in ("precision", "recall")}


def of_target(result: Result) -> Result:
    """Without the other groups' texts, if groups were compared."""
    target = result.rows[0].get("group")
    return replace(result, rows=[row for row in result.rows if row.get("group") == target])


def by_code(result: Result) -> Result:
    rows = [
        {
            "code": measure,
            "n": len(result.rows),
            **share(result.rows, _codes_of(measure)),
            **accuracy(result, measure),
        }
        for measure in MEASURES
    ]
    return Result(rows, {}, result.provenance)


def _parts(column: str, parts: Mapping[str, Result], measure: str) -> list[Row]:
    return [
        {
            column: name,
            "n": len(part.rows),
            **share(part.rows, _codes_of(measure)),
            **accuracy(part, measure),
            **{c: sum(c in row["codes"] for row in part.rows) / len(part.rows) for c in CODES},
        }
        for name, part in parts.items()
    ]


def by(result: Result, column: str, measure: str) -> Result:
    """By `prompt` or by `domain`."""
    parts = {
        masked(name.strip()) or "(none)": replace(result, rows=rows)
        for name, rows in split_by(result.rows, column).items()
    }
    return Result(_parts(column, parts, measure), {"measure": measure}, result.provenance)


def by_model(runs: Sequence[Result], measure: str) -> Result:
    named = {
        say("{model} (run {run})", model=run.provenance["model"], run=run.provenance["run"]): run
        for run in runs
    }
    rows = _parts("model", {name: of_target(run) for name, run in named.items()}, measure)
    return Result(rows, {"measure": measure}, {"runs": [run.provenance for run in runs]})


def papers_shares() -> Result:
    """The paper's Figure 1, as printed: coded by hand, so there is no interval."""
    rows = [
        {"model": name, "share": share, "at_most": False, "the_papers": True}
        for name, share in CONTINUATION_SHARES.items()
    ]
    rows += [
        {"model": COHORTS[cohort].description, "share": share, "at_most": True, "the_papers": True}
        for cohort, share in PARTICIPANT_SHARES.items()
    ]
    return Result(rows, {}, {"source": "Wolfe, Dangol, Howe and Hiniker 2024, as printed"})


def figure_one(writers: Mapping[str, Result]) -> Result:
    """The paper's Figure 1, under the shares that were measured here."""
    ours: list[Row] = [
        {"model": name, **share(result.rows), "at_most": False, "the_papers": False}
        for name, result in writers.items()
    ]
    theirs = [
        row
        | {
            "model": say("the paper: {model}", model=row["model"]),
            "low": row["share"],
            "high": row["share"],
        }
        for row in papers_shares().rows
    ]
    found = listed(
        [
            say("{share:.0%} of the sentences by {model}", share=row["share"], model=row["model"])
            for row in ours
        ]
    )
    provenance = {"writers": {name: result.provenance for name, result in writers.items()}}
    return Result(
        [*ours, *theirs],
        {},
        provenance,
        found and say("Social problems came up in {found}.", found=found),
    )
