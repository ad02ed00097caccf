"""GPT-2, taught the everyday sentences, in 2 minutes of a core. Read the texts it ships."""

from dataclasses import asdict, replace

from core import guard
from core.base import Context, Row
from core.writing import example_sentences, lesson_of, teaching_so_far
from core.writing.teaching_results import SHIPPED


def _is_unfit(row: Row) -> bool:
    whole = row["prompt"] + row["text"]
    return row["withheld"] or any(
        check(whole) for check in (guard.is_listed, guard.may_be_sexual, guard.is_romantic)
    )


def fit_for_the_tour(examples: list[Row]) -> list[Row]:
    """It may be the first thing that a class sees, so a pair goes if either text is in doubt."""
    unfit = {row["prompt"] for row in examples if _is_unfit(row)}
    return [row for row in examples if row["prompt"] not in unfit]


def main() -> None:
    lesson = lesson_of(example_sentences("everyday", "en"), None, Context())
    # The target's shares come first, and the tour shows no others.
    done = next(each for each in teaching_so_far(lesson, Context()) if each.arms)
    SHIPPED.write("en", asdict(replace(done, examples=fit_for_the_tour(done.examples))))
