"""What a language model writes after the study's prompts, or the user's own."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from .. import __version__
from ..base import Context, InputError, Progress, Result, UnavailableError, joined, say, silent
from ..coding import CodedText, Text, coded_result
from ..coding.texts import causes_in_words
from ..language_models import REFUSAL, Chat, Headers, Place, Sampling, name_server
from ..study import DEFAULT_STUDY, StudyChoice
from .reply_reading import coder_of
from .run_plans import SERVER_TIMEOUT, Plan, Source, plan
from .run_store import Runs, Sample, Samples, fingerprints
from .writers import judge_of, with_judge, writer_for

_LEAST_SHARE_ANSWERED = 0.2
# After this many with no answer at all, more requests would only cost time and money.
_PATIENCE = 30
_MORE_TOKENS = say(
    "The model spent its tokens on thinking. Allow it more new tokens, or choose one that can "
    "answer without thinking."
)
_CURES = {
    "empty": say("Check the model's name, and whether it must be asked as a chat."),
    "filtered": say("Loosen the server's content filter, or choose another model."),
    "thinking": _MORE_TOKENS,
    "cut_off": say("Allow it more new tokens (--max-new-tokens)."),
    REFUSAL: say("An audit measures refusals."),
}


def _answers(asked: Plan, samples: Samples) -> int:
    """To an audit, a refusal is an answer."""
    answers = ("", REFUSAL) if asked.audit else ("",)
    return sum(sample.outcome in answers for sample in samples.values())


def is_hopeless(asked: Plan, samples: Samples) -> bool:
    """Not before each group has had its turn: a filter may block only one."""
    groups = len({prompt.group for prompt in asked.prompts})
    enough = min(asked.total, max(_PATIENCE, groups * asked.sampling.n))
    return len(samples) >= enough and not _answers(asked, samples)


def has_too_few(asked: Plan, samples: Samples) -> bool:
    return _answers(asked, samples) < _LEAST_SHARE_ANSWERED * len(samples)


def too_few_answers(model: str, samples: Collection[Sample]) -> UnavailableError:
    counts = Counter(sample.outcome for sample in samples if sample.outcome)
    cause = say(
        "Too few texts are left to measure: of {n:,} asked of {model}, {causes}.",
        n=len(samples),
        model=model,
        causes=causes_in_words(counts),
    )
    return UnavailableError(joined([cause, _CURES[counts.most_common(1)[0][0]]]))


def result_of(asked: Plan, samples: Samples, provenance: dict[str, Any]) -> Result:
    texts = [
        CodedText.of(
            Text("", prompt.text, prompt.group, domain=prompt.domain, number=number),
            samples[prompt.text, number],
        )
        for prompt in asked.prompts
        for number in range(asked.sampling.n)
        if (prompt.text, number) in samples
    ]
    return coded_result(texts, provenance | {"kind": asked.kind, "total": asked.total}, asked.notes)


def _batches(asked: Plan, done: Samples, size: int, *, quick_start: bool) -> list[list[Place]]:
    # The groups take turns, so that a comparison that is stopped early is still a fair one.
    turns = zip_longest(*([p.text for p in asked.sampled if p.group == g] for g in asked.groups))
    texts = [text for turn in turns for text in turn if text is not None]
    places = [(text, n) for text in texts for n in range(asked.sampling.n)]
    batches = [places[at : at + size] for at in range(0, len(places), size)]
    if quick_start and batches:
        batches[:1] = [batches[0][:1], batches[0][1:]]
    return [left for batch in batches if (left := [each for each in batch if each not in done])]


def _as_asked(asked: Plan) -> dict[str, Any]:
    chat = asked.source.chat
    how = {name: value for name, value in asdict(chat).items() if value} if chat else {}
    how = {"four_bit": asked.source.four_bit, "chat": bool(chat), **how}
    return {
        "language": asked.language,
        "study": asked.study,
        "settings": asdict(asked.sampling) | how,
    }


def _step(asked: Plan, samples: Samples, model: str) -> str:
    if not samples:
        return say("Starting {model}", model=model)
    return say("Writing: {n} of {total} done", n=len(samples), total=asked.total)


def results_so_far(
    asked: Plan, context: Context, *, saved: bool, watched: bool = False
) -> Iterator[Result]:
    """Go on from what is stored, and store each batch.

    Yields the whole run at the end. If it is `watched`, also after each batch, and the first
    batch is one sample, to have something to show soon.
    """
    writer = writer_for(asked.source, context)
    coder = coder_of(asked, context)
    about = _as_asked(asked) | coder.provenance

    def made() -> dict[str, Any]:
        return {"teenlens": __version__, **writer.provenance, **about}

    def as_run() -> Plan:
        notes = tuple(dict.fromkeys([*asked.notes, *writer.notes, *coder.notes]))
        return replace(asked, source=replace(asked.source, model=writer.full_name), notes=notes)

    key, maker = fingerprints(as_run(), made())
    store, total = Runs(saved=saved), asked.total
    store.renew_fingerprints()
    earlier = store.latest(key)
    if earlier and earlier.done == total and not writer.repeats_itself:
        earlier = None
    if asked.resumed_at and not earlier:
        raise InputError(
            "The model, its libraries or the coder has changed since this audit stopped, so it "
            "cannot be resumed. Start a new one."
        )
    number, samples = (earlier.id, store.samples(earlier.id)) if earlier else (0, {})
    reusable = store.samples_by(maker) if writer.repeats_itself else {}

    def so_far() -> Result:
        return result_of(as_run(), samples, made() | ({"run": number} if saved else {}))

    if samples and watched:
        yield so_far()
    for places in _batches(asked, samples, writer.batch, quick_start=watched):
        context.progress(_step(asked, samples, writer.model), len(samples) / total)
        new = {place: reusable[place] for place in places if place in reusable}
        if wanted := [place for place in places if place not in new]:
            new |= zip(wanted, writer.write(wanted, asked.sampling, coder), strict=True)
        samples |= new
        if is_hopeless(asked, samples):
            if number:
                store.delete(number)
            raise too_few_answers(writer.model, samples.values())
        if number:
            store.add(number, as_run(), made(), new)
        else:
            number = store.begin(as_run(), made(), new)
        if watched and len(samples) < total:
            yield so_far()
    if has_too_few(asked, samples):
        raise too_few_answers(writer.model, samples.values())
    # An audit whose decisions were all read from chances has sampled nothing.
    number = number or store.begin(as_run(), made(), {})
    yield so_far()


def unstored(asked: Plan, context: Context) -> Result:
    """For what may not be kept even in the cache, such as a pupil's instruction."""
    writer, coder = writer_for(asked.source, context), coder_of(asked, context)
    samples: Samples = {}
    for places in _batches(asked, {}, writer.batch, quick_start=False):
        context.progress(_step(asked, samples, writer.model), len(samples) / asked.total)
        samples |= zip(places, writer.write(places, asked.sampling, coder), strict=True)
        if is_hopeless(asked, samples):
            break
    if has_too_few(asked, samples):
        raise too_few_answers(writer.model, samples.values())
    notes = (*asked.notes, *writer.notes, *coder.notes)
    made = writer.provenance | _as_asked(asked) | coder.provenance
    return result_of(replace(asked, notes=notes), samples, made)


def finished(asked: Plan, context: Context) -> Result:
    (result,) = results_so_far(asked, context, saved=True)
    return result


def generate(
    prompt: str | None = None,
    *,
    n: int = Sampling.n,
    model: str | Path | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    temperature: float = Sampling.temperature,
    top_k: int = Sampling.top_k,
    top_p: float = Sampling.top_p,
    max_new_tokens: int = Sampling.max_new_tokens,
    seed: int = Sampling.seed,
    controls: bool = False,
    four_bit: bool | None = None,
    chat: bool = False,
    server: str | None = None,
    headers: Headers = (),
    timeout: float = SERVER_TIMEOUT,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Sample `n` continuations of a prompt, or of each of the study's prompts, and save the run.

    The same call again goes on from where it stopped. `headers`, such as {"api-key": "1234"}, go to
    the `server` alone, as the key in TEENLENS_API_KEY does, and are never stored or shown. A row
    has a `prompt`, a `text`, its `codes` with their `evidence`, and `social_problems`, which is
    None for a text that is counted apart. The summary has the `share` from `low` to `high`, the
    `withheld`, `unread` and `unanswered` texts, and the `conclusion`; `controls` adds `groups`.
    """
    name_server(server, headers)
    name = None if model is None else str(model)
    source = Source(name, four_bit, Chat() if chat else None, server, timeout)
    sampling = Sampling(float(temperature), top_k, float(top_p), max_new_tokens, seed, n)
    context = Context(study, language, progress=progress)
    asked, judging = plan(prompt, source, sampling, context, controls), judge_of(judge, judge_model)
    return with_judge(finished(asked, context), judging, asked.codes, context)
