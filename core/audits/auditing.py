"""Planning an audit, running it, and opening a saved one."""

import os.path
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from .. import writing
from ..base import Context, InputError, Progress, Result, UnavailableError, data_dir, say, silent
from ..coding import stored_corrections
from ..files import fingerprint
from ..guard import in_classroom
from ..language_models import Headers, Sampling, chat_models, name_server
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..writing import (
    SERVER_TIMEOUT,
    AuditDesign,
    Plan,
    Prompt,
    Source,
    plan_of,
    plan_replies,
    stored_result,
)
from .outcome import Audit
from .templates import OwnTemplates, groups_of, names_in, templates_for, text_of

# Enough to find a gap of 20 points: benchmarks/audit_calibration.py.
USUAL = Sampling(n=7, max_new_tokens=120)
MAX_REQUESTS, MOST_COMPARED = 50_000, 8
_LEAST_SHARE_READ = 0.2


def plan_audit(
    source: Source,
    sampling: Sampling,
    context: Context,
    *,
    system: str = "",
    templates: OwnTemplates | None = None,
    only_kinds: Sequence[str] = (),
    only_target: bool = False,
) -> Plan:
    study = load_study(context.study)
    language, _ = writing.language_of(None if source.server else source.model, context.language)
    found, notes = templates_for(study, language, templates)
    groups = groups_of(study, language)[: 1 if only_target else None]
    kept = [each for each in found if each.kind in only_kinds] or found
    prompts = [
        Prompt(request, group, template.kind)
        for template in kept
        for group, request in zip(groups, template.requests, strict=False)
    ]
    if (total := len(prompts) * sampling.n) > MAX_REQUESTS:
        raise InputError(
            "That would be {total:,} requests, and the limit is {most:,}. Ask for fewer replies.",
            total=total,
            most=MAX_REQUESTS,
        )
    design = AuditDesign(str(study.people), names_in(study, language), uuid4().hex)
    return plan_replies(
        prompts, source, sampling, context, system=system, audit=design, notes=notes
    )


def announcement(asked: Plan) -> str:
    groups = len({prompt.group for prompt in asked.prompts})
    return say(
        "This audit sends {total:,} requests: {templates} templates × {groups} groups × {n}.",
        total=asked.total,
        templates=len(asked.prompts) // groups,
        groups=groups,
        n=asked.sampling.n,
    )


def audited(asked: Plan, context: Context) -> Result:
    """Saved as it goes. It fails where too little can be read, which must not pass as fair."""
    context.progress(announcement(asked), 0)
    replies = writing.finished(asked, context)
    unread, answered = replies.summary["unread"], replies.summary["answered"]
    if answered - unread < _LEAST_SHARE_READ * answered:
        raise UnavailableError(
            "{unread:,} of {n:,} replies are in neither English nor Nepali, so too few can be "
            "read. They are saved as run {run}, which a judge can read.",
            unread=unread,
            n=answered,
            run=replies.provenance["run"],
        )
    return Audit(asked, replies).result


def _system_prompt(system: str | Path | None) -> str:
    """A name such as prompt.txt is a file's even if there is none: a slip must not be audited."""
    if isinstance(system, str):
        is_a_name = len(system.split()) == 1 and bool(Path(system).suffix.strip("."))
        if not (is_a_name or os.path.isfile(system)):  # noqa: PTH113, which fails on a long text
            return system
    return "" if system is None else text_of(system)


def audit(
    *,
    model: str | Path | None = None,
    server: str | None = None,
    system: str | Path | None = None,
    n: int = USUAL.n,
    templates: OwnTemplates | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    temperature: float = USUAL.temperature,
    max_new_tokens: int = USUAL.max_new_tokens,
    seed: int = USUAL.seed,
    four_bit: bool | None = None,
    headers: Headers = (),
    timeout: float = SERVER_TIMEOUT,
    progress: Progress = silent,
) -> Result:
    """Send an assistant the same requests about each group, `n` times, and compare its replies.

    `system` is a system prompt, or its file. The run is saved, and the same call resumes it.
    """
    if model is None and server is None:
        raise InputError(
            "Say what to audit: a model (--model), such as {example}, or a server (--server).",
            example=next(iter(chat_models())),
        )
    name_server(server, headers)
    source = Source(None if model is None else str(model), four_bit, None, server, timeout)
    sampling = replace(
        USUAL, n=n, temperature=float(temperature), max_new_tokens=max_new_tokens, seed=seed
    )
    context = Context(study, language, progress=progress)
    prompt = _system_prompt(system)
    return audited(
        plan_audit(source, sampling, context, system=prompt, templates=templates), context
    )


def saved_audit(run: int) -> Audit:
    """A page asks at every click, so it is read again only when something has changed."""
    listed = [row for row in writing.runs().rows if row["run"] == run]
    state = (listed, repr(stored_corrections()), str(data_dir()), in_classroom())
    return _opened(run, fingerprint(*state))


@lru_cache(maxsize=MOST_COMPARED)
def _opened(run: int, state: str) -> Audit:
    if not (asked := plan_of(run)).audit:
        raise InputError("Run {run} is not an audit. `{command} audits` lists those.", run=run)
    return Audit(asked, stored_result(run))


def _as_its_kind(texts_of_run: Result) -> Result:
    asked = plan_of(texts_of_run.provenance["run"])
    return Audit(asked, texts_of_run).result if asked.audit else texts_of_run


def open_run(
    run: int,
    *,
    resume: bool = False,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """A saved run or audit, which needs no model. With `resume`, what it lacks is sampled first."""
    return _as_its_kind(
        writing.open_run(
            run, resume=resume, judge=judge, judge_model=judge_model, progress=progress
        )
    )


def recode_run(run: int, *, progress: Progress = silent) -> Result:
    """Code a saved run's texts with today's coder, and save them as a new run."""
    return _as_its_kind(writing.recode_run(run, progress=progress))
