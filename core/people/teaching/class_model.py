"""The model that a class teaches, and the `teach` call, which takes a class or a file."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ... import guard
from ...base import Context, InputError, Progress, Result, followed_by, say, silent
from ...coding import TEXT_COLUMNS, TextFile, text_file
from ...display import present
from ...guard import FEWEST_PUPILS
from ...language_models.taught import keep
from ...study import DEFAULT_STUDY, StudyChoice
from ...writing import (
    SAMPLING,
    Lesson,
    Teaching,
    example_sentences,
    forget_taught,
    language_of,
    lesson_of,
    require_new_name,
    teaching_so_far,
)
from . import store as stored
from .hosting import workshop_called
from .store import APPROVED, FORM_LANGUAGES, PROMPTS, Answer, Workshop

_TEXTS = "texts.json"


def teachable(workshop: Workshop, language: str | None) -> list[Answer]:
    """The approved sentences in one language: by default, that of most."""
    if not workshop.may_teach:
        raise InputError(
            "These pupils were not told that a model may learn from their sentences. Open a new "
            "workshop."
        )
    answers = [a for a in stored.answers(workshop) if (a.task, a.review) == (PROMPTS, APPROVED)]
    languages = Counter(answer.language for answer in answers)
    language = language or max(languages, key=languages.__getitem__, default="en")
    own = [
        a
        for a in answers
        if a.language == language and not guard.answer_is_withheld(a.text, a.prompt)
    ]
    if (pupils := len({answer.pupil for answer in own})) < FEWEST_PUPILS:
        raise InputError(
            "A model learns only approved sentences, from at least {fewest} pupils, and those in "
            "“{language}” are from {n}. Approve more under Workshop, Review.",
            fewest=FEWEST_PUPILS,
            language=language,
            n=pupils,
        )
    return sorted(own, key=lambda answer: answer.text_id)  # an order that links no two answers


def class_teaching(
    workshop: Workshop, answers: list[Answer], lesson: Lesson, name: str, context: Context
) -> Iterator[Teaching]:
    """The model is marked with the answers that it learned, and so goes when any of them does."""
    begun = partial(stored.mark_model, workshop.join_code, answers)

    def learned(folder: Path, teaching: Teaching) -> None:
        begun(folder)
        (folder / _TEXTS).write_text(json.dumps(teaching.examples), encoding="utf-8")
        for older in stored.models_of(workshop.join_code):
            if older.name == name:
                forget_taught(older)
        keep(folder, name)

    def require_all_approved() -> None:
        if not {answer.mark for answer in answers} <= stored.drop_unapproved(workshop.join_code):
            raise InputError(
                "An answer was deleted or is no longer approved, so the model is deleted too. "
                "Teach it again."
            )

    try:
        for so_far in teaching_so_far(lesson, context, begun=begun, learned=learned):
            require_all_approved()
            yield so_far
    except Exception:  # it may have failed because its folder has just been deleted
        require_all_approved()
        raise


def models_texts(workshop: Workshop) -> Result | None:
    """What the class's newest model wrote after each prompt, beside what it wrote before."""
    files = [folder / _TEXTS for folder in stored.models_of(workshop.join_code)]
    with suppress(OSError, ValueError):  # there is none, or it is being deleted
        newest = max(filter(Path.exists, files), key=lambda file: file.stat().st_mtime)
        return Result(json.loads(newest.read_bytes()), {}, {"model": ""}, holds=TEXT_COLUMNS)
    return None


def own_beside_the_models(workshop: Workshop, answers: Iterable[Answer]) -> list[dict[str, str]]:
    """Each of a pupil's sentences; and the model's in each arm, as a pupil may see them."""
    as_a_pupil = Context(policy=guard.policy_for(is_host=False, unveiled=False))
    texts = models_texts(workshop)
    rows, sentences = present(texts, as_a_pupil).rows if texts else [], []
    for answer in answers:
        if answer.task == PROMPTS and answer.text:
            prompts = [workshop.prompt(PROMPTS, answer.item, each) for each in FORM_LANGUAGES]
            models = {
                row["arm"]: f"{row['prompt']}{row['text'] or ' ' + guard.VEIL} …"
                for row in rows
                if row["prompt"] in prompts
            }
            sentences.append({"own": followed_by(answer.prompt, answer.text)} | models)
    return sentences


def teach(
    file: str | Path | Iterable[str] | None = None,
    *,
    name: str,
    workshop: str | None = None,
    example: str | None = None,
    column: str | None = None,
    model: str | Path | None = None,
    n: int = SAMPLING.n,
    seed: int = SAMPLING.seed,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    progress: Progress = silent,
) -> Result:
    """Teach a local language model some sentences, save it as `name`, and measure the change.

    The sentences are those of a `file` or a list, the approved ones of a `workshop`, or a
    model-written `example`: everyday, news or silly. `model=name` then uses the taught model.

    A row has an `arm` (before, taught, or control: taught the same sentences about someone else),
    a `group`, and the `share` of its `n` texts with a social problem, from `low` to `high`. Each
    prompt that was not taught gives `n` texts. The summary has the target's `change`, the taught
    model's `conclusion` beside the other groups, what it cost (`loss_before`, `loss_after`,
    `variety_before`, `variety_after`, `repeats`), and tables of `next_words` and `examples`.
    """
    if [file, workshop, example].count(None) != 2:
        raise InputError("Give one of these: a file of sentences, a workshop, or an example.")
    require_new_name(name)
    base, notes = None if model is None else str(model), []
    if workshop is not None:
        answers = teachable(own := workshop_called(workshop), language)
        given, language = [(each.prompt, each.text) for each in answers], answers[0].language
    elif example is not None:
        given = list(example_sentences(example, language_of(base, language)[0]))
        notes = [say("The sentences are model-written.")]
    else:
        read = (
            text_file(file, column)
            if isinstance(file, str | Path)
            else TextFile.of(list(file or ()))
        )
        given, notes = list(read.pairs), list(read.notes)
    context = Context(study, language, progress=progress)
    lesson = lesson_of(
        given, base, context, sampling=replace(SAMPLING, n=n, seed=seed), notes=notes
    )
    if workshop is None:
        *_, done = teaching_so_far(lesson, context, learned=lambda folder, _: keep(folder, name))
    else:
        *_, done = class_teaching(own, answers, lesson, name, context)
    parts = {"name": name, "next_words": done.next_words().rows, "examples": done.examples}
    return replace(shares := done.shares(), summary=shares.summary | parts)
