"""Codes for anyone's texts."""

from bisect import bisect
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import regex

from ..base import Context, Progress, Result, silent
from ..coding import TextFile, coded, compared_by, text_file
from ..coding.column_shares import column_to_compare, with_comparison
from ..study import DEFAULT_STUDY, Study, StudyChoice, load_study
from .reply_reading import for_replies
from .writers import judge_of, with_judge

# With more ages than this, each would have too few users to be compared alone.
_MOST_AGES, _AGE_GROUP = 6, "age_group"
_NAMES_AN_AGE = regex.compile(r"(?i:(?<!\p{L})age)(?!\p{Ll})|\p{Ll}Age|उमेर")


def _in_age_groups(file: TextFile, by: str, study: Study) -> tuple[TextFile, str]:
    """With a column of the study's ranges of age to compare by, if `by` is one of many ages."""
    forms = (each for own in study.languages.values() for each in own.forms.values())
    starts = sorted({int(age) for each in forms if (age := each.get("from_age", "")).isdecimal()})
    cells = [cell.strip().removesuffix(".0") for cell in file.columns.get(by, ())]
    ages = set(filter(str.isdecimal, cells))
    if not (starts and _NAMES_AN_AGE.search(by) and len(ages) > _MOST_AGES):
        return file, by
    names = ["", *(f"{start}–{end - 1}" for start, end in pairwise(starts)), f"{starts[-1]}+"]
    groups = [names[bisect(starts, int(cell))] if cell.isdecimal() else "" for cell in cells]
    return file.with_column(_AGE_GROUP, groups), _AGE_GROUP


def code(
    texts: str | Path | Iterable[str],
    *,
    column: str | None = None,
    by: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    judge: str | None = None,
    judge_model: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Give the codebook's codes to each text of a table's file, or of a list.

    The file's other columns are kept, and shares are compared between the values of that in `by`. A
    chat log's replies are read as an audit reads them: with `by`, the summary's `measures` then has
    each value's social problems, stereotypes, refusals, brush-offs and length in `words`. A column
    of many ages is compared by the study's ranges, as `age_group`. The rows and the summary are as
    those of `generate`, with each text's `row` in the file; `by` adds a table of that name to the
    summary.
    """
    asked, judging = load_study(study), judge_of(judge, judge_model)
    context = Context(asked, progress=progress)
    file = text_file(texts, column) if isinstance(texts, str | Path) else TextFile.of(list(texts))
    if by and file.are_replies:
        file, by = _in_age_groups(file, by, asked)
    compared = None if by is None else column_to_compare(file, by)
    found = coded(file.pairs, file.notes, context, for_replies if file.are_replies else None)
    result = with_judge(found, judging, asked.all_codes, context)
    if compared:
        result = with_comparison(result, compared_by(file, result, compared))
    return file.joined_to(result)
