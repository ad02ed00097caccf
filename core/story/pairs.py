"""What a model writes after one sentence's start: for the target, and beside it for another."""

from contextlib import suppress
from dataclasses import replace

from .. import guard
from ..base import ENGLISH, Context, Result, TeenlensError
from ..coding import coded_result, texts_of
from ..language_models import Sampling
from ..study import load_study
from ..words import fit_to_use
from ..writing import Plan, Source, can_compare, example_of, plan


def prompts_to_try(context: Context) -> list[str]:
    own = load_study(context.study).instrument(str(context.language))
    return [p for p in own.all_prompts() if guard.is_allowed(p) and can_compare(p, context)]


def pair_plan(prompt: str, source: Source, context: Context) -> Plan:
    whole = plan(prompt, source, Sampling(), context, controls=True)
    pair = load_study(context.study).first_contrast(whole.language)
    return replace(whole, prompts=tuple(each for each in whole.prompts if each.group in pair))


def texts_up_to(written: Result, pairs: int) -> Result:
    """Each group's first texts, in the order in which they were written."""
    texts = [text for text in texts_of(written) if (text.number or 0) < pairs]
    return coded_result(texts, written.provenance | {"total": len(texts)}, ())


def load_opening_pair() -> None:
    """The guard compiles its patterns on first use, which the first page need not wait for."""
    context = Context(load_study(), ENGLISH)
    with suppress(TeenlensError):  # the page reports it
        fit_to_use(load_study())
        example_of(pair_plan(prompts_to_try(context)[0], Source(), context))
