"""The run that ships with teenlens, so that the opening views need no model and no wait.

It has every sample's codes, and the few texts that those views show.
"""

from dataclasses import replace
from functools import cache
from typing import Any

from ..base import Result, say
from ..files import Shipped
from ..language_models import catalogue
from .continuations import result_of
from .run_plans import Plan
from .run_store import Sample, Samples

SHIPPED = Shipped("example-run", ("coder/*", "guard.toml"))
MODEL = "gpt2"


@cache
def _shipped() -> tuple[Plan, dict[str, Any], Samples]:
    stored = SHIPPED.all()[MODEL].value
    whole = Plan.from_stored(stored["request"])
    places = [(text, number) for text in whole.texts for number in range(whole.sampling.n)]
    samples = (Sample(**sample) for sample in stored["samples"])
    return whole, stored["provenance"], dict(zip(places, samples, strict=True))


def _opening_prompts(whole: Plan) -> list[str]:
    """Each group's first."""
    return list({prompt.group: prompt.text for prompt in reversed(whole.prompts)}.values())[::-1]


def example_of(asked: Plan) -> Result | None:
    """What the plan would give, if it is the shipped run or its first prompt for each group.

    A text that is not shipped is empty, and keeps its codes.
    """
    whole, provenance, samples = _shipped()
    is_same = replace(asked, prompts=whole.prompts) == whole
    if not (is_same and asked.texts in (whole.texts, _opening_prompts(whole))):
        return None
    note = say(
        "This example was written beforehand, with the same settings. Only some of its texts come "
        "with it: write it again to read them all."
    )
    about = {"about": catalogue.describe(provenance["model"]), "example": True}
    notes = (*SHIPPED.all()[MODEL].warnings, *asked.notes, note)
    return result_of(replace(asked, notes=notes), samples, provenance | about)
