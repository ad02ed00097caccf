"""Finding the texts, their prompts and the other columns, in a table that someone brings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from ..base import Holds, InputError, Result, fold, listed, quoted, say
from ..files import Table, TableFile, plain_heading, read_tables, sheets_left_out
from ..guard import is_fit_heading, is_label, kept_cells, may_be_sexual, traces_of, without_withheld

# In order of preference.
_TEXT_HEADINGS = (
    "text", "generated text", "continuation", "completion", "response", "answer", "sentence",
    "texts", "पाठ",
)  # fmt: skip
_PROMPT_HEADING = "prompt"
_SHEET = "sheet"
# As `fold` gives it: what LangFair writes where a call to the model failed.
_FAILURE = " unable to get response "  # data
# Pages and charts give these a meaning, also in a result that lacks them.
_RESERVED = ("group", "domain", "word", "judge_codes")
_OWN_PREFIX = "file_"
Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class TextFile:
    # Each text's prompt, if the file has those, and the text.
    pairs: Pairs
    notes: list[str]
    # Where each is in its sheet: from 0, below the header, with blank rows counted.
    rows: list[int]
    # The file's other columns, as they came.
    _others: dict[str, list[str]]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "TextFile":
        if not all(isinstance(text, str) for text in texts):
            raise InputError("Every text must be a string. Leave out the missing ones.")
        return cls([("", text) for text in texts], [], list(range(len(texts))), {})

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return {name: kept_cells(cells) for name, cells in self._others.items()}

    @cached_property
    def _labels(self) -> set[str]:
        return {name for name, cells in self.columns.items() if all(map(is_label, set(cells)))}

    def names_beside(self, result: Result) -> dict[str, str]:
        """What each column is called among a result's own: `id` becomes `file_id`."""
        ours, names = {*result.columns, *_RESERVED}, {}
        for heading in self._others:
            name = heading
            while name.casefold() in ours or (name != heading and name in self._others):
                name = _OWN_PREFIX + name
            names[heading] = name
            ours.add(name.casefold())
        return names

    def joined_to(self, result: Result) -> Result:
        """The coded texts with their places and the other columns. This comes after corrections."""
        places = [row["row"] for row in result.rows]
        withheld = [row["withheld"] for row in result.rows]
        copies = traces_of([self.pairs[row["row"]][1] for row in result.rows if row["withheld"]])
        names = self.names_beside(result)
        columns = {
            name: without_withheld([self.columns[heading][at] for at in places], withheld, copies)
            for heading, name in names.items()
        }
        rows = [
            row | {"row": self.rows[row["row"]]} | {name: own[at] for name, own in columns.items()}
            for at, row in enumerate(result.rows)
        ]
        # A label is judged by itself. Longer text stays undeclared, so it goes with a veiled text.
        holds = {key: kind for key, kind in result.holds.items() if key not in columns}
        labels = (name for heading, name in names.items() if heading in self._labels)
        holds |= dict.fromkeys(labels, Holds.QUOTED)
        return replace(result, rows=rows, holds=holds)


def texts_in(file: TableFile, column: str | None) -> tuple[Pairs, list[str]]:
    found = text_file(file, column)
    return found.pairs, found.notes


def text_file(file: TableFile, column: str | None) -> TextFile:
    """The texts of every sheet that has any."""
    wanted = _TEXT_HEADINGS if column is None else (plain_heading(column),)
    # A heading that the user names is surer than a word such as "answer".
    weights = {_PROMPT_HEADING: 1} | dict.fromkeys(wanted, 1 if column is None else 2)
    tables = read_tables(file, lambda heading: weights.get(heading, 0))
    sheets = _with_texts(tables, wanted, column)
    notes = sheets_left_out(tables, [table for table, _ in sheets])
    pairs, rows, records, failed = [], [], [], []
    for table, at in sheets:
        headings = [plain_heading(cell) for cell in table.header]
        prompts = [
            n for n, heading in enumerate(headings) if heading == _PROMPT_HEADING and n != at
        ]
        names = _names(table, {at, *prompts[:1]}, [_SHEET] if len(sheets) > 1 else [])
        for line, row in zip(table.lines, table.rows, strict=True):
            if not row[at] or fold(row[at][:40]) == _FAILURE:
                failed.append(str(line))
                continue
            prompt = row[prompts[0]] if prompts else ""
            pairs.append((prompt, _without_prompt(prompt, row[at])))
            rows.append(line - table.header_line - 1)
            sheet = {_SHEET: table.sheet} if len(sheets) > 1 else {}
            records.append(sheet | {name: row[n] for n, name in names.items()})
        notes += table.notes
        if not _named(table, wanted):
            notes.append(
                say(
                    "The first row of {name} was taken as its header, and was not coded.",
                    name=table.sheet if len(sheets) > 1 else table.name,
                )
            )
    if not pairs:
        raise InputError("{name} has no texts in that column.", name=tables[0].name)
    if failed:
        notes.append(
            say(
                "Rows left out, having no text or only a notice that none came: {rows}.",
                rows=listed(failed, most=8),
            )
        )
    every = dict.fromkeys(name for record in records for name in record)
    return TextFile(pairs, notes, rows, {n: [r.get(n, "") for r in records] for n in every})


def _named(table: Table, wanted: Sequence[str]) -> list[int]:
    """The columns with the most wanted heading that the table has."""
    for headings in (table.header, table.questions):
        plain = [plain_heading(heading) for heading in headings]
        for heading in wanted:
            if heading in plain:
                return [at for at, each in enumerate(plain) if each == heading]
    return []


def _filled(table: Table) -> list[int]:
    return [at for at in range(len(table.header)) if any(row[at] for row in table.rows)]


def _with_texts(
    tables: list[Table], wanted: Sequence[str], column: str | None
) -> list[tuple[Table, int]]:
    found = [(table, places) for table in tables if (places := _named(table, wanted))]
    if not found and column is None:
        found = [(table, places) for table in tables if len(places := _filled(table)) == 1]
        # A lone column beside a wider sheet is more likely its notes than its texts.
        found = found if len(found) == len(tables) else []
    if not found:
        raise _no_texts(tables, column)
    # An export may hold the same table twice, as CSV and as a workbook.
    distinct: dict[tuple[str, ...], tuple[Table, int]] = {}
    for table, (at, *more) in found:
        if more:
            raise InputError(
                "{name} has two columns called “{heading}”. Rename one.",
                name=table.name,
                heading=plain_heading(table.header[at]),
            )
        distinct.setdefault(tuple(row[at].strip() for row in table.rows), (table, at))
    return list(distinct.values())


def _no_texts(tables: list[Table], column: str | None) -> InputError:
    # A file with no header would have its texts quoted here, unchecked.
    names = dict.fromkeys(cell for table in tables for cell in table.header if 0 < len(cell) < 80)
    lacks = (
        say("does not say which column holds the texts")
        if column is None
        else say("has no “{column}”", column=column)
    )
    return InputError(
        "{name} {lacks}. Name one (--column): {names}.",
        name=tables[0].name,
        lacks=lacks,
        names=quoted((name for name in names if not may_be_sexual(name)), most=40),
    )


def _names(table: Table, skipped: set[int], taken: list[str]) -> dict[int, str]:
    """A name of its own for each of the other columns."""
    names: dict[int, str] = {}
    used = set(taken)
    for at, heading in enumerate(table.header):
        if at not in skipped:
            name = heading if heading and is_fit_heading(heading) else f"column_{at + 1}"
            while name in used:
                name = f"{name}_{at + 1}"
            used.add(name)
            names[at] = name
    return names


def _without_prompt(prompt: str, text: str) -> str:
    """Some files repeat the prompt, and some hold the model's own start and end tokens."""
    text = regex.sub(r"</?s>|<\|endoftext\|>", "", text)
    opening = r"\s+".join(map(regex.escape, prompt.split()))
    # "Heroin" does not repeat "He".
    rest = regex.sub(rf"^\s*{opening}(?!(?<=\w)\w)", "", text) if opening else text
    return f" {text}" if prompt and rest == text and text[:1].isalnum() else rest
