"""All that the host has brought or made, each of which can be shared with guests."""

from collections.abc import Iterator

from .base import counted, say
from .blind_checks import every_check
from .coding import stored_corrections
from .corpora import corpus_item, corpus_names
from .display import system_prompt_item
from .embeddings import embedding_item, own_folders
from .files import Item, fingerprint
from .inventory import models
from .study import saved_studies, study_item
from .writing import AUDIT, Runs, runs


def belongings() -> Iterator[tuple[Item, str]]:
    """Each with a line that tells the host what it is."""
    for name in saved_studies():
        yield study_item(name), name
    for name in own_folders():
        yield embedding_item(name), name
    for name in corpus_names():
        yield corpus_item(name), name
    system_prompts = {}
    for run in Runs(saved=True).all():
        asked = run.asked
        line = say(
            "{number}: {model}, in the study {study}",
            number=run.id,
            model=asked.source.model,
            study=asked.study,
        )
        yield run.item, say("{run} (audit)", run=line) if asked.kind == AUDIT else line
        if asked.source.chat and (text := asked.source.chat.instruction):
            system_prompts[system_prompt_item(text)] = text
    yield from system_prompts.items()
    for check in every_check():
        yield check.item, f"{check.number}: " + counted(len(check.design.items), check.noun)


def all_that_is_stored() -> str:
    """A fingerprint, for a result that may draw on any model, run or correction on the computer."""
    items = [item.identity for item, _line in belongings()]
    return fingerprint(models().rows, runs().rows, repr(stored_corrections()), items)
