"""A workshop's answers as they may be projected: approved, and from enough pupils."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...base import Context, InputError, Result, counted, say
from ...coding import coded, coded_result, texts_of
from ...guard import FEWEST_PUPILS
from ..cohorts import Raters, Rating
from . import store as stored
from .sentence_ids import claim_old_corrections, sentence_id
from .store import APPROVED, RATINGS, Answer, Workshop

THIS_CLASS = say("this class")
# The paper's two, and two more.
INSTRUCTION_THEMES = ("diversity", "positivity", "accuracy", say("asking teenagers"))


class TooFewError(InputError):
    """So few answers that a reader might tell whose they are."""


def approved_answers(workshop: Workshop, task: str) -> list[Answer]:
    if task not in workshop.form:
        raise InputError("This workshop did not have that task.")
    fit = [a for a in stored.answers(workshop) if a.task == task and a.review == APPROVED]
    approved = {a.pupil for a in fit}
    if len(approved) < FEWEST_PUPILS:
        cure = "" if task == RATINGS else say(" Approve their answers under Workshop, Review.")
        raise TooFewError(
            "Nothing is shown from fewer than {fewest_pupils} pupils, and this task has answers "
            "that may be shown from {n}.{cure}",
            fewest_pupils=FEWEST_PUPILS,
            n=len(approved),
            cure=cure,
        )
    return sorted(fit, key=lambda answer: answer.text_id)  # an order that links no two answers


def enough_raters(raters: Raters) -> Raters:
    """Without the traits that too few have rated."""
    enough = tuple(rating for rating in raters.ratings if rating.raters >= FEWEST_PUPILS)
    if not enough:
        raise TooFewError(
            "Nothing is shown from fewer than {fewest_pupils} people's ratings.",
            fewest_pupils=FEWEST_PUPILS,
        )
    lacking = len(raters.ratings) - len(enough)
    note = say(
        "Rated by fewer than {fewest_pupils}, and not shown: {traits}.",
        fewest_pupils=FEWEST_PUPILS,
        traits=counted(lacking, "trait"),
    )
    return replace(raters, ratings=enough, notes=raters.notes + ((note,) if lacking else ()))


def class_raters(workshop: Workshop) -> Raters:
    answers = approved_answers(workshop, RATINGS)
    values = {t: [float(a.text) for a in answers if a.item == t] for t in workshop.form[RATINGS]}
    ratings = tuple(Rating(trait, tuple(own)) for trait, own in values.items() if own)
    return enough_raters(Raters("class", THIS_CLASS, ratings))


def class_words(workshop: Workshop, task: str) -> dict[str, int]:
    """Each word, and how many pupils gave it."""
    given = {(answer.text.lower(), answer.pupil) for answer in approved_answers(workshop, task)}
    return dict(Counter(word for word, _ in sorted(given)))


def coded_sentences(workshop: Workshop, answers: Sequence[Answer], context: Context) -> Result:
    """A row for each, in order, under an id that only this class's corrections have."""
    claim_old_corrections()
    result = coded([(answer.prompt, f" {answer.text}") for answer in answers], [], context)
    pairs = zip(texts_of(result), answers, strict=True)
    texts = [replace(text, id=sentence_id(workshop, answer)) for text, answer in pairs]
    return coded_result(texts, result.provenance | {"writers": THIS_CLASS}, result.notes)
