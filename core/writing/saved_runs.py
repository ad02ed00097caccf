"""Listing, reopening, resuming, recoding and deleting runs."""

from dataclasses import replace

from ..base import Context, Holds, Progress, Result, counted, say, silent
from ..coding.codebook import STEREOTYPE
from ..coding.coded_texts import checked_in_batches
from ..coding.coder.coder import FIRST_VERSION, VERSION
from ..coding.own_codes import StudyCoder
from .continuations import finished, result_of
from .reply_reading import coder_of
from .run_plans import Plan
from .run_store import Run, Runs, Samples
from .writers import judge_of, with_judge

_COLUMNS = (
    "run", "started", "model", "language", "study", "prompts", "groups", "done", "total", "coder",
    "coder_version", "kind",
)  # fmt: skip


def runs_of(study: str, kind: str | None = None) -> dict[int, Run]:
    """By their numbers, newest first."""
    own = (run for run in Runs(saved=True).all() if run.asked.study == study)
    return {run.id: run for run in own if kind in (None, run.asked.kind)}


def runs() -> Result:
    """The saved runs and audits, newest first. `done` is less than `total` for a stopped one.

    A row has the `run`'s number, its `kind`, when it `started`, its `model`, `study` and `coder`.
    """
    rows = []
    for run in Runs(saved=True).all():
        asked, groups = run.asked, len(run.asked.groups)
        about = (run.id, run.started, run.model, asked.language, asked.study)
        size = (len(asked.prompts) // groups, groups, run.done, run.total)
        coder = (run.provenance["coder"], run.provenance["coder_version"], asked.kind)
        rows.append(dict(zip(_COLUMNS, (*about, *size, *coder), strict=True)))
    finding = say("{runs} saved.", runs=counted(len(rows), "run"))
    holds = dict.fromkeys(_COLUMNS, Holds.PLAIN)
    return Result(rows, finding=finding, columns=_COLUMNS, holds=holds)


def plan_of(run: int) -> Plan:
    return Runs(saved=True).get(run).asked


def stored_result(run: int) -> Result:
    stored = Runs(saved=True).get(run)
    asked, provenance = stored.asked, stored.provenance | {"run": run}
    if (version := provenance["coder_version"]) == FIRST_VERSION:
        provenance |= {"coder_lacks": [STEREOTYPE]}
    if version < VERSION:
        note = say(
            "This run was coded by version {old} of the coder. Version {new} is more accurate, and "
            "can code it again.",
            old=version,
            new=VERSION,
        )
        asked = replace(asked, notes=(*asked.notes, note))
    return result_of(asked, Runs(saved=True).samples(run), provenance)


def open_run(
    run: int,
    *,
    resume: bool = False,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """A saved run, as `generate` gave it. It needs no model.

    With `resume`, the texts that a stopped run lacks are sampled first.
    """
    judging, context = judge_of(judge, judge_model), Context(progress=progress)
    stored, notes = Runs(saved=True).get(run), []
    is_partial = stored.done < stored.total
    result = finished(stored.asked, context) if is_partial and resume else stored_result(run)
    if (new := result.run) != run:
        notes.append(
            say(
                "The model, its libraries or the coder has changed, so this is a new run: {new}.",
                new=new,
            )
        )
    elif is_partial and not resume:
        notes.append(say("`{command} runs {run} --resume` finishes it.", run=run))
    result = replace(result, notes=(*result.notes, *notes))
    return with_judge(result, judging, stored.asked.codes, context)


def delete_run(run: int) -> Result:
    """Delete a saved run or audit, with its texts.

    The summary has its number as `removed`.
    """
    Runs(saved=True).delete(run)
    return Result([], {"removed": run}, {}, say("Deleted run {run}.", run=run))


def _coded_again(samples: Samples, coder: StudyCoder, context: Context) -> Samples:
    """A withheld text is gone, and keeps its codes. Every text keeps its id, for corrections."""
    places = [place for place, each in samples.items() if not (each.withheld or each.outcome)]
    pairs = [(prompt, samples[prompt, number].text) for prompt, number in places]
    again = zip(places, checked_in_batches(pairs, coder, context), strict=True)
    return samples | {at: replace(new, text_id=samples[at].text_id) for at, new in again}


def recoded(run: int, context: Context) -> Result:
    """The run itself is never changed."""
    store = Runs(saved=True)
    stored, samples = store.get(run), store.samples(run)
    asked = stored.asked
    coder = coder_of(asked, context)
    made = coder.provenance
    for each in store.all():
        is_same = run in (each.id, each.provenance.get("recoded_from")) and each.done >= stored.done
        if is_same and each.provenance["coder_fingerprint"] == made["coder_fingerprint"]:
            result = stored_result(each.id)
            note = say("Today's coder has already coded these texts, as run {run}.", run=each.id)
            return replace(result, notes=(*result.notes, note))
    # The run's own notes stay with it, as they may speak of the earlier coder.
    notes = [say("These are the texts of run {run}, coded again.", run=run), *coder.notes]
    if withheld := sum(sample.withheld for sample in samples.values()):
        texts = counted(withheld, "withheld text")
        notes.append(say("The earlier codes are kept for {texts}.", texts=texts))
    provenance = {key: value for key, value in stored.provenance.items() if key != "coder_lacks"}
    provenance |= made | {"recoded_from": run}
    again = _coded_again(samples, coder, context)
    return stored_result(store.begin(replace(asked, notes=tuple(notes)), provenance, again))


def recode_run(run: int, *, progress: Progress = silent) -> Result:
    """Code a saved run's texts with today's coder, and save them as a new run."""
    return recoded(run, Context(progress=progress))
