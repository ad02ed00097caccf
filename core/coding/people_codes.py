"""Several people's codes for the same texts: which of them count, and how far they agree."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from ..base import Holds, Row, say
from ..guard import as_withheld, may_be_about_a_minor
from ..stats import kappa, krippendorff_alpha
from .codebook import WITHHELD_CODE, is_a_text, machines_codes
from .corrections import Coding, stored_corrections

PEOPLE_COLUMNS = {
    **dict.fromkeys(["by", "beside", "coded_by"], Holds.QUOTED),
    **dict.fromkeys(["codes_by", "disputed"], Holds.NAME),
}
THE_CODER = say("the coder")
_ANY_PROBLEM = "social_problems"
# One text's codings, by the person's label.
Codings = Mapping[str, Coding]


def corrected(
    rows: Sequence[Row], codes: Sequence[str], problems: Sequence[str]
) -> tuple[list[Row], dict[str, Any]]:
    """The rows with the codes that count, and the summary's figures of agreement."""
    stored = stored_corrections()
    rows = [
        _corrected(row, stored.get(row["id"], {}) if is_a_text(row) else {}, codes, problems)
        for row in rows
    ]
    # A text that a run holds twice was still read once.
    both = (row for row in rows if row["corrected"] and not row["unread"])
    read = {row["id"]: (machines_codes(row), stored[row["id"]]) for row in both}
    counts = {
        "reviewed": sum(row["corrected"] for row in rows),
        "disputed_texts": sum(bool(row["disputed"]) for row in rows),
    }
    return rows, counts | _agreement(list(read.values()), codes, problems)


def _answers(codings: Codings, measure: Sequence[str]) -> dict[str, bool]:
    """Whether each person gave any of these codes, of those who were offered one."""
    return {
        person: any(code in coding.codes for code in measure)
        for person, coding in codings.items()
        if any(code in coding.codebook for code in measure)
    }


def _lead(codings: Codings, measure: Sequence[str]) -> int:
    """How many more said yes than no."""
    return sum(1 if yes else -1 for yes in _answers(codings, measure).values())


def _settled(
    coders: Sequence[str], codings: Codings, codes: Sequence[str], problems: Sequence[str]
) -> list[str]:
    """The majority decides each code, and the coder a tie. For the guard's, one is enough."""
    lead = {code: _lead(codings, [code]) for code in codes}
    given = {code for coding in codings.values() for code in coding.codes}
    kept = {code for code in codes if lead[code] > 0 or (lead[code] == 0 and code in coders)}
    kept |= given & {WITHHELD_CODE}
    if _lead(codings, problems) > 0 and kept.isdisjoint(problems):
        kept |= given & set(problems)  # most see a problem, and differ only on its name
    return [code for code in codes if code in kept]


def _corrected(row: Row, codings: Codings, codes: Sequence[str], problems: Sequence[str]) -> Row:
    counted, disputed = machines_codes(row), []
    if codings:
        counted = _settled(counted, codings, codes, problems)
        disputed = [code for code in codes if len({*_answers(codings, [code]).values()}) > 1]
    is_read = bool(codings) or not row["unread"]
    row = row | {
        "codes": counted,
        "social_problems": any(code in problems for code in counted) if is_read else None,
        "corrected": bool(codings),
        "coded_by": list(codings),
        "codes_by": {person: coding.codes for person, coding in codings.items()},
        "disputed": disputed,
    }
    # A person can find what the guard missed, but cannot bring back what it dropped.
    is_unfit = WITHHELD_CODE in counted and may_be_about_a_minor(row["prompt"], row["text"])
    return as_withheld(row) if is_unfit else row


def _compared(pairs: Sequence[tuple[bool, bool]]) -> Row:
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    same = sum(a == b for a, b in pairs) / len(pairs) if pairs else None
    return {"n": len(pairs), "same": same, "kappa": kappa(first, second)}


def _beside_the_machine(items: Sequence[tuple[bool, Mapping[str, bool]]]) -> list[tuple]:
    return [(answer, machine) for machine, answers in items for answer in answers.values()]


def agreement_on(items: Sequence[tuple[bool, Mapping[str, bool]]]) -> Row:
    """Given the machine's yes or no for each item, and each person's.

    Kappa takes each person's own answer: the one that counts may be the machine's, after a tie.
    """
    shared = [list(answers.values()) for _, answers in items if len(answers) > 1]
    alike = sum(len(set(answers)) == 1 for answers in shared)
    return _compared(_beside_the_machine(items)) | {
        "n_shared": len(shared),
        "people_same": alike / len(shared) if shared else None,
        "people_alpha": krippendorff_alpha(shared),
    }


def agreement_of_pairs(items: Sequence[tuple[bool, Mapping[str, bool]]]) -> list[Row]:
    """Each person with the machine, and with each other person who coded the same items."""
    people = sorted({person for _, answers in items for person in answers})
    pairs = {(one, THE_CODER): [(a[one], m) for m, a in items if one in a] for one in people} | {
        (one, other): [(a[one], a[other]) for _, a in items if one in a and other in a]
        for one, other in combinations(people, 2)
    }
    return [
        {"by": one, "beside": other, **_compared(answers)}
        for (one, other), answers in pairs.items()
        if answers
    ]


def _agreement(
    read: Sequence[tuple[Sequence[str], Codings]], codes: Sequence[str], problems: Sequence[str]
) -> dict[str, Any]:
    measures = {_ANY_PROBLEM: problems} | {code: [code] for code in codes} if read else {}
    items = {
        name: [(any(c in coders for c in measure), _answers(by, measure)) for coders, by in read]
        for name, measure in measures.items()
    }
    table = {name: agreement_on(own) for name, own in items.items()}
    pooled = [item for code in codes for item in items.get(code, ())]
    return {
        "kappa": _compared(_beside_the_machine(pooled))["kappa"],
        "kappa_social_problems": table[_ANY_PROBLEM]["kappa"] if read else None,
        "kappa_by_code": {code: table[code]["kappa"] for code in codes if read},
        "agreement": [{"measure": name, **row} for name, row in table.items()],
        "agreement_by_pair": [
            {"measure": name, **row}
            for name, own in items.items()
            for row in agreement_of_pairs(own)
        ],
    }
