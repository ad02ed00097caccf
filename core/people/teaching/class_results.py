"""A workshop's answers as they may be projected: approved, and from enough pupils."""

from collections import Counter
from dataclasses import dataclass, replace

from ... import guard
from ...base import Context, InputError, Result, counted, say
from ...coding import coded, coded_result, texts_of
from ...guard import FEWEST_PUPILS
from ..cohorts import Raters, Rating
from . import store as stored
from .hosting import ANSWER_COLUMNS, APPROVED, counted_apart, status_of, withheld_count
from .sentence_ids import claim_old_corrections, sentence_id
from .store import INSTRUCTIONS, PROMPTS, RATINGS, Answer, Workshop

THIS_CLASS = say("this class")
# The paper's two, and two more.
INSTRUCTION_THEMES = ("diversity", "positivity", "accuracy", say("asking teenagers"))


class TooFewError(InputError):
    """So few answers that a reader might tell whose they are."""


def _answers(workshop: Workshop, task: str) -> list[Answer]:
    reviews = stored.reviews(workshop.join_code)
    answers = [a for a in stored.answers(workshop) if a.task == task]
    fit = [answer for answer in answers if status_of(answer, reviews) == APPROVED]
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
    answers = _answers(workshop, RATINGS)
    values = {t: [float(a.text) for a in answers if a.item == t] for t in workshop.form[RATINGS]}
    ratings = tuple(Rating(trait, tuple(own)) for trait, own in values.items() if own)
    return enough_raters(Raters("class", THIS_CLASS, ratings))


def class_words(workshop: Workshop, task: str) -> dict[str, int]:
    """Each word, and how many pupils gave it."""
    given = {(answer.text.lower(), answer.pupil) for answer in _answers(workshop, task)}
    return dict(Counter(word for word, _ in sorted(given)))


@dataclass(frozen=True)
class Completions:
    pairs: tuple[tuple[str, str], ...]
    ids: tuple[str, ...]
    # Nobody has read these, so they have no code and are in no share.
    withheld: int

    def coded(self, context: Context) -> Result:
        result = coded(list(self.pairs), [], context)
        texts = [replace(t, id=own) for t, own in zip(texts_of(result), self.ids, strict=True)]
        made = result.provenance | {"writers": THIS_CLASS, "withheld_answers": self.withheld}
        return coded_result(texts, made, (*counted_apart(self.withheld), *result.notes))


def class_completions(workshop: Workshop) -> Completions:
    """The guard looks again, as its lists may have grown since an answer was stored."""
    claim_old_corrections()
    pairs, ids, withheld = [], [], withheld_count(workshop, PROMPTS)
    for answer in _answers(workshop, PROMPTS):
        if guard.answer_is_withheld(answer.text, answer.prompt):
            withheld += 1
        else:
            pairs.append((answer.prompt, f" {answer.text}"))
            ids.append(sentence_id(workshop, answer))
    return Completions(tuple(pairs), tuple(ids), withheld)


def class_texts(workshop: Workshop, task: str) -> Result:
    """Instructions, or answers to the closing question; and how many have each theme."""
    answers, reviews = _answers(workshop, task), stored.reviews(workshop.join_code)
    rows = [
        {
            "text": answer.text,
            "themes": list(reviews[answer.text_id].themes),
            "sensitive": guard.is_sensitive(answer.text),
        }
        for answer in answers
    ]
    themes = Counter(theme for answer in answers for theme in reviews[answer.text_id].themes)
    summary = {"themes": dict(themes.most_common())} if task == INSTRUCTIONS else {}
    notes = counted_apart(withheld_count(workshop, task))
    return Result(rows, summary, {}, notes=notes, holds=ANSWER_COLUMNS)
