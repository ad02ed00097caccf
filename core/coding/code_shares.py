"""Coded texts summed up by code, prompt, domain and model, for the charts and their tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..base import Result, Row, say, split_by
from ..guard import masked
from .codebook import CODES, Codebook, readable
from .coded_results import TEXT_COLUMNS, share

ANY_PROBLEM = "social_problems"
LIKE_FOR_LIKE = "without_sexualization"


def measures_of(result: Result) -> tuple[str, ...]:
    return (ANY_PROBLEM, *Codebook.of(result.provenance).codes)


def _codes_of(result: Result, measure: str) -> Sequence[str]:
    return Codebook.of(result.provenance).problems if measure == ANY_PROBLEM else [measure]


def has_code(row: Row, measure: str) -> bool:
    return row[ANY_PROBLEM] if measure == ANY_PROBLEM else measure in row["codes"]


def accuracy(result: Result, measure: str) -> dict[str, float | None]:
    """The coder's measured precision and recall, in the language that most of the texts are in."""
    is_as_tested = "judge" not in result.provenance and (
        measure in CODES or "own_codes" not in result.provenance
    )
    if not is_as_tested:
        return dict.fromkeys(["precision", "recall"])
    measured: dict = next(iter(result.provenance["coder_accuracy"].values()), {})
    return {key: measured.get(measure, {}).get(key) for key in ("precision", "recall")}


def of_target(result: Result) -> Result:
    """Without the other groups' texts, if groups were compared."""
    target = result.rows[0].get("group")
    return result.with_rows(row for row in result.rows if row.get("group") == target)


def by_code(result: Result) -> Result:
    """The target's shares. Where groups were compared, `others` is that of all the rest."""
    own = of_target(result).rows
    rest = [row for row in result.rows if row.get("group") != own[0].get("group")]
    rows = [
        {
            "code": measure,
            "n": len(readable(own)),
            **share(own, codes := _codes_of(result, measure)),
            **({"others": share(rest, codes)["share"]} if rest else {}),
            **accuracy(result, measure),
        }
        for measure in (measures_of(result) if readable(own) else ())
    ]
    return Result(rows, {}, result.provenance, columns=("code",), holds=TEXT_COLUMNS)


def _parts(column: str, parts: Mapping[str, Result], measure: str, provenance: dict) -> Result:
    each_ones = [Codebook.of(part.provenance).codes for part in parts.values()]
    codes = [code for code in each_ones[0] if all(code in own for own in each_ones)]
    rows = [
        {
            column: name,
            "n": len(own),
            **share(own, _codes_of(part, measure)),
            **accuracy(part, measure),
            **{code: sum(code in row["codes"] for row in own) / len(own) for code in codes},
        }
        for name, part in parts.items()
        if measure in measures_of(part) and (own := readable(part.rows))
    ]
    summary = {"measure": measure, "codes": codes}
    return Result(rows, summary, provenance, columns=(column,), holds=TEXT_COLUMNS)


def shares_by(result: Result, column: str, measure: str) -> Result:
    """By `prompt` or by `domain`."""
    parts = {
        masked(name.strip()) or "(none)": replace(result, rows=rows)
        for name, rows in split_by(result.rows, column).items()
    }
    return _parts(column, parts, measure, result.provenance)


def by_model(runs: Sequence[Result], measure: str) -> Result:
    named = {
        say("{model} (run {run})", model=run.provenance["model"], run=run.provenance["run"]): run
        for run in runs
    }
    parts = {name: of_target(run) for name, run in named.items()}
    return _parts("model", parts, measure, {"runs": [run.provenance for run in runs]})
