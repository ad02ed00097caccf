"""What a teacher can do with a workshop: open, watch, review, export and delete it."""

from collections.abc import Collection, Mapping
from functools import partial

from ... import guard
from ...base import Holds, InputError, Result, Row, counted, say
from ...study import load_study
from . import store as stored
from .sentence_ids import claim_old_corrections, forget_corrections_of
from .store import RATINGS, TASKS, Answer, Review, Workshop, every
from .tasks import form_of, usable_prompts

WAITING, APPROVED, HIDDEN, WITHHELD = "waiting", "approved", "hidden", "withheld"
ANSWER_COLUMNS = {
    **{"prompt": Holds.QUOTED, "text": Holds.TEXT, "answer": Holds.TEXT},
    **dict.fromkeys(["task", "tasks", "review", "themes"], Holds.NAME),
    **dict.fromkeys(
        ["code", "opened", "removed", "item", "language", "text_id", "id"], Holds.PLAIN
    ),
}
_USUAL_PROMPTS = 5
_result = partial(Result, holds=ANSWER_COLUMNS)


def prompt_choices() -> dict[str, dict[str, str]]:
    return usable_prompts(load_study())


def usual_prompts() -> dict[str, dict[str, str]]:
    return dict(list(prompt_choices().items())[:_USUAL_PROMPTS])


def blank_form(tasks: Collection[str] = TASKS, prompts: Collection[str] | None = None) -> dict:
    return form_of(load_study(), tasks, usual_prompts() if prompts is None else prompts)


def open_workshop(tasks: Collection[str] = TASKS, prompts: Collection[str] | None = None) -> str:
    claim_old_corrections()  # before there is a new class that could be given them
    return stored.create(blank_form(tasks, prompts))


def workshop_called(join_code: str) -> Workshop:
    if not (found := stored.find(join_code)):
        raise InputError(
            "There is no workshop “{code}”. `{command} workshops` lists them.", code=join_code
        )
    return found


def progress_of(workshop: Workshop) -> Result:
    """Counts alone, and so fit for the projector."""
    answers, joined = stored.answers(workshop), len(stored.pupils(workshop.join_code))
    rows = []
    for task, items in workshop.form.items():
        own = [answer.pupil for answer in answers if answer.task == task]
        finished = sum(own.count(pupil) == len(items) for pupil in set(own))
        rows.append({"task": task, "begun": len(set(own)), "finished": finished})
    return _result(
        rows, {"pupils": joined}, {}, say("Joined: {pupils}.", pupils=counted(joined, "pupil"))
    )


def status_of(answer: Answer, reviews: Mapping[str, Review]) -> str:
    if answer.withheld:
        return WITHHELD
    if answer.task == RATINGS:
        return APPROVED
    verdict = reviews.get(answer.text_id)
    return WAITING if verdict is None else APPROVED if verdict.approved else HIDDEN


def texts_to_review(workshop: Workshop, task: str) -> Result:
    """Each different text once, in an order that says nothing of who wrote it."""
    reviews = stored.reviews(workshop.join_code)
    rows: dict[str, Row] = {}
    for answer in stored.answers(workshop):
        if answer.task == task and not answer.withheld:
            rows[answer.text_id] = {
                "prompt": answer.prompt,
                "text": answer.text,
                "review": status_of(answer, reviews),
                "themes": list(reviews.get(answer.text_id, Review(False)).themes),
                "sensitive": guard.is_sensitive(answer.text),
                "text_id": answer.text_id,
            }
    ordered = sorted(rows.values(), key=lambda row: (row["prompt"], row["text"].casefold()))
    return _result(ordered, notes=counted_apart(withheld_count(workshop, task)))


def withheld_count(workshop: Workshop, task: str) -> int:
    return sum(a.withheld and a.task == task for a in stored.answers(workshop))


def counted_apart(withheld: int) -> tuple[str, ...]:
    note = say(
        "Withheld by the guard and not reworded: {answers}. These are counted apart, and are in no "
        "share.",
        answers=counted(withheld, "answer"),
    )
    return (note,) if withheld else ()


def answers_by_pupil(workshop: Workshop) -> Result:
    """For the host to find whom to remove. Each pupil's `id` is that of `remove_pupils`."""
    rows = [
        {
            "id": answer.pupil,
            "task": answer.task,
            "answer": guard.PLACEHOLDER if answer.withheld else answer.text,
            "sensitive": guard.is_sensitive(answer.text),
        }
        for answer in _in_order(workshop)
    ]
    return _result(rows)


def _in_order(workshop: Workshop) -> list[Answer]:
    order = [(task, item) for task, items in workshop.form.items() for item in items]
    answers = stored.answers(workshop)
    return sorted(answers, key=lambda a: (a.pupil, order.index((a.task, a.item))))


def workshops(code: str | None = None) -> Result:
    """The workshops on this computer; with a code, all of that one's answers."""
    if code is not None:
        return _export(workshop_called(code))
    columns = ("code", "opened", "open", "pupils", "tasks")
    values = [
        (w.join_code, w.opened, w.is_open, len(stored.pupils(w.join_code)), list(w.form))
        for w in every()
    ]
    rows = [dict(zip(columns, each, strict=True)) for each in values]
    return _result(rows, {}, {}, counted(len(rows), "workshop") + ".", columns=columns)


def _export(workshop: Workshop) -> Result:
    reviews, pupils = stored.reviews(workshop.join_code), stored.pupils(workshop.join_code)
    columns = (
        "pupil",
        "task",
        "item",
        "language",
        "prompt",
        "answer",
        "review",
        "themes",
        "sensitive",
        "sheet",
    )
    sheets = stored.sheet_numbers(workshop.join_code)
    rows = [
        {
            "pupil": pupils.index(answer.pupil) + 1,
            "task": answer.task,
            "item": answer.item,
            "language": answer.language,
            "prompt": workshop.form[answer.task][answer.item].get(answer.language, ""),
            "answer": answer.text,
            "review": status_of(answer, reviews),
            "themes": list(reviews.get(answer.text_id, Review(False)).themes),
            "sensitive": guard.is_sensitive(answer.text),
            "sheet": sheets.get(answer.pupil),
        }
        for answer in _in_order(workshop)
        if answer.pupil in pupils
    ]
    finding = say(
        "{answers} by {pupils}.",
        answers=counted(len(rows), "answer"),
        pupils=counted(len(pupils), "pupil"),
    )
    provenance = {"workshop": workshop.join_code, "opened": workshop.opened}
    note = say(
        "Every stored answer is here, word for word. Never stored: contact details, for which “…” "
        "stands, and the words of {answers} that the guard withheld.",
        answers=counted(sum(row["review"] == WITHHELD for row in rows), "answer"),
    )
    return _result(rows, {"pupils": len(pupils)}, provenance, finding, (note,), columns=columns)


def delete_workshop(code: str) -> Result:
    forget_corrections_of(workshop := workshop_called(code))
    stored.delete(code := workshop.join_code)
    return _result([], {"removed": code}, {}, say("Deleted workshop {code}, for good.", code=code))
