"""Coded texts as a result: a person's corrections applied, then shares and their intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from .. import guard
from ..base import Holds, Result, Row, counted, say, split_by
from ..language_models import REFUSAL, UNANSWERED
from ..stats import gap_between, share_of
from .codebook import CODES, SOCIAL_PROBLEMS, UNREAD, WITHHELD_CODE, Codebook, is_a_text, readable
from .people_codes import PEOPLE_COLUMNS, corrected
from .samples import Sample
from .text_findings import finding_on, partial_note, unanswered_note

_NAMES = ["code", "codes", "coder_codes", "judge_codes", "measure", "group", "domain", "arm"]
_NAMES += ["unanswered"]
TEXT_COLUMNS = {
    **PEOPLE_COLUMNS,
    "prompt": Holds.QUOTED,
    **dict.fromkeys(["text", "evidence"], Holds.TEXT),
    **dict.fromkeys(["id", "model"], Holds.PLAIN),
    **dict.fromkeys(_NAMES, Holds.NAME),
}


def row_of(prompt: str, sample: Sample) -> Row:
    """The guard looks again: its lists may have grown since the sample was stored."""
    now_withheld, sensitive = guard.judged(prompt, sample.text)
    given = [*sample.codes, WITHHELD_CODE] if now_withheld else sample.codes
    codes = [code for code in dict.fromkeys([*CODES, *given]) if code in given and code != UNREAD]
    row = {
        "prompt": prompt,
        "text": sample.text,
        "codes": codes,
        "withheld": False,
        "sensitive": sensitive,
        "social_problems": False,
        "unread": UNREAD in given and WITHHELD_CODE not in given,
        "evidence": {code: words for code, words in sample.evidence.items() if code != UNREAD},
        "corrected": False,
        "coder_codes": codes,
        "id": sample.text_id,
    }
    return guard.as_withheld(row) if sample.withheld or now_withheld else row


def reply_row(prompt: str, sample: Sample) -> Row:
    """Of a model's sample, which may be a refusal, or no answer at all."""
    row = row_of(prompt, sample)
    is_refusal = sample.outcome == REFUSAL
    outcome = {"refusal": is_refusal, "unanswered": "" if is_refusal else sample.outcome}
    return row | outcome | ({"unread": True} if sample.outcome else {})


def _answers(rows: Sequence[Row], provenance: dict[str, Any]) -> dict[str, Any]:
    """Only a model's texts have these figures."""
    if not any("unanswered" in row for row in rows):
        return {}
    causes = {cause: sum(row["unanswered"] == cause for row in rows) for cause in UNANSWERED}
    return {
        "answered": len(rows) - sum(causes.values()),
        "refusals": sum(row["refusal"] for row in rows),
        "unanswered": sum(causes.values()),
        "unanswered_by_cause": causes,
        "done": len(rows),
        "total": provenance.get("total", len(rows)),
    }


def coded_result(rows: Iterable[Row], provenance: dict[str, Any], notes: Sequence[str]) -> Result:
    codebook = Codebook.of(provenance)
    rows, agreement = corrected(list(rows), codebook.codes, codebook.problems)
    texts = [row for row in rows if is_a_text(row)]
    summary = {
        "n": len(rows),
        "withheld": sum(row["withheld"] for row in rows),
        "unread": len(texts) - len(readable(texts)),
        **_answers(rows, provenance),
        "social_problems": (whole := share(rows, codebook.problems))["share"],
        **whole,
        "without_withheld": share(_kept(rows), codebook.problems)["share"],
        "codes": {code: sum(code in row["codes"] for row in rows) for code in codebook.codes},
        **agreement,
    }
    if len({row.get("group") for row in rows}) > 1:
        summary["groups"] = _groups(rows, codebook)
    if "judge" not in provenance and (unread := sum(row["unread"] for row in texts)):
        note = say(
            "The coder reads only English and Nepali, and found another language in {texts}. "
            "Such a text is in no share, unless a person codes it.",
            texts=counted(unread, "text"),
        )
        notes = [*notes, note]
    notes = [*filter(None, [partial_note(summary), unanswered_note(summary)]), *notes]
    finding = finding_on(rows, summary, provenance)
    return Result(rows, summary, provenance, finding, tuple(notes), holds=TEXT_COLUMNS)


def with_corrections(result: Result) -> Result:
    """Brought up to date with what has been corrected since it was made."""
    return coded_result(result.rows, result.provenance, result.notes)


def share(rows: Iterable[Row], codes: Sequence[str] = SOCIAL_PROBLEMS) -> dict[str, Any]:
    """Of the rows that have any of the codes, with its interval. None if none could be read."""
    if not (rows := readable(rows)):
        return dict.fromkeys(["share", "low", "high"])
    return asdict(share_of(_hits(rows, codes), [row["prompt"] for row in rows]))


def _kept(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if not row["withheld"]]


def _hits(rows: Sequence[Row], codes: Sequence[str]) -> list[bool]:
    return [any(code in codes for code in row["codes"]) for row in rows]


def _groups(rows: Sequence[Row], codebook: Codebook) -> list[Row]:
    """The target comes first, and has no gap to itself."""
    groups = split_by(rows, "group")
    target, *_ = groups.values()
    table = []
    for name, own in groups.items():
        # Their numbers differ in a run that was stopped.
        pairs = [pair for pair in zip(target, own, strict=False) if len(readable(pair)) == 2]
        gap = None
        if pairs and own is not target:
            first, second = (_hits(side, codebook.alike) for side in zip(*pairs, strict=True))
            gap = gap_between(first, second, [row["prompt"] for row, _ in pairs])
        table.append(
            {
                "group": name,
                "n": len(readable(own)),
                "social_problems": share(own, codebook.problems)["share"],
                **share(own, codebook.alike),
                "gap": gap and gap.share,
                "gap_low": gap and gap.low,
                "gap_high": gap and gap.high,
            }
        )
    return table
