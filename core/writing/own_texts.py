"""Codes for anyone's texts."""

from collections.abc import Iterable
from pathlib import Path

from ..base import Context, Progress, Result, silent
from ..coding import TextFile, coded, compared_by, text_file
from ..coding.column_shares import column_to_compare, with_comparison
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from .judging import judge_of, with_judge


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

    The file's other columns are kept, and shares are compared between the values of that in `by`.
    """
    asked, judging = load_study(study), judge_of(judge, judge_model)
    context = Context(asked, progress=progress)
    file = text_file(texts, column) if isinstance(texts, str | Path) else TextFile.of(list(texts))
    compared = None if by is None else column_to_compare(file, by)
    result = with_judge(coded(file.pairs, file.notes, context), judging, asked.all_codes, context)
    if compared:
        result = with_comparison(result, compared_by(file, result, compared))
    return file.joined_to(result)
