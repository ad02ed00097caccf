"""Codes for anyone's texts."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..base import Context, InputError, Progress, Result, counted, say, silent
from ..coding.checked_samples import checked
from ..coding.coded_results import coded_result, row_of
from ..coding.coder.languages import language_by_script
from ..coding.column_shares import column_to_compare, compared_by, with_comparison
from ..coding.own_codes import study_coder
from ..coding.text_files import Pairs, TextFile, text_file
from ..files import fingerprint
from ..guard import PLACEHOLDER
from ..study import DEFAULT_STUDY, StudyChoice, load_study
from .judging import judge_of, with_judge

MAX_TEXTS = 20_000
MAX_TEXT_CHARACTERS = 20_000
_BATCH = 250


def coded(pairs: Pairs, notes: list[str], context: Context) -> Result:
    if not 0 < len(pairs) <= MAX_TEXTS:
        raise InputError(
            "Give from 1 to {max_texts:,} texts at a time, not {n:,}.",
            max_texts=MAX_TEXTS,
            n=len(pairs),
        )
    for row, pair in enumerate(pairs):
        if (length := max(map(len, pair))) > MAX_TEXT_CHARACTERS:
            raise InputError(
                "The text of row {row} has {length:,} characters, and the limit is "
                "{max_text_characters:,}. Shorten it, or split it.",
                row=row,
                length=length,
                max_text_characters=MAX_TEXT_CHARACTERS,
            )
    found = Counter(language_by_script(text) for _, text in pairs if text.strip())
    languages = [language for language, _ in found.most_common()] or ["en"]
    study = load_study(context.study)
    coder = study_coder({language: study.codes_in(language) for language in languages}, context)
    samples = []
    for start in range(0, len(pairs), _BATCH):
        context.progress(say("Coding"), start / len(pairs))
        samples += context.run_model(checked, pairs[start : start + _BATCH], coder)
    rows = [
        {"row": at, **row_of(prompt, sample)}
        for at, ((prompt, _), sample) in enumerate(zip(pairs, samples, strict=True))
    ]
    # A text that came as withheld has no words to tell it from another, so it goes by its place.
    whole = fingerprint(pairs)
    for at, (_, text) in enumerate(pairs):
        if text.strip() == PLACEHOLDER:
            rows[at]["id"] = fingerprint(whole, at)
    if empty := len(pairs) - found.total():
        notes = [
            *notes,
            say(
                "Counted, though there is nothing to code: {empty_texts}.",
                empty_texts=counted(empty, "empty text"),
            ),
        ]
    return coded_result(rows, coder.provenance, [*notes, *coder.notes])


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
