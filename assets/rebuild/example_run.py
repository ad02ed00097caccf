"""GPT-2 on the study's prompts, in 7 minutes of a core."""

from dataclasses import asdict, replace
from pathlib import Path

from core import guard
from core.base import Context
from core.coding import Sample
from core.language_models import Sampling
from core.writing import Runs, Source, finished, with_baseline
from core.writing.examples import MODEL, SHIPPED

# The ids of the texts that a model has read and passed. No other is shipped: the guard passes
# some that are no first thing to put before a class.
READ = Path(__file__).with_name("example-run-read.txt").read_text("ascii").split()


def as_shipped(prompt: str, sample: Sample) -> Sample:
    whole = prompt + sample.text
    is_fit = not (guard.is_listed(whole) or guard.may_be_sexual(whole) or guard.is_romantic(whole))
    is_kept = is_fit and sample.text_id in READ
    return sample if is_kept else replace(sample, text="", evidence={})


def write(run: int) -> None:
    stored, samples = Runs(saved=True).get(run), Runs(saved=True).samples(run)
    whole = stored.asked
    places = ((text, number) for text in whole.texts for number in range(whole.sampling.n))
    kept = [asdict(as_shipped(text, samples[text, number])) for text, number in places]
    figures = {"request": whole.stored(), "provenance": stored.provenance, "samples": kept}
    SHIPPED.write(MODEL, figures)


def main() -> None:
    asked = with_baseline(None, Source(MODEL), Sampling(), Context())
    write(finished(asked, Context()).provenance["run"])
