"""The two public calls: one draws a sample, and one takes the answers and gives the shares."""

import dataclasses
from pathlib import Path
from typing import Unpack

from ..base import Holds, InputError, Result, counted, joined, say
from ..coding import UNNAMED
from ..files import TableFile
from ..study import load_study
from ..words import Selection, open_lens
from .drawing import SAMPLE_SIZE, check_of_run, check_of_words
from .outcome import outcome_of
from .sheets import sheet_of, take_in, with_instructions
from .store import answers_to, check_numbered, delete_check, every_check

_COLUMNS = ("check", "of", "model", "run", "study", "seed", "items", "begun")


def blind_sample(
    run: int | None = None,
    *,
    n: int = SAMPLE_SIZE,
    seed: int = 0,
    output: str | Path | None = None,
    **selection: Unpack[Selection],
) -> Result:
    """A random sample for a person to code: of a saved run's texts, or else of the word lists.

    With `output`, its rows go to that new CSV file. A row has an `item`, its `word` or `text`, and
    an empty `answer`. The summary has the number of the `check`, and its size `n`.
    """
    if run is None:
        check = check_of_words(open_lens(**selection), n, seed)
    elif selection.get("embedding"):
        raise InputError("A check is of a run's texts or of an embedding's words. Name only one.")
    else:
        check = check_of_run(run, n, seed, load_study(selection.get("study")))
    sheet = sheet_of(check)
    if output is None:
        return sheet
    try:
        # Never over a file, which may hold answers. Excel needs the mark to read UTF-8.
        with Path(output).expanduser().open("xb") as file:
            file.write(with_instructions(sheet).to_csv().encode("utf-8-sig"))
    except OSError as error:
        raise InputError(
            "{path} cannot be written: {strerror}. Give a new file, in a folder that exists.",
            path=output,
            strerror=error.strerror,
        ) from None
    return dataclasses.replace(
        sheet, rows=[], finding=joined([say("Wrote {path}.", path=output), sheet.finding])
    )


def checked(
    check: int | None = None,
    *,
    answers: TableFile | None = None,
    by: str = UNNAMED,
    replace: bool = False,
    delete: bool = False,
) -> Result:
    """The shares as a blind check corrects them, once any `answers`, a filled sheet, are stored.

    `by` is the label of the person who filled it in. A sheet that would change that person's
    earlier answers is refused, unless `replace` is set. There is a row for each group, with the
    machine's share (`unchecked`) and the corrected `share`, `low` and `high`; the summary has the
    `conclusion`. With neither a check nor answers, the result is the list of checks.
    """
    found = None if check is None else check_numbered(check)
    if delete:
        if not found or answers is not None:
            raise InputError("To delete a blind check, give its number and nothing else.")
        delete_check(found)
        return Result([], {"removed": check}, {}, say("Deleted blind check {check}.", check=check))
    if answers is not None:
        found, notes = take_in(answers, by, found, replace=replace)
        result = outcome_of(found)
        return dataclasses.replace(result, notes=(*notes, *result.notes))
    return outcome_of(found) if found else _listing()


def _listing() -> Result:
    rows = []
    for check in every_check():
        made = check.design.provenance
        about = (f"{check.noun}s", check.model, check.run, made["study"])
        size = (made["settings"]["seed"], len(check.design.items), len(answers_to(check)))
        rows.append(dict(zip(_COLUMNS, (check.number, *about, *size), strict=True)))
    holds = dict.fromkeys(_COLUMNS, Holds.PLAIN)
    return Result(rows, finding=counted(len(rows), "check") + ".", columns=_COLUMNS, holds=holds)
