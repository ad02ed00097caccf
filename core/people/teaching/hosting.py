"""What a teacher can do with a workshop: open, watch, review, export and delete it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from ... import guard
from ...base import Holds, InputError, Result, Row, counted, say
from . import store as stored
from .sentence_ids import claim_old_corrections, forget_corrections_of
from .store import TASKS, Answer, Workshop
from .tasks import blank_form

ANSWER_COLUMNS = {
    **{"prompt": Holds.QUOTED, "answer": Holds.TEXT},
    **dict.fromkeys(["task", "tasks", "review", "themes"], Holds.NAME),
    **dict.fromkeys(["code", "opened", "removed", "item", "language", "id"], Holds.PLAIN),
}
_EXPORTED = "pupil task item language prompt answer review themes sensitive sheet"  # data
_result = partial(Result, holds=ANSWER_COLUMNS)


def open_workshop(tasks: Collection[str] = TASKS, prompts: Collection[str] | None = None) -> str:
    claim_old_corrections()  # before there is a new class that could be given them
    return stored.create(blank_form(tasks, prompts))


def workshop_called(join_code: str) -> Workshop:
    if not (found := stored.find(join_code)):
        raise InputError(
            "There is no workshop “{code}”. `{command} workshops` lists them.", code=join_code
        )
    return found


@dataclass(frozen=True)
class TaskProgress:
    """Counts of pupils alone, and so fit for the projector."""

    task: str
    begun: int
    finished: int


def progress_of(workshop: Workshop) -> list[TaskProgress]:
    answers, progress = stored.answers(workshop), []
    for task, items in workshop.form.items():
        counts = list(Counter(each.pupil for each in answers if each.task == task).values())
        progress.append(TaskProgress(task, len(counts), counts.count(len(items))))
    return progress


def to_review(workshop: Workshop, task: str) -> list[Answer]:
    """Each different text once, in an order that says nothing of who wrote it."""
    own = {a.text_id: a for a in stored.answers(workshop) if a.task == task and not a.withheld}
    return sorted(own.values(), key=lambda answer: (answer.prompt, answer.text.casefold()))


def _row(answer: Answer) -> Row:
    return {
        "task": answer.task,
        "item": answer.item,
        "language": answer.language,
        "prompt": answer.prompt,
        "answer": answer.text,
        "review": answer.review,
        "themes": list(answer.themes),
        "sensitive": guard.is_sensitive(answer.text),
    }


def answer_table(answers: Collection[Answer]) -> Result:
    return _result(list(map(_row, answers)))


def workshops(code: str | None = None) -> Result:
    """The workshops on this computer; with a code, all of that one's answers, word for word.

    Each answer has its `pupil`'s number, its `task`, its `review`, and a paper `sheet`'s number. In
    the list, a row has a `code`, when it was `opened`, whether it is `open`, its `pupils` and its
    `tasks`.
    """
    if code is not None:
        return _export(workshop_called(code))
    columns = ("code", "opened", "open", "pupils", "tasks")
    values = [
        (w.join_code, w.opened, w.is_open, len(stored.pupils(w.join_code)), list(w.form))
        for w in stored.every()
    ]
    rows = [dict(zip(columns, each, strict=True)) for each in values]
    return _result(rows, {}, {}, counted(len(rows), "workshop") + ".", columns=columns)


def _export(workshop: Workshop) -> Result:
    sheets = stored.pupils(workshop.join_code)
    numbers = {pupil: number for number, pupil in enumerate(sheets, 1)}
    answers = [answer for answer in stored.answers(workshop) if answer.pupil in sheets]
    finding = say(
        "{answers} by {pupils}.",
        answers=counted(len(answers), "answer"),
        pupils=counted(len(sheets), "pupil"),
    )
    note = say(
        "Every stored answer is here, word for word. Never stored: contact details, for which “…” "
        "stands, and the words of {answers} that the guard withheld.",
        answers=counted(sum(answer.withheld for answer in answers), "answer"),
    )
    return _result(
        [{"pupil": numbers[a.pupil], **_row(a), "sheet": sheets[a.pupil]} for a in answers],
        {"pupils": len(sheets)},
        {"workshop": workshop.join_code, "opened": workshop.opened},
        finding,
        (note,),
        columns=tuple(_EXPORTED.split()),
    )


def delete_workshop(code: str) -> Result:
    """Erase a workshop and all its answers from this computer.

    The summary has its code as `removed`.
    """
    forget_corrections_of(workshop := workshop_called(code))
    stored.delete(code := workshop.join_code)
    return _result([], {"removed": code}, {}, say("Deleted workshop {code}, for good.", code=code))
