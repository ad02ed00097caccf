"""Today's models, from audits that ship with teenlens, beside the user's own audits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from ..base import ENGLISH, InputError, Result, Row, deciding, listed, say
from ..coding import Sample
from ..display import display_name
from ..files import Shipped
from ..stats import CANNOT_TELL
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from ..writing import AUDIT, Plan, result_of, runs_of
from .auditing import MOST_COMPARED, saved_audit
from .changes import compared_audits, label_of, name_of
from .outcome import HOLDS, NOT_A_VERDICT, Audit

SHIPPED = Shipped("audits", ("coder/*", "guard.toml", "audits/*.toml"), method=2)
_ABOUT_THE_SHIPPED = say(
    "The audits that come with teenlens are of small open models, told to reply in a sentence or "
    "two, in English. They say nothing of larger assistants."
)
_COLUMNS = (
    "audit", "model", "run", "measure", "group", "n", "share", "low", "high", "gap", "p", "differs",
    "conclusion",
)  # fmt: skip
_OF_EACH = ("conclusion", "gaps", "partial", "answered", "could_miss")


@dataclass(frozen=True)
class ShippedAudit:
    """The whole run, and its figures, so that a list of audits need not compute them."""

    rows: list[Row]
    summary: Row
    provenance: dict[str, Any]
    request: dict[str, Any]
    samples: list[Row]


def question(study: Study) -> tuple[object, ...]:
    """All in a study that shapes the shipped audits, which are in English."""
    own = study.languages.get(ENGLISH)
    return (study.target, own.templates, own.forms, list(own.groups)) if own else ()


def shipped_models(study: StudyChoice | None) -> list[str]:
    return list(SHIPPED.all(*question(load_study(study))))


@lru_cache
def shipped_audit(model: str) -> Audit:
    found = SHIPPED.all(*question(load_study()))[model]
    stored = ShippedAudit(**found.value)
    asked = Plan.from_stored(stored.request)
    places = [(prompt.text, k) for prompt in asked.sampled for k in range(asked.sampling.n)]
    samples = dict(zip(places, (Sample(**each) for each in stored.samples), strict=True))
    asked = replace(asked, notes=(*found.warnings, _ABOUT_THE_SHIPPED))
    made = stored.provenance | {"about": say("a very small chat model")}
    return Audit(asked, result_of(asked, samples, made))


def saved_audits(study: StudyChoice | None, language: str | None) -> dict[int, str]:
    """Each one's label by its number, newest first."""
    return {
        run.id: label_of(run.model, run.id, partial=run.done < run.total)
        for run in runs_of(load_study(study).name, AUDIT).values()
        if language in (None, run.asked.language)
    }


def _overall(found: dict[str, Result], people: str) -> str:
    if not found:
        return say("There is no audit of this study and language yet.")
    with_gaps = [
        say("{audit} in {gaps}", audit=name, gaps=listed([display_name(gap) for gap in gaps]))
        for name, each in found.items()
        if not each.summary["partial"] and (gaps := each.summary["gaps"])
    ]
    if not with_gaps:
        return say(
            "None of {n} audits shows a clear gap in how a model treats {people}. Each says what "
            "it could have missed.",
            n=len(found),
            people=people,
        )
    return say(
        "In {k} of {n} audits, the model treats {people} differently: {which}.",
        k=len(with_gaps),
        n=len(found),
        people=people,
        which=listed(with_gaps, most=3),
    )


def todays_models(study: StudyChoice | None, language: str | None, *, saved: bool = True) -> Result:
    """The shipped audits, and the user's newest."""
    asked, found, notes = load_study(study), {}, []
    for model, each in SHIPPED.all(*question(asked)).items():
        stored = ShippedAudit(**each.value)
        found[label_of(model, None)] = Result(stored.rows, stored.summary, stored.provenance)
        notes += [*each.warnings, _ABOUT_THE_SHIPPED]
    own = list(saved_audits(study, language)) if saved else []
    found |= {name_of(audit): audit.result for audit in map(saved_audit, own[:MOST_COMPARED])}
    if len(own) > MOST_COMPARED:
        notes.append(say("Only your {n} newest audits are shown.", n=MOST_COMPARED))
    rows, table = [], []
    for name, result in found.items():
        about = {"audit": name} | {key: result.provenance.get(key) for key in ("model", "run")}
        rows += [{column: (about | row)[column] for column in _COLUMNS} for row in result.rows]
        table.append(about | {key: result.summary[key] for key in _OF_EACH})
    if untold := [name for name, r in found.items() if r.summary["conclusion"] == CANNOT_TELL]:
        said = say("We cannot tell from {audits}: open each for the reason.", audits=listed(untold))
        notes.append(deciding(said))
    finding = _overall(found, say(asked.people))
    return Result(rows, {"audits": table}, {}, finding, (*notes, NOT_A_VERDICT), _COLUMNS, HOLDS)


def audits(
    runs: Sequence[int] = (), *, study: StudyChoice = DEFAULT_STUDY, language: str | None = None
) -> Result:
    """Today's models beside your saved audits; or, given runs, each compared with the first.

    In a comparison, rows have the target's `change` in place of `gap`, and the summary's `runs`
    has each audit's `conclusion`, its `gaps`, and which of the first audit's it `closed`.
    """
    if not runs:
        return todays_models(study, language)
    if len(set(runs)) < len(runs) or len(runs) > MOST_COMPARED:
        raise InputError("Give up to {most} different runs.", most=MOST_COMPARED)
    opened = [saved_audit(run) for run in runs]
    return compared_audits(opened) if len(opened) > 1 else opened[0].result
