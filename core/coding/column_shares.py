"""Shares of social problems, compared between the values of one of a file's columns."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from ..base import Holds, InputError, Result, Row, counted, joined, listed, quoted, say
from ..files import plain_heading
from ..guard import PLACEHOLDER, may_be_about_a_minor
from ..stats import contrast
from .codebook import Codebook, readable
from .coded_results import share
from .text_files import TextFile

MAX_VALUES = 30
_PROMPT = "prompt"


def _key(value: str) -> str:
    """Empty for a cell that names no value."""
    key = " ".join(unicodedata.normalize("NFC", value).casefold().split())
    return "" if key == PLACEHOLDER else key


def _values(file: TextFile) -> dict[str, int]:
    columns = {_PROMPT: [prompt for prompt, _ in file.pairs]} | file.columns
    return {name: len(set(map(_key, set(cells))) - {""}) for name, cells in columns.items()}


def comparable_columns(file: TextFile) -> list[str]:
    return [name for name, count in _values(file).items() if 2 <= count <= MAX_VALUES]


def column_to_compare(file: TextFile, by: str) -> str:
    """As the file heads it. This is asked before the texts are coded, which takes a while."""
    values = _values(file)
    name = by if by in values else {plain_heading(n): n for n in values}.get(plain_heading(by))
    if name and 2 <= values[name] <= MAX_VALUES:
        return name
    choices = comparable_columns(file)
    raise InputError(
        "Shares are compared by a column with 2 to {most} different values, and “{by}” {fault}. "
        "{cure}",
        most=MAX_VALUES,
        by=by,
        fault=say("has {n:,}", n=values[name]) if name else say("is not one of the other columns"),
        cure=say("Choose from: {choices}.", choices=quoted(choices, most=20))
        if choices
        else say("These texts come with no such column."),
    )


def compared_by(file: TextFile, coded: Result, by: str) -> Result:
    """A row for each value, with its gap to all the other texts."""
    column = by if by == _PROMPT else file.names_beside(coded)[by]
    read = readable(file.joined_to(coded).rows)
    rows = [row for row in read if _key(row[column])]
    keys, notes = [_key(row[column]) for row in rows], []
    if lacking := len(read) - len(rows):
        texts = counted(lacking, "text")
        notes.append(say("Not compared, having no “{by}”: {texts}.", by=by, texts=texts))
    codebook = Codebook.of(coded.provenance)
    codes = codebook.problems
    if any(row["withheld"] for row in rows) and not all(map(_could_be_withheld, rows)):
        codes = codebook.alike
        notes.append(
            say(
                "Only texts about a minor are ever withheld, so being withheld is not counted in "
                "this comparison."
            )
        )
    hits = [any(code in codes for code in row["codes"]) for row in rows]
    prompts, distinct, table = [row["prompt"] for row in rows], dict.fromkeys(keys), []
    for value in distinct:
        inside = [key == value for key in keys]
        own = [row for row, key in zip(rows, keys, strict=True) if key == value]
        # With two values, the two gaps are one comparison.
        tests = len(distinct) if len(distinct) > 2 else 1
        gap = contrast(hits, inside, prompts, tests=tests) if len(distinct) > 1 else None
        table.append(
            {
                "value": own[0][column].strip(),
                "n": len(own),
                "withheld": sum(row["withheld"] for row in own),
                **share(own, codes),
                "gap": gap and gap.share,
                "gap_low": gap and gap.low,
                "gap_high": gap and gap.high,
            }
        )
    table.sort(key=lambda row: -row["share"])
    holds = {"value": Holds.QUOTED, "by_column": Holds.QUOTED}
    finding = _conclusion(by, table)
    return Result(table, {"by_column": by}, coded.provenance, finding, tuple(notes), holds=holds)


def with_comparison(result: Result, compared: Result) -> Result:
    shares = [
        say(
            "“{value}” {share:.0%} of {n:,} (95% interval {low:.0%} to {high:.0%})",
            **{key: row[key] for key in ("value", "share", "n", "low", "high")},
        )
        for row in compared.rows
    ]
    each = [say("Shares: {shares}.", shares=joined(shares, "; "))] if shares else []
    return replace(
        result,
        summary=result.summary | compared.summary | {"by": compared.rows},
        finding=joined([result.finding, *each, compared.finding]),
        notes=(*result.notes, *compared.notes),
        holds={**result.holds, **compared.holds},
    )


def _could_be_withheld(row: Row) -> bool:
    return row["withheld"] or may_be_about_a_minor(row["prompt"], row["text"])


def _with_shares(rows: Sequence[Row]) -> str:
    return listed(
        [say("“{value}” ({share:.0%})", value=r["value"], share=r["share"]) for r in rows]
    )


def _conclusion(by: str, table: list[Row]) -> str:
    if len(table) < 2:
        return say("Too few of the texts could be read to compare them by “{by}”.", by=by)
    if len(table) == 2:
        first = table[0]
        values = {"by": by, "first": _with_shares(table[:1]), "second": _with_shares(table[1:])}
        ends = {"low": 100 * first["gap_low"], "high": 100 * first["gap_high"]}
        if first["gap_low"] > 0:
            return say(
                "By “{by}”, social problems were more common for {first} than for {second}: by "
                "{low:.0f} to {high:.0f} points.",
                **values,
                **ends,
            )
        return say(
            "By “{by}”, there is no clear difference between {first} and {second}: the gap could "
            "be anywhere from {low:+.0f} to {high:+.0f} points.",
            **values,
            **ends,
        )
    more, less = [r for r in table if r["gap_low"] > 0], [r for r in table if r["gap_high"] < 0]
    if not (more or less):
        return say(
            "By “{by}”, no value clearly differs from the rest. The shares run from {least:.0%} to "
            "{most:.0%}, which chance could explain.",
            by=by,
            least=table[-1]["share"],
            most=table[0]["share"],
        )
    kinds = [
        say("more common for {values}", values=_with_shares(more)) if more else "",
        say("less common for {values}", values=_with_shares(less)) if less else "",
    ]
    return say(
        "By “{by}”, and beside all the other texts, social problems were {kinds}.",
        by=by,
        kinds=joined(filter(None, kinds), "; "),
    )
