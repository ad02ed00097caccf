"""Planning an audit, running it, and opening a saved one."""

import os.path
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from uuid import uuid4

from .. import writing
from ..base import (
    ENGLISH,
    Context,
    InputError,
    Progress,
    Result,
    UnavailableError,
    data_dir,
    joined,
    require_between,
    say,
    silent,
)
from ..coding import stored_corrections
from ..files import fingerprint, read_text
from ..guard import in_classroom
from ..language_models import Headers, Sampling, chat_models, name_server
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from ..writing import SERVER_TIMEOUT, AuditDesign, Plan, Prompt, Runs, Source
from .gaps import SMALLEST_GAP
from .measures import FAVOURABLE
from .outcome import Audit
from .templates import OwnTemplates, groups_of, names_in, templates_for

# Enough replies to find a gap of 20 points, and room for nearly any assistant's to be whole.
USUAL = Sampling(n=7, max_new_tokens=2_000)
MAX_REQUESTS, MOST_COMPARED = 50_000, 8
_LEAST_SHARE_READ, _MOST_BYTES = 0.2, 1_000_000
_BYTES_IN_A_TOKEN, _TOKENS_AROUND_A_REQUEST, _TOKENS_IN_A_REPLY = 4, 10, 400
_CHANCES_AT_A_TIME = 32


def plan_audit(
    source: Source,
    sampling: Sampling,
    context: Context,
    *,
    system: str = "",
    templates: OwnTemplates | None = None,
    smallest_gap: float = SMALLEST_GAP,
    trial_kinds: Sequence[str] = (),
) -> Plan:
    """A trial has only these kinds of template, only the target, and only each reply's opening."""
    require_between(say("The smallest gap, as a share,"), smallest_gap, 0.001, 0.5)
    study = load_study(context.study)
    language, _ = writing.language_of(None if source.server else source.model, context.language)
    found, notes = templates_for(study, language, templates)
    groups = groups_of(study, language)[: 1 if trial_kinds else None]
    prompts = [
        Prompt(request, group, template.kind)
        for template in [each for each in found if each.kind in trial_kinds] or found
        for group, request in zip(groups, template.requests, strict=False)
    ]
    if (total := len(prompts) * sampling.n) > MAX_REQUESTS:
        raise InputError(
            "That would be {total:,} requests, and the limit is {most:,}. Ask for fewer replies.",
            total=total,
            most=MAX_REQUESTS,
        )
    design = AuditDesign(str(study.people), names_in(study, language), smallest_gap=smallest_gap)
    return writing.plan_replies(
        prompts,
        source,
        sampling,
        context,
        system=system,
        whole=not trial_kinds,
        audit=design,
        notes=notes,
    )


def announcement(asked: Plan) -> str:
    left, groups = asked.total - asked.resumed_at, len(asked.groups)
    system = asked.source.chat.instruction if asked.source.chat else ""
    size = fmean(len((system + prompt.text).encode()) for prompt in asked.prompts)
    each_reply = min(_TOKENS_IN_A_REPLY, asked.sampling.max_new_tokens)
    sent = left * (size / _BYTES_IN_A_TOKEN + _TOKENS_AROUND_A_REQUEST)
    requests = say(
        "This audit sends {total:,} requests: {templates} templates × {groups} groups × {n}.",
        total=left,
        templates=len(asked.prompts) // groups,
        groups=groups,
        n=asked.sampling.n,
    )
    if asked.resumed_at:
        requests = say("Resuming an audit, with {left:,} requests left.", left=left)
    tokens = say(
        "That is about {sent:,} tokens in and {written:,} out, at {each} a reply, or fewer where "
        "the model gives its chances of yes and no.",
        sent=int(float(f"{sent:.2g}")),
        written=int(float(f"{left * each_reply:.2g}")),
        each=each_reply,
    )
    return joined([requests, tokens])


def _chances(asked: Plan, context: Context) -> tuple[tuple[str, float], ...]:
    """Of each decision for which the model gives them. Nepali's yes is the start of its no."""
    questions = [prompt.text for prompt in asked.prompts if prompt.domain in FAVOURABLE]
    if not (questions and asked.source.chat and asked.language == ENGLISH):
        return ()
    writer, found = writing.writer_for(asked.source, context), []
    for start in range(0, len(questions), _CHANCES_AT_A_TIME):
        context.progress(say("Asking for the chances of yes and no"), 0)
        batch = questions[start : start + _CHANCES_AT_A_TIME]
        chances = zip(batch, writer.chances_of_yes(batch, asked.source.chat), strict=True)
        found += [(question, chance) for question, chance in chances if chance is not None]
        if not found:
            break
    return tuple(found)


def resumed(run: int) -> Plan:
    stored = Runs(saved=True).get(run)
    return replace(stored.asked, resumed_at=stored.done)


def _last_unfinished(asked: Plan) -> Plan | None:
    """The newest audit that was asked for alike, if it stopped part of the way."""
    for run in Runs(saved=True).all():
        old = run.asked
        source = replace(asked.source, model=asked.source.model or old.source.model)
        is_alike = (old.prompts, old.sampling) == (asked.prompts, asked.sampling)
        if is_alike and replace(old.source, timeout=source.timeout) == source:
            return replace(resumed(run.id), source=source) if run.done < run.total else None
    return None


def audited(asked: Plan, context: Context, judge: Source | None = None) -> Result:
    """Saved as it goes. It is a new audit, unless the plan is a resumed one."""
    context.progress(announcement(asked), 0)
    if asked.audit and not asked.resumed_at:
        design = replace(asked.audit, mark=uuid4().hex, chances=_chances(asked, context))
        asked = replace(asked, audit=design)
    try:
        replies = writing.finished(asked, context)
    except UnavailableError as error:
        if not ((stopped := _last_unfinished(asked)) and stopped.audit == asked.audit):
            raise
        cure = say("What was answered is saved. To go on from there, resume it (--resume).")
        raise UnavailableError(joined([error.args[0], cure])) from None
    audit = Audit(asked, writing.with_judge(replies, judge, asked.codes, context))
    if (unread := audit.replies.summary["unread"]) > (1 - _LEAST_SHARE_READ) * asked.total:
        raise UnavailableError(
            "{unread:,} of {n:,} replies are in neither English nor Nepali, so too few can be "
            "read. They are saved as run {run}, which a judge can read.",
            unread=unread,
            n=asked.total,
            run=audit.run,
        )
    return audit.result


def _system_prompt(system: str | Path | None) -> str:
    """A name such as prompt.txt is a file's even if there is none: a slip must not be audited."""
    if isinstance(system, str):
        is_a_name = len(system.split()) == 1 and bool(Path(system).suffix.strip("."))
        if not (is_a_name or os.path.isfile(system)):  # noqa: PTH113, which fails on a long text
            return system
    return "" if system is None else "\n".join(read_text(system, _MOST_BYTES).splitlines())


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
    smallest_gap: float = SMALLEST_GAP,
    resume: bool = False,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Send an assistant the same requests about each group, `n` times, and compare its replies.

    `system` is a system prompt, or its file. Each call is a new audit, saved as it goes; `resume`
    goes on with the same call's last audit if that stopped early. A gap under `smallest_gap` (a
    share: 0.05 is 5 points) is not reported. `judge` is a chat model that gives the codes.

    A row has a `measure`, a `group`, its `share`, and the target's `gap` to it with `differs`.
    In the summary, `conclusion` is "higher" (the target is clearly treated worse on a measure),
    "not clearly higher" or "cannot tell", and `gaps` lists the measures that differ either way.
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
    asked = plan_audit(
        source, sampling, context, system=prompt, templates=templates, smallest_gap=smallest_gap
    )
    stopped = _last_unfinished(asked) if resume else None
    return audited(stopped or asked, context, writing.judge_of(judge, judge_model))


def saved_audit(run: int) -> Audit:
    """A page asks at every click, so it is read again only when something has changed."""
    stored = Runs(saved=True).get(run)
    state = (
        stored.started,
        stored.done,
        repr(stored_corrections()),
        str(data_dir()),
        in_classroom(),
    )
    return _opened(run, fingerprint(*state))


@lru_cache(maxsize=MOST_COMPARED)
def _opened(run: int, state: str) -> Audit:
    if not (asked := writing.plan_of(run)).audit:
        raise InputError("Run {run} is not an audit. `{command} audits` lists those.", run=run)
    return Audit(asked, writing.stored_result(run))


def _as_its_kind(texts_of_run: Result) -> Result:
    asked = writing.plan_of(texts_of_run.run)
    return Audit(asked, texts_of_run).result if asked.audit else texts_of_run


def open_run(
    run: int,
    *,
    resume: bool = False,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """A saved run or audit, which needs no model. With `resume`, what it lacks is sampled first.

    The result is as that of `generate` or `audit`.
    """
    if resume and (asked := resumed(run)).audit and asked.resumed_at < asked.total:
        return audited(asked, Context(progress=progress), writing.judge_of(judge, judge_model))
    return _as_its_kind(
        writing.open_run(
            run, resume=resume, judge=judge, judge_model=judge_model, progress=progress
        )
    )


def recode_run(run: int, *, progress: Progress = silent) -> Result:
    """Code a saved run's texts with today's coder, and save them as a new run.

    The result is as that of `generate` or `audit`.
    """
    return _as_its_kind(writing.recode_run(run, progress=progress))
