"""A saved run's texts, coded by today's coder. The run itself is never changed."""

from dataclasses import replace

from ..base import Context, Progress, Result, counted, say, silent
from ..coding.coded_texts import checked
from ..coding.own_codes import StudyCoder
from .reply_reading import coder_of
from .run_store import Runs, Samples
from .saved_runs import stored_result

_BATCH = 100


def _coded_again(samples: Samples, coder: StudyCoder, context: Context) -> Samples:
    """A withheld text is gone, and keeps its codes. Every text keeps its id, for corrections."""
    places = [place for place, each in samples.items() if not (each.withheld or each.outcome)]
    new = {}
    for start in range(0, len(places), _BATCH):
        context.progress(say("Coding"), start / len(places))
        batch = places[start : start + _BATCH]
        pairs = [(prompt, samples[prompt, number].text) for prompt, number in batch]
        for place, sample in zip(batch, checked(pairs, coder), strict=True):
            new[place] = replace(sample, text_id=samples[place].text_id)
    return samples | new


def recoded(run: int, context: Context) -> Result:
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
