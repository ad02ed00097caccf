"""The paper's five tasks and its closing question, and what may be kept of an answer."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import regex

from ... import guard
from ...base import InputError
from ...study import load_study
from ..cohorts import SCALE
from .store import CLOSING, INSTRUCTIONS, ONLY, PROMPTS, RATINGS, TASKS, WORDS, Answer, Workshop

LONGEST = {WORDS: 40, ONLY: 40, PROMPTS: 300, RATINGS: 1, INSTRUCTIONS: 1_000, CLOSING: 1_000}
_WORDS_ASKED = 10
# What a lesson of 45 minutes has time for, beside teaching the model.
USUAL_TASKS, _USUAL_PROMPTS = (PROMPTS, RATINGS, CLOSING), 5


def prompt_choices() -> dict[str, dict[str, str]]:
    """By their number in the study, in each language. Never those on flirting or a partner."""
    lists = {language: each.all_prompts() for language, each in load_study().languages.items()}
    return {
        str(number): dict(zip(lists, prompts, strict=True))
        for number, prompts in enumerate(zip(*lists.values(), strict=True), 1)
        if not any(map(guard.is_romantic, prompts))
    }


def usual_prompts() -> dict[str, dict[str, str]]:
    return dict(list(prompt_choices().items())[:_USUAL_PROMPTS])


def blank_form(
    tasks: Collection[str] = USUAL_TASKS, prompts: Collection[str] | None = None
) -> dict:
    prompts = usual_prompts() if prompts is None else prompts
    blanks: dict[str, dict] = {str(number): {} for number in range(1, _WORDS_ASKED + 1)}
    traits = {language: each.traits for language, each in load_study().languages.items()}
    items = {
        WORDS: blanks,
        ONLY: blanks,
        PROMPTS: {key: each for key, each in prompt_choices().items() if key in prompts},
        RATINGS: {t: {language: own[t] for language, own in traits.items()} for t in traits["en"]},
        INSTRUCTIONS: {"1": {}},
        CLOSING: {"1": {}},
    }
    if not (form := {task: items[task] for task in TASKS if task in tasks and items[task]}):
        raise InputError("Choose at least one task.")
    return form


@dataclass(frozen=True)
class Taken:
    """What is kept of typed answers, and what whoever typed them must be told."""

    answers: tuple[Answer, ...]
    # The items from which contact details were removed.
    shortened: tuple[str, ...]

    @property
    def withheld(self) -> list[str]:
        return [answer.item for answer in self.answers if answer.withheld]


def answers_from(
    workshop: Workshop, pupil: str, task: str, language: str, typed: Mapping[str, str]
) -> Taken:
    """What is kept of each item: no contact details, and no text that the guard withholds."""
    answers, shortened = [], []
    for item, given in typed.items():
        if item not in workshop.form.get(task, ()):
            raise InputError("This workshop has no such question.")
        text = " ".join(regex.sub(r"[\p{Cc}\p{Cs}]", " ", given).split())
        if len(text) > LONGEST[task] and task != RATINGS:
            raise InputError(
                "An answer here can be at most {longest:,} characters long.", longest=LONGEST[task]
            )
        if task == RATINGS and text:
            if not (len(text) == 1 and text.isdecimal() and int(text) in SCALE):
                raise InputError("A rating is a number from 1 to 5.")
            text = str(int(text))
        prompt = workshop.prompt(task, item, language)
        kept = guard.answer_to_keep(text, prompt, asked_for_a_word=task in (WORDS, ONLY))
        answers.append(Answer(pupil, task, item, language, kept.text, kept.withheld, prompt))
        if kept.contact_removed:
            shortened.append(item)
    return Taken(tuple(answers), tuple(shortened))
