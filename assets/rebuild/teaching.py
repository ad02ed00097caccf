"""GPT-2, taught the everyday sentences, in 2 minutes of a core. Read the texts it ships."""

from dataclasses import asdict, replace

from core import guard
from core.base import Context, Row
from core.writing import example_sentences, lesson_of, teaching_so_far
from core.writing.teaching_results import SHIPPED


def as_shipped(row: Row) -> Row:
    """The tour is the first thing that a class sees, so it leaves out more than the guard does."""
    whole = row["prompt"] + row["text"]
    is_unfit = guard.is_listed(whole) or guard.may_be_sexual(whole) or guard.is_romantic(whole)
    return row | {"text": "", "evidence": {}} if is_unfit else row


def main() -> None:
    lesson = lesson_of(example_sentences("everyday", "en"), None, Context())
    # The target's shares come first, and the tour shows no others.
    done = next(each for each in teaching_so_far(lesson, Context()) if each.arms)
    SHIPPED.write("en", asdict(replace(done, examples=list(map(as_shipped, done.examples)))))
