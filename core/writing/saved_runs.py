"""Listing, reopening, resuming and deleting runs."""

from dataclasses import replace

from ..base import Context, Holds, Progress, Result, counted, say, silent
from ..coding.codebook import STEREOTYPE
from ..coding.coder.coder import FIRST_VERSION, VERSION
from .continuations import finished, result_of
from .judging import judge_of, with_judge
from .run_plans import Plan
from .run_store import Run, Runs

_COLUMNS = (
    "run", "started", "model", "language", "study", "prompts", "groups", "done", "total", "coder",
    "coder_version", "kind",
)  # fmt: skip


def _coder_version(run: Run) -> int:
    return run.provenance.get("coder_version", FIRST_VERSION)


def runs() -> Result:
    """The saved runs, newest first."""
    rows = []
    for run in Runs(saved=True).all():
        asked = Plan.from_stored(run.request)
        groups = len({prompt.group for prompt in asked.prompts})
        about = (run.provenance["model"], asked.language, asked.study)
        size = (len(asked.prompts) // groups, groups, run.done, run.total)
        coder = (run.provenance.get("coder", ""), _coder_version(run), asked.kind)
        rows.append(dict(zip(_COLUMNS, (run.id, run.started, *about, *size, *coder), strict=True)))
    finding = say("{runs} saved.", runs=counted(len(rows), "run"))
    holds = dict.fromkeys(_COLUMNS, Holds.PLAIN)
    return Result(rows, finding=finding, columns=_COLUMNS, holds=holds)


def plan_of(run: int) -> Plan:
    return Plan.from_stored(Runs(saved=True).get(run).request)


def stored_result(run: int) -> Result:
    store = Runs(saved=True)
    stored = store.get(run)
    asked = Plan.from_stored(stored.request)
    provenance = stored.provenance | {"coder_version": _coder_version(stored), "run": run}
    if provenance["coder_version"] < VERSION:
        provenance["coder_lacks"] = [STEREOTYPE]
        note = say(
            "This run was coded by version {old} of the coder, which did not read words in their "
            "context or look for stereotypes. Version {new} can code it again.",
            old=provenance["coder_version"],
            new=VERSION,
        )
        asked = replace(asked, notes=(*asked.notes, note))
    return result_of(asked, store.samples(run), provenance)


def open_run(
    run: int,
    *,
    resume: bool = False,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """A saved run, which needs no model. With `resume`, what it lacks is sampled first."""
    judging, context = judge_of(judge, judge_model), Context(progress=progress)
    return with_judge(_opened(run, resume, context), judging, plan_of(run).codes, context)


def _opened(run: int, resume: bool, context: Context) -> Result:
    stored = Runs(saved=True).get(run)
    if stored.done == stored.total:
        return stored_result(run)
    if resume:
        result = finished(plan_of(run), context)
        if (new := result.provenance["run"]) == run:
            return result
        note = say(
            "The model, its libraries or the coder has changed, so this is a new run: {new}.",
            new=new,
        )
    else:
        result = stored_result(run)
        note = say("`{command} runs {run} --resume` finishes it.", run=run)
    return replace(result, notes=(*result.notes, note))


def delete_run(run: int) -> Result:
    Runs(saved=True).delete(run)
    return Result([], {"removed": run}, {}, say("Deleted run {run}.", run=run))
