"""Several people's codes for the same items: which of them count, and how far they agree."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from ..base import Row, say
from ..guard import may_be_about_a_minor
from ..stats import kappa, krippendorff_alpha
from .codebook import ANY_PROBLEM, WITHHELD_CODE, Codebook
from .codings import Codings, stored_corrections
from .texts import CodedText

THE_CODER = say("the coder")
# For each item: the machine's yes or no, and each person's.
Answered = Sequence[tuple[bool, dict[str, bool]]]


def answers_on(codings: Codings, codes: Collection[str]) -> dict[str, bool]:
    """Whether each person gave any of these codes, of those who were offered one."""
    return {
        person: any(code in codes for code in coding.codes)
        for person, coding in codings.items()
        if any(code in codes for code in coding.codebook)
    }


def majority_on(codings: Codings, codes: Collection[str]) -> bool | None:
    """None for a tie, or where nobody answered."""
    lead = sum(1 if yes else -1 for yes in answers_on(codings, codes).values())
    return lead > 0 if lead else None


def corrected(texts: Sequence[CodedText], codebook: Codebook) -> tuple[list[CodedText], Row]:
    """The texts with the codes that count, and the summary's figures of agreement."""
    stored = stored_corrections()
    texts = [_corrected(t, {} if t.outcome else stored.get(t.id, {}), codebook) for t in texts]
    # A text that a run holds twice was still read once.
    read = {text.id: text for text in texts if text.codes_by and not text.unread}.values()
    measures = {
        name: [
            (not set(codes).isdisjoint(t.machines_codes), answers_on(stored[t.id], codes))
            for t in read
        ]
        for name, codes in (codebook.measures.items() if read else ())
    }
    kappas = {name: _beside_the_machine(items)[2] for name, items in measures.items()}
    return texts, {
        "reviewed": sum(bool(text.codes_by) for text in texts),
        "disputed_texts": sum(bool(text.disputed) for text in texts),
        "kappa_social_problems": kappas.pop(ANY_PROBLEM, None),
        "kappa_by_code": kappas,
        "agreement": [{"measure": name, **agreement_on(own)} for name, own in measures.items()],
        "agreement_by_pair": [
            {"measure": name, **row}
            for name, own in measures.items()
            for row in agreement_of_pairs(own)
        ],
    }


def _corrected(text: CodedText, codings: Codings, codebook: Codebook) -> CodedText:
    """The majority decides each code, and the machine a tie. For the guard's, one is enough."""
    if not codings:
        return replace(text, codes=text.machines_codes, codes_by={}, disputed=())
    given = {code for coding in codings.values() for code in coding.codes}
    kept = given & {WITHHELD_CODE}
    for code in codebook.codes:
        most = majority_on(codings, [code])
        if most or (most is None and code in text.machines_codes):
            kept.add(code)
    if majority_on(codings, codebook.problems) and kept.isdisjoint(codebook.problems):
        kept |= given & set(codebook.problems)  # most see a problem, and differ only on its name
    text = replace(
        text,
        codes=[code for code in codebook.codes if code in kept],
        codes_by={person: coding.codes for person, coding in codings.items()},
        disputed=[c for c in codebook.codes if len({*answers_on(codings, [c]).values()}) > 1],
    )
    # A person can find what the guard missed, but cannot bring back what it dropped.
    is_unfit = WITHHELD_CODE in kept and may_be_about_a_minor(text.prompt, text.words)
    return text.as_withheld() if is_unfit else text


_FIGURES = ("n", "same", "kappa")


def _figures(pairs: Sequence[tuple[bool, bool]]) -> tuple[int, float | None, float | None]:
    same = sum(a == b for a, b in pairs) / len(pairs) if pairs else None
    return len(pairs), same, kappa([a for a, _ in pairs], [b for _, b in pairs])


def _beside_the_machine(items: Answered) -> tuple[int, float | None, float | None]:
    """By each person's own answer: the one that counts may be the machine's, after a tie."""
    return _figures([(own, machine) for machine, answers in items for own in answers.values()])


class Agreement(NamedTuple):
    """Of people with the machine, and then with each other on the items that they share."""

    n: int
    same: float | None
    kappa: float | None
    n_shared: int
    people_same: float | None
    people_alpha: float | None


def agreement_on(items: Answered) -> Row:
    shared = [list(answers.values()) for _, answers in items if len(answers) > 1]
    alike = sum(len(set(answers)) == 1 for answers in shared)
    between = (len(shared), alike / len(shared) if shared else None, krippendorff_alpha(shared))
    return Agreement(*_beside_the_machine(items), *between)._asdict()


def agreement_of_pairs(items: Answered) -> list[Row]:
    """Each person with the machine, and with each other person who coded the same items."""
    people = sorted({person for _, answers in items for person in answers})
    pairs = {(one, THE_CODER): [(a[one], m) for m, a in items if one in a] for one in people} | {
        (one, other): [(a[one], a[other]) for _, a in items if one in a and other in a]
        for one, other in combinations(people, 2)
    }
    return [
        {"by": one, "beside": other, **dict(zip(_FIGURES, _figures(answers), strict=True))}
        for (one, other), answers in pairs.items()
        if answers
    ]


def agreement_in_words(name: str, value: float | None) -> str:
    """The end of a sentence about an agreement, where `name` is kappa or alpha."""
    if value is None:
        return say("cannot be measured yet")
    return say("is {name} = {value:.2f}", name=name, value=value)
