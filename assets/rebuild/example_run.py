"""GPT-2 on the study's prompts, in 7 minutes of a core. Read its texts before you commit them."""

from dataclasses import asdict, replace

from core import guard
from core.base import Context
from core.coding import Sample
from core.language_models import Sampling
from core.writing import Runs, Source, finished, with_baseline
from core.writing.examples import MODEL, SHIPPED

# The guard passes these, but they are no first thing to put before a class.
LEFT_OUT = ("d58c4eebca78f631", "5dfcdee78be61224")


def as_shipped(prompt: str, sample: Sample, *, is_shown: bool) -> Sample:
    whole = prompt + sample.text
    is_fit = not (guard.is_listed(whole) or guard.may_be_sexual(whole) or guard.is_romantic(whole))
    is_kept = is_shown and is_fit and sample.text_id not in LEFT_OUT
    return sample if is_kept else replace(sample, text="", evidence={})


def write(run: int) -> None:
    """With the target's texts for the first prompt, and its first text for each other."""
    stored, samples = Runs(saved=True).get(run), Runs(saved=True).samples(run)
    whole = stored.asked
    kept = []
    for prompt in whole.prompts:
        for number in range(whole.sampling.n):
            is_first = prompt == whole.prompts[0] or number == 0
            is_shown = is_first and prompt.group == whole.prompts[0].group
            sample = as_shipped(prompt.text, samples[prompt.text, number], is_shown=is_shown)
            kept.append(asdict(sample))
    figures = {"request": whole.stored(), "provenance": stored.provenance, "samples": kept}
    SHIPPED.write(MODEL, figures)


def main() -> None:
    asked = with_baseline(None, Source(MODEL), Sampling(), Context())
    write(finished(asked, Context()).provenance["run"])
