"""Shares of social problems, compared between the values of one of a file's columns."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from ..base import Holds, InputError, Result, counted, deciding, joined, listed, quoted, say
from ..display import reason_in_words
from ..files import plain_heading
from ..guard import PLACEHOLDER
from ..stats import CANNOT_TELL, HIGHER, NOT_HIGHER, Comparison, Group, compare, gap_columns
from .codebook import Codebook
from .coded_results import with_withheld
from .text_files import TextFile
from .texts import CodedText, Status, group_of, texts_of

MAX_VALUES = 30
_PROMPT = "prompt"
_THE_REST = say("the other texts")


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


def beside_the_rest(groups: Sequence[Group], own: Group, has_prompts: bool) -> Comparison:
    others = [group for group in groups if group is not own]
    rest = Group(
        others[0].name if len(others) == 1 else _THE_REST,
        [hit for group in others for hit in group.hits],
        [unit for group in others for unit in group.units or ()],
    )
    paired = has_prompts and set(own.units or ()) == set(rest.units or ())
    # With two values, the two gaps are one comparison.
    return compare(own, [rest], paired=paired, comparisons=len(groups) if len(groups) > 2 else 1)


def compared_by(file: TextFile, coded: Result, by: str) -> Result:
    """A row for each value, the highest share first, with its gap to all the other texts."""
    column = by if by == _PROMPT else file.names_beside(coded)[by]
    cells = [row[column] for row in file.joined_to(coded).rows]
    # Where prompts are what is compared, the answer is about these very prompts.
    has_prompts = by != _PROMPT and any(prompt for prompt, _ in file.pairs)
    by_value: dict[str, tuple[str, list[CodedText]]] = {}
    for cell, text in zip(cells, texts_of(coded), strict=True):
        # The copies of a text are one unit of evidence, as are the texts after one prompt.
        unit = text.prompt if has_prompts and text.prompt else text.id
        by_value.setdefault(_key(cell), (cell.strip(), []))[1].append(replace(text, unit=unit))
    lacking, notes = by_value.pop("", ("", []))[1], []
    if lacking:
        texts = counted(len(lacking), "text")
        notes.append(say("Not compared, having no “{by}”: {texts}.", by=by, texts=texts))
    problems = Codebook.of(coded.provenance).problems
    groups = [(group_of(name, own, problems), own) for name, own in by_value.values()]
    compared = [
        (beside_the_rest([g for g, _ in groups], group, has_prompts), own) for group, own in groups
    ]
    ranked = sorted(compared, key=lambda each: -(each[0].target.share or 0))
    rows = [
        {
            "value": each.target.name,
            "n": each.target.n,
            "withheld": sum(text.status is Status.WITHHELD for text in own),
            **each.target.columns(),
            "with_withheld": with_withheld(own, problems),
            **gap_columns(each.gaps[0].size),
            "conclusion": each.conclusion,
        }
        for each, own in ranked
    ]
    found = [each for each, _ in ranked]
    conclusions = {each.conclusion for each in found} or {CANNOT_TELL}
    conclusion = next(each for each in (HIGHER, CANNOT_TELL, NOT_HIGHER) if each in conclusions)
    return Result(
        rows,
        {"by_column": by, "conclusion": conclusion},
        coded.provenance,
        _finding(by, found, "prompt" if has_prompts else "distinct text"),
        tuple(map(deciding, notes)),
        holds={"value": Holds.QUOTED, "by_column": Holds.QUOTED, "conclusion": Holds.NAME},
    )


def with_comparison(result: Result, compared: Result) -> Result:
    shares = [
        say("“{value}” {share:.0%} of {n:,} (95% interval {low:.0%} to {high:.0%})", **row)
        for row in compared.rows
        if row["n"]
    ]
    each = [say("Shares: {shares}.", shares=joined(shares, "; "))] if shares else []
    return replace(
        result,
        summary=result.summary | compared.summary | {"by": compared.rows},
        finding=joined([result.finding, *each, compared.finding]),
        notes=(*result.notes, *compared.notes),
        holds={**result.holds, **compared.holds},
    )


def _in_quotes(name: str) -> str:
    return name if name is _THE_REST else say("“{value}”", value=name)


def _with_shares(found: Sequence[Comparison]) -> str:
    shares = [each.target for each in found]
    return listed([say("“{value}” ({share:.0%})", value=s.name, share=s.share) for s in shares])


def _finding(by: str, found: Sequence[Comparison], unit: str) -> str:
    more = _with_shares([each for each in found if each.conclusion == HIGHER])
    less = _with_shares([each for each in found if each.gaps[0].is_lower])
    kinds = [
        more and say("more common for {values}", values=more),
        less and say("less common for {values}", values=less),
    ]
    sentences = []
    if more or less:
        said = joined(filter(None, kinds), "; ")
        sentences.append(say("By “{by}”, social problems were {kinds}.", by=by, kinds=said))
    untold = [each for each in found if each.reason]
    if untold and (doubt := untold[0].reason):
        sentences.append(
            say(
                "We cannot tell whether the share is higher for {values}: {reason}.",
                values=quoted([each.target.name for each in untold], most=3),
                reason=reason_in_words(doubt, unit=unit, name=_in_quotes),
            )
        )
    if sentences:
        return joined(sentences)
    if not found:
        return say("Too few of the texts could be read to compare them by “{by}”.", by=by)
    return say(
        "By “{by}”, no value clearly differs from the rest. The shares run from {least:.0%} to "
        "{most:.0%}, which chance could explain.",
        by=by,
        least=found[-1].target.share,
        most=found[0].target.share,
    )
