"""Ids that tie a class's sentences, and so their corrections, to that class alone."""

from ... import guard
from ...coding import any_unclaimed, claim
from ...files import fingerprint
from ...writing import forget_corrections
from . import store as stored
from .store import PROMPTS, Answer, Workshop


def _mark(workshop: Workshop) -> str:
    return fingerprint(workshop.join_code, workshop.opened)[:8] + "-"


def _id_of_format_1(answer: Answer) -> str:
    text = guard.PLACEHOLDER if answer.withheld else answer.text
    return fingerprint(answer.prompt.split(), text.split())


def sentence_id(workshop: Workshop, answer: Answer) -> str:
    """Withheld sentences have no words to tell them apart, so each goes by its place."""
    if answer.withheld:
        return _mark(workshop) + fingerprint(answer.pupil, answer.item)
    return _mark(workshop) + _id_of_format_1(answer)


def claim_old_corrections() -> None:
    """Format 1 did not say whose a correction was. It goes to the workshops that are here now."""
    if any_unclaimed():
        claim(
            (_id_of_format_1(answer), sentence_id(workshop, answer))
            for workshop in stored.every()
            for answer in stored.answers(workshop)
            if answer.task == PROMPTS
        )


def forget_corrections_of(workshop: Workshop) -> None:
    claim_old_corrections()
    forget_corrections(_mark(workshop))
