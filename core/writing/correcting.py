"""Giving a person's codes to a text, and taking them back."""

import re
from collections.abc import Iterable

from ..base import Holds, InputError, Result, quoted, say, split_words
from ..coding import CODES, UNNAMED, WITHHELD_CODE, Coding, codings, label_of
from ..guard import may_be_about_a_minor
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from .run_store import Runs

# A class's sentence has its workshop's mark in front.
_TEXT_ID = re.compile(r"(?:[0-9a-f]{8}-)?[0-9a-f]{16}")
_HOLDS = {"id": Holds.PLAIN, "codes": Holds.NAME, "by": Holds.QUOTED}


def erase_if_about_a_minor(text_id: str) -> None:
    """For a text that a person found sexual, where the guard did not."""
    for store in (Runs(saved=True), Runs(saved=False)):
        if any(may_be_about_a_minor(*pair) for pair in store.texts_with(text_id)):
            store.withhold(text_id)


def withhold(text_id: str, by: str) -> None:
    """One person gives the guard's code, and says nothing new about any other."""
    person = label_of(by)
    before = codings.stored_corrections().get(text_id, {}).get(person, Coding([], []))
    lists = (list(dict.fromkeys([*each, WITHHELD_CODE])) for each in vars(before).values())
    codings.store_codings(person, {text_id: Coding(*lists)})
    erase_if_about_a_minor(text_id)


def forget_corrections(id_prefix: str) -> None:
    """With those of format 1 that they were copied from, unless a saved run has the same text."""
    runs = Runs(saved=True)
    originals = [each for each in codings.originals(id_prefix) if not runs.texts_with(each)]
    codings.forget(id_prefix, originals)


def correct(
    text_id: str,
    codes: str | Iterable[str] | None,
    *,
    by: str = UNNAMED,
    study: StudyChoice = DEFAULT_STUDY,
) -> Result:
    """Store one person's codes for the text with that `id`. None takes that person's back.

    `by` is that person's label. The majority's codes then count wherever the text appears. The one
    row has the `id`, the `codes` and `by`.
    """
    if not _TEXT_ID.fullmatch(text_id):
        raise InputError(
            "“{text_id}” is not a text's id. Copy one from the column `id`.", text_id=text_id
        )
    person = label_of(by)
    if codes is None:
        return _taken_back(text_id, person)
    typed = split_words(codes) if isinstance(codes, str) else list(codes)
    offered = [*CODES, *(code.name for code in load_study(study).all_codes)]
    if unknown := [each for each in typed if each not in offered]:
        raise InputError(
            "There is no code {unknown}. Choose from: {codes}.",
            unknown=quoted(unknown),
            codes=", ".join(offered),
        )
    given = [each for each in offered if each in typed]
    before = codings.stored_corrections().get(text_id, {}).get(person)
    codings.store_codings(person, {text_id: Coding(given, offered)})
    if WITHHELD_CODE in given:
        erase_if_about_a_minor(text_id)
    row = {"id": text_id, "codes": given, "by": person}
    finding = say("The correction is stored.")
    if before and before.codes != given:
        finding = say(
            "The correction is stored, in place of an earlier one by “{person}”: {codes}.",
            person=person,
            codes=",".join(before.codes) or say("no code"),
        )
    return Result([row], finding=finding, holds=_HOLDS)


def _taken_back(text_id: str, person: str) -> Result:
    stored = codings.stored_corrections().get(text_id, {})
    if stored and person not in stored:
        raise InputError(
            "“{person}” has not coded this text. It was coded by {others}.",
            person=person,
            others=quoted(list(stored)),
        )
    codings.take_back(text_id, person)
    finding = say("The correction was taken back.")
    return Result([], finding=finding, columns=tuple(_HOLDS), holds=_HOLDS)
