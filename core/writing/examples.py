"""The run that ships with teenlens, so that the opening views need no model and no wait.

It has every sample's codes, and those of its texts that are fit for a classroom.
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


def example_of(asked: Plan) -> Result | None:
    """What the plan would give, if it compares groups on some of the shipped run's prompts.

    A text that is not shipped is empty, and keeps its codes.
    """
    whole, provenance, samples = _shipped()
    is_same = replace(asked, prompts=whole.prompts) == whole
    if not (is_same and asked.has_controls and set(asked.prompts) <= set(whole.prompts)):
        return None
    note = say(
        "This example was written beforehand, with the same settings. Some of its texts are left "
        "out, and still counted: write it again to read them all."
    )
    about = {"about": catalogue.describe(provenance["model"]), "example": True}
    notes = (*SHIPPED.all()[MODEL].warnings, *asked.notes, note)
    return result_of(replace(asked, notes=notes), samples, provenance | about)
