"""Results on standard output; progress and warnings on standard error."""

import re
import sys
import unicodedata
from itertools import filterfalse
from typing import Any, Self

from ..base import Result, decides, lists_in_words

# Left to CSV and JSON, as a terminal is only so wide.
_DETAILS = (
    "coder_codes",
    "judge_codes",
    "coded_by",
    "codes_by",
    "disputed",
    "domain",
    "topic",
    "unit",
)

_CONTROLS_JSON_KEEPS = re.compile(r"[\x7f-\x9f]")
_CONTROLS_BUT_LINE_ENDS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


class ProgressLine:
    """A bar on a terminal; in a log, a line for each tenth."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._logged_tenth = -1

    def __call__(self, step: str, share: float) -> None:
        step = printable(step)
        if sys.stderr.isatty():
            if self._bar is None:
                from tqdm import tqdm

                self._bar = tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}", leave=False)
            self._bar.n = share
            self._bar.set_description(step)
        elif int(share * 10) != self._logged_tenth:
            self._logged_tenth = int(share * 10)
            print(f"{step}: {share:.0%}", file=sys.stderr)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def print_result(result: Result, form: str) -> None:
    """What decides a result comes last, under its finding, where a long table cannot hide it."""
    for note in filterfalse(decides, result.notes):
        print(f"Note: {printable(note)}", file=sys.stderr)
    if form == "json":
        print(_CONTROLS_JSON_KEEPS.sub(lambda found: f"\\u{ord(found[0]):04x}", result.to_json()))
    elif form == "csv":
        print(_CONTROLS_BUT_LINE_ENDS.sub(" ", result.to_csv()), end="")
    else:
        figures = [
            f"{printable(k)} = {_cell(v)}"
            for k, v in result.summary.items()
            if isinstance(v, int | float)
        ]
        parts = [_table(result), ", ".join(figures), printable(result.finding)]
        print("\n\n".join(filter(None, parts)))
    sys.stdout.flush()
    for note in filter(decides, result.notes):
        print(f"Warning: {printable(note)}", file=sys.stderr)


def _table(result: Result) -> str:
    if not result.rows:
        return ""
    # Free text goes last, where its length pushes nothing aside.
    shown = (name for name in result.columns if name not in _DETAILS)
    columns = sorted(shown, key=lambda name: name in ("text", "computed_from"))
    lines = [
        list(map(printable, columns)),
        *([_cell(row[name]) for name in columns] for row in result.rows),
    ]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    )


def _width(text: str) -> int:
    return sum(unicodedata.category(character) not in ("Mn", "Cf") for character in text)


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.4f}"
    if isinstance(value, list):
        value = ", ".join(value)
    if isinstance(value, dict):
        value = lists_in_words(value)
    return "" if value is None else printable(str(value)).strip()
