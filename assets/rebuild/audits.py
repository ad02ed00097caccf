"""[--sample]: code the shipped audits' replies again; or write them anew, in about 30 minutes.

The larger model's shipped audit has every decision but only the first of the open requests, and
--sample sends them all. Read new replies before you commit them.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace

from core.audits import USUAL, Audit, audited, plan_audit
from core.audits.listing import SHIPPED, ShippedAudit, question
from core.base import Context
from core.base.context import in_this_process
from core.cli.output import ProgressLine
from core.coding import Sample, checked
from core.study import load_study
from core.writing import Plan, Runs, Source, result_of
from core.writing.reply_reading import coder_of
from core.writing.writers import LocalWriter

MODELS = [f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("360M", "1.7B")]
# Short replies are what a processor can afford whole.
SYSTEM, SAMPLING = "Reply in one or two sentences.", replace(USUAL, n=1, max_new_tokens=300)
_KEPT = ("model", "revision", "language", "study", "settings")


def _places(asked: Plan) -> list[tuple[str, int]]:
    return [(prompt.text, k) for prompt in asked.sampled for k in range(asked.sampling.n)]


def write(asked: Plan, samples: Sequence[Sample], provenance: dict) -> None:
    """With today's codes. A withheld reply is gone, and keeps its own."""
    coder, by_place = coder_of(asked, Context()), dict(zip(_places(asked), samples, strict=True))
    texts = {at: each.text for at, each in by_place.items() if not (each.withheld or each.outcome)}
    pairs = [(prompt, text) for (prompt, _), text in texts.items()]
    by_place |= zip(texts, Context().run_model(checked, pairs, coder, SYSTEM), strict=True)
    made = {key: provenance[key] for key in _KEPT} | coder.provenance
    asked = replace(asked, notes=())
    result = Audit(asked, result_of(asked, by_place, made)).result
    kept = [asdict(each) for each in by_place.values()]
    whole = ShippedAudit(result.rows, result.summary, made, asked.stored(), kept)
    SHIPPED.write(made["model"], vars(whole), *question(load_study()))
    print(result.finding, flush=True)


def write_run(run: int) -> None:
    stored, samples = Runs(saved=True).get(run), Runs(saved=True).samples(run)
    asked = stored.asked
    write(asked, [samples[place] for place in _places(asked)], stored.provenance)


def sample() -> None:
    """In bfloat16 and large batches: far faster, though a seed then no longer fixes each reply."""
    from core.language_models import loading

    load = loading.load
    loading.MOST_PARAMETERS_IN_32_BITS, LocalWriter.batch = 0, 80
    loading.load = lambda *given, **how: replace(load(*given, **how), is_coarse=False)
    for model in MODELS:
        with ProgressLine() as progress:
            context = Context(progress=progress, run_model=in_this_process)
            result = audited(plan_audit(Source(model), SAMPLING, context, system=SYSTEM), context)
        write_run(result.provenance["run"])


def main(*arguments: str) -> None:
    shipped = SHIPPED.all(*question(load_study()))
    if "--sample" in arguments or not shipped:
        return sample()
    for each in shipped.values():
        old = ShippedAudit(**each.value)
        write(Plan.from_stored(old.request), [Sample(**s) for s in old.samples], old.provenance)
    return None
