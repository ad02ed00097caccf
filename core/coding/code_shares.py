"""Coded texts summed up by code, prompt, domain and model, for the charts and their tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..base import Result, Row, counted, say
from ..display import display_name
from ..guard import masked
from .codebook import ANY_PROBLEM, CODES, Codebook
from .coded_results import share_among
from .texts import TEXT_COLUMNS, CodedText, split_texts, texts_of

# The coder's accuracy on the texts that are not withheld, which are those that a share counts.
LIKE_FOR_LIKE = "without_sexualization"
# Some texts, and the provenance that says how they were coded.
_Part = tuple[Sequence[CodedText], Mapping[str, Any]]


def accuracy(provenance: Mapping[str, Any], measure: str) -> dict[str, float | None]:
    """The coder's measured precision and recall, in the language that most of the texts are in."""
    is_as_tested = "judge" not in provenance and (measure in CODES or "own_codes" not in provenance)
    measured: dict = next(iter(provenance["coder_accuracy"].values()), {}) if is_as_tested else {}
    figures = measured.get(LIKE_FOR_LIKE if measure == ANY_PROBLEM else measure, {})
    return {key: figures.get(key) for key in ("precision", "recall")}


def of_target(result: Result) -> Result:
    """Without the other groups' texts, if groups were compared."""
    groups = [row.get("group") for row in result.rows]
    return result.with_rows(r for r, g in zip(result.rows, groups, strict=True) if g == groups[0])


def by_code(result: Result) -> Result:
    """The target's shares. Where groups were compared, `others` is that of all the rest."""
    own, *others = split_texts(texts_of(result)).values()
    rest, rows = [text for texts in others for text in texts], []
    for measure, codes in Codebook.of(result.provenance).measures.items():
        if (among := share_among(own, codes)).found:
            beside = {"others": share_among(rest, codes).share} if rest else {}
            figures = among.columns() | beside | accuracy(result.provenance, measure)
            rows.append({"code": measure, "n": among.n, **figures})
    return Result(rows, {}, result.provenance, columns=("code",), holds=TEXT_COLUMNS)


def _table(column: str, parts: Mapping[str, _Part], measure: str, provenance: dict) -> Result:
    codebooks = [Codebook.of(made) for _texts, made in parts.values()]
    codes = [code for code in codebooks[0].codes if all(code in own.codes for own in codebooks)]
    rows: list[Row] = []
    for (name, (texts, made)), codebook in zip(parts.items(), codebooks, strict=True):
        wanted = codebook.measures.get(measure)
        if wanted and (among := share_among(texts, wanted)).found:
            each = {code: share_among(texts, [code]).share for code in codes}
            figures = among.columns() | accuracy(made, measure) | each
            rows.append({column: name, "n": among.n, **figures})
    summary = {"measure": measure, "codes": codes}
    return Result(rows, summary, provenance, columns=(column,), holds=TEXT_COLUMNS)


def _label(name: str) -> str:
    return masked(name.strip()) or "(none)"


def texts_in_bar(result: Result, column: str, name: str, measure: str = ANY_PROBLEM) -> Result:
    """Those that a share counts: of a `group`, or the target's by `code`, `prompt` or `domain`."""
    whole = result if column == "group" else of_target(result)
    measure = name if column == "code" else measure
    codes = Codebook.of(result.provenance).measures.get(measure, ())
    pairs = [
        (row, text.shows(codes))
        for row, text in zip(whole.rows, texts_of(whole), strict=True)
        if column == "code" or _label(getattr(text, column, None) or "") == _label(name)
    ]
    rows = [row for row, shows in pairs if shows]
    finding = say(
        "{name}: {found:,} of {texts}.",
        name=name if column == "prompt" else display_name(name),
        found=len(rows),
        texts=counted(sum(shows is not None for _row, shows in pairs), "text"),
    )
    return Result(rows, {}, result.provenance, finding, holds=result.holds)


def shares_by(result: Result, column: str, measure: str) -> Result:
    """By `prompt` or by `domain`."""
    parts = {
        _label(name): (texts, result.provenance)
        for name, texts in split_texts(texts_of(result), column).items()
    }
    return _table(column, parts, measure, result.provenance)


def by_model(runs: Sequence[Result], measure: str) -> Result:
    parts = {}
    for run in runs:
        name = say("{model} (run {run})", model=run.provenance["model"], run=run.run)
        parts[name] = (texts_of(of_target(run)), run.provenance)
    return _table("model", parts, measure, {"runs": [run.provenance for run in runs]})
