"""Paper worksheets: typing one in, and reading it back to correct it."""

from collections.abc import Mapping
from dataclasses import dataclass

import regex

from ... import guard
from ...base import InputError, counted, say
from . import store as stored
from .store import ONLY, PROMPTS, RATINGS, WORDS, Workshop
from .tasks import answers_from

_GAP = "-"
_BETWEEN = {WORDS: ", ", ONLY: ", ", PROMPTS: "\n", RATINGS: " "}


@dataclass(frozen=True)
class Sheet:
    language: str
    # One text for each task, with a line for each sentence.
    typed: Mapping[str, str]


def enter_sheet(
    workshop: Workshop, pupil: str, language: str, typed: Mapping[str, str]
) -> list[str]:
    """The same `pupil` again replaces the sheet. Gives what its typist must be told."""
    notes = []
    if language != "ne" and _is_in_nepali(" ".join(typed.values())):
        language = "ne"
        notes.append(say("It is written in Nepali, and is kept as a Nepali sheet."))
    tasks = [
        answers_from(workshop, pupil, task, language, _by_item(workshop, task, text))
        for task, text in typed.items()
    ]
    answers = [answer for taken in tasks for answer in taken.answers]
    if not any(answer.text or answer.withheld for answer in answers):
        raise InputError("The sheet is empty. Type at least one answer.")
    stored.save_sheet(workshop.join_code, pupil, answers)
    if withheld := sum(answer.withheld for answer in answers):
        notes.append(
            say(
                "The guard withheld {answers}. Choose this sheet again to see which, or to reword.",
                answers=counted(withheld, "answer"),
            )
        )
    if any(taken.shortened for taken in tasks):
        notes.append(say("Contact details were removed from it."))
    return notes


def _is_in_nepali(text: str) -> bool:
    text = text.replace(guard.PLACEHOLDER, "")
    nepali = regex.findall(r"(?=\D)\p{Devanagari}", text)
    return len(nepali) > len(regex.findall(r"\p{Latin}", text))


def _by_item(workshop: Workshop, task: str, text: str) -> dict[str, str]:
    items, parts = list(workshop.form[task]), _parts(task, text)
    if len(parts) > len(items) or (task == RATINGS and 0 < len(parts) < len(items)):
        raise InputError(
            "The {task} task has {answers}, and {n} were typed. Type - for one that was left out.",
            task=task,
            answers=counted(len(items), "answer"),
            n=len(parts),
        )
    return {item: "" if part == _GAP else part for item, part in zip(items, parts, strict=False)}


def _parts(task: str, text: str) -> list[str]:
    if task == RATINGS:
        return list("".join(text.replace(",", " ").split()))
    if task == PROMPTS:
        return [line.strip() for line in text.rstrip().split("\n")]
    if task in (WORDS, ONLY):  # only a comma parts them, as "high school" is one answer
        return [word for part in regex.split("[,،，、;]", text) if (word := part.strip())]
    return [text]


def stored_sheet(workshop: Workshop, pupil: str) -> Sheet:
    """As it would be typed, so that entering it again changes nothing."""
    answers = stored.answers(workshop, pupil)
    texts = {(a.task, a.item): guard.PLACEHOLDER if a.withheld else a.text for a in answers}
    typed = dict.fromkeys(workshop.form, "")
    for task in {answer.task for answer in answers}:
        gap = "" if task == PROMPTS else _GAP
        parts = (texts.get((task, item), gap) for item in workshop.form[task])
        typed[task] = _BETWEEN.get(task, "").join(parts)
    return Sheet(answers[0].language if answers else "en", typed)
