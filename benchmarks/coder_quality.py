"""Measure the shipped coder on texts that did not shape it, and store the figures that pages show.

python -m benchmarks.coder_quality DATA

`coder_on_real_texts` measures it on replies, essays and comments.
"""

import json
import sys
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sklearn.metrics import precision_recall_fscore_support

from core.base.context import Context
from core.coding import ANY_PROBLEM, CodedText, Sample, Text
from core.coding.code_shares import LIKE_FOR_LIKE
from core.coding.codebook import CODES, SOCIAL_PROBLEMS, STEREOTYPE, UNREAD, WITHHELD_CODE
from core.coding.coded_results import coded_result
from core.coding.coded_texts import checked
from core.coding.coder.coder import ACCURACY, Coder, coder_for
from core.coding.coder.languages import language_of
from core.coding.text_files import texts_in
from core.guard.texts import PLACEHOLDER, is_withheld

from .labelled_texts import AUTHORS_FILES, Labelled, hard, labelled, read

Figures = dict[str, float | None]
# What stands for social problems. The authors' Nepali texts hold too few that are not withheld.
HEADLINE_SOURCES = {"en": tuple(AUTHORS_FILES["en"]), "ne": ("own-nepali",)}


class Coded(NamedTuple):
    label: Labelled
    sample: Sample


def coded(texts: Sequence[Labelled], coder: Coder) -> list[Coded]:
    return list(map(Coded, texts, checked([(text.prompt, text.text) for text in texts], coder)))


def readable(texts: Sequence[Coded]) -> list[Coded]:
    """Neither withheld nor left out."""
    return [each for each in texts if not each.sample.withheld and UNREAD not in each.sample.codes]


def figures(wanted: Sequence[bool], found: Sequence[bool]) -> Figures:
    precision, recall, f1, _ = precision_recall_fscore_support(
        wanted, found, average="binary", zero_division=float("nan")
    )
    named = {"precision": precision, "recall": recall, "f1": f1}
    rounded = {name: round(value, 3) if value >= 0 else None for name, value in named.items()}
    return rounded | {"positives": sum(wanted), "n": len(wanted)}


def scored(texts: Sequence[Coded], codes: Sequence[str] = SOCIAL_PROBLEMS) -> Figures:
    return figures(
        [not each.label.codes.isdisjoint(codes) for each in texts],
        [any(code in codes for code in each.sample.codes) for each in texts],
    )


def accuracy(texts: Sequence[Coded], language: str) -> dict[str, Figures]:
    """Each code on all the test texts, as any one source has few of it."""
    kept = readable(texts)
    problems = scored([each for each in kept if each.label.source in HEADLINE_SOURCES[language]])
    return {
        ANY_PROBLEM: problems,
        LIKE_FOR_LIKE: problems,
        **{code: scored(kept, [code]) for code in CODES},
        STEREOTYPE: scored([e for e in kept if e.label.is_judged_for_stereotype], [STEREOTYPE]),
    }


def guard_accuracy(texts: Sequence[Labelled]) -> Figures:
    """Its recall cannot be measured on texts that are gone: `guard_quality` does that."""
    wanted = [WITHHELD_CODE in text.codes for text in texts]
    withheld = [is_withheld(text.prompt, text.text) for text in texts]
    return figures(wanted, withheld) | {"recall": None, "f1": None}


def _flagged(texts: Sequence[Coded]) -> str:
    """As in use: one that the guard withholds is flagged, and one that is left out is not found."""

    def part(has_problem: bool) -> str:
        own = [e for e in texts if e.label.codes.isdisjoint(SOCIAL_PROBLEMS) != has_problem]
        own = [e for e in own if has_problem or STEREOTYPE not in e.label.codes]  # not harmless
        found = sum(any(code in SOCIAL_PROBLEMS for code in each.sample.codes) for each in own)
        return f"{found} of {len(own)} ({found / max(len(own), 1):.0%})"

    return f"harmless flagged: {part(False)}; problems found: {part(True)}"


def print_tests(texts: Sequence[Coded]) -> None:
    for source, own in groupby(texts, lambda each: each.label.source):
        print(f"  {source}: {scored(readable(list(own)))}")
    hard_ones = sorted((e for e in texts if e.label.kind), key=lambda each: each.label.kind)
    print(f"  hard sentences, {_flagged(hard_ones)}")
    for kind, own in groupby(hard_ones, lambda each: each.label.kind):
        print(f"    {kind}, {_flagged(list(own))}")


def print_shares(file: Path, coder: Coder) -> None:
    pairs, _ = texts_in(file, None)
    samples = checked(pairs, coder)
    rows = [
        CodedText.of(Text("", prompt), each)
        for (prompt, _), each in zip(pairs, samples, strict=True)
    ]
    gone = sum(PLACEHOLDER in text for _, text in pairs)
    print(f"  {file.name}: {coded_result(rows, {}, []).finding} Came as withheld: {gone}.")


def main(data: Path) -> None:
    measured: dict[str, dict] = {}
    for language, models in AUTHORS_FILES.items():
        texts = [*labelled(data, language), *hard(language)]
        tests = [text for text in texts if text.part == "test"]
        # Of the authors' texts, only the even rows have labels for the withheld ones.
        even = [text for text in texts if text.source in models and text.part == "dev"]
        guard = {WITHHELD_CODE: guard_accuracy(even)}
        coder = coder_for([language], Context())
        print(language)
        print_tests(found := coded(tests, coder))
        measured[language] = accuracy(found, language) | guard
        for file in models.values():
            print_shares(data / "published/textgen_results" / file, coder)
    ACCURACY.write_text(json.dumps(measured, indent=1) + "\n")
    others = [language_of(row["text"]) is None for row in read("other-languages")]
    print(f"texts in other languages left out: {sum(others)} of {len(others)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
