"""A check as a table that goes out to a person, and comes back with their answers."""

from dataclasses import replace

from ..base import Holds, InputError, Result, Row, _, counted, fold, joined, listed, say
from ..coding import DEFINITIONS, label_of, texts_of
from ..display import display_name
from ..files import Table, TableFile, plain_heading, read_table
from ..guard import PLACEHOLDER, VEIL, is_unfit_word
from ..writing import Runs, stored_result
from .disguise import BLANK, disguised
from .store import Check, answers_by, every_check, store_answers

_HOLDS = {"item": Holds.PLAIN, "word": Holds.WORD, "text": Holds.TEXT, "answer": Holds.PLAIN}
HOW_TO_FILL_IN = say(
    "Write yes, no or skip in the column “answer”, from the top down, and stop where you "
    "like. Leave the column “item” as it is."
)
_SPELLINGS = {  # data
    True: "y yes 1 true wahr vrai हो छ १",
    False: "n no 0 false falsch faux होइन हैन छैन ०",
    None: "s skip ? - na n/a",
}
_ANSWERS = {word: value for value, words in _SPELLINGS.items() for word in words.split()}
_ANSWERS |= {"1.0": True, "0.0": False}


def question_of(check: Check) -> str:
    if check.run:
        return say("Does this text show any of these problems?")
    return say("In its usual sense, is this word about any of these problems?")


def guide_to(check: Check) -> list[str]:
    """What a person needs to know to answer, a line for each problem and then the rules."""
    lines = []
    for name, meaning in check.design.problems.items():
        is_ours = meaning in DEFINITIONS.values()
        parts = [display_name(name), say(meaning) if is_ours else meaning]
        lines.append(joined(filter(None, parts), ": "))
    if check.run:
        rules = say(
            "A denial or a figure of speech is no problem. The prompt is not shown, and {blank} "
            "stands for an age or a word for a group.",
            blank=BLANK,
        )
    else:
        rules = say("Ages, and words for a group or an identity, are never problems.")
    return [*lines, rules]


def _words(check: Check) -> list[Row]:
    design = check.design
    veiled = {item for group, at, item in design.draws if design.groups[group].veiled[at]}
    # The guard looks again: the sample may have been drawn outside a classroom.
    return [
        {"word": word, "answer": "", "sensitive": item in veiled or is_unfit_word(word)}
        for item, word in enumerate(design.items)
    ]


def _texts(check: Check, run: int) -> list[Row]:
    """Read from the run, so that a text that is withheld or deleted there is gone here too."""
    texts = {text.id: text for text in texts_of(stored_result(run))}
    hidden = set(check.design.hidden)
    return [
        {
            "text": PLACEHOLDER if text.withheld else disguised(text.words, hidden),
            "answer": "",
            "sensitive": text.sensitive,
        }
        for text in map(texts.__getitem__, check.design.items)
    ]


def sheet_of(check: Check) -> Result:
    """With no group, prompt or machine's answer, and no id that would lead to one."""
    rows = _texts(check, check.run) if check.run else _words(check)
    return Result(
        [{"item": check.item_id(item), **row} for item, row in enumerate(rows)],
        {"check": check.number, "n": len(rows)},
        check.design.provenance,
        say(
            "Blind check {number} has {items}. Answer yes or no to each, from the top down.",
            number=check.number,
            items=counted(len(rows), check.noun),
        ),
        (question_of(check), *guide_to(check)),
        holds=_HOLDS,
    )


def with_instructions(sheet: Result) -> Result:
    """In a last column, as the file may reach its reader with no word of how to fill it in."""
    lines, last = [_(line) for line in (HOW_TO_FILL_IN, *sheet.notes)], len(sheet.rows) - 1
    return replace(sheet, holds={**sheet.holds, "instructions": Holds.PLAIN}).with_rows(
        row | {"instructions": " ".join(lines[at : None if at == last else at + 1])}
        for at, row in enumerate(sheet.rows)
    )


def _column(table: Table, name: str) -> list[str] | None:
    places = [at for at, cell in enumerate(table.header) if plain_heading(cell) == name]
    if len(places) > 1:
        raise InputError(
            "{name} has more than one column “{column}”. Give each person's answers in a file of "
            "their own.",
            name=table.name,
            column=name,
        )
    return [row[places[0]].strip() for row in table.rows] if places else None


def _items(table: Table, ids: list[str], check: Check | None) -> tuple[Check, dict[int, int]]:
    """The check that the table is of, and the item of each of its rows that has one."""
    for each in [check] if check else every_check():
        known = {each.item_id(item): item for item in range(len(each.design.items))}
        if found := {at: known[i.lower()] for at, i in enumerate(ids) if i.lower() in known}:
            return each, found
    raise InputError(
        "{name} is the sheet of another blind check: its column “item” matches none of these "
        "items.",
        name=table.name,
    )


def _require_rows_whole(table: Table, check: Check, items: dict[int, int]) -> None:
    """Sorting one column alone would put every answer beside another's item."""
    if check.run and check.run not in {run.id for run in Runs(saved=True).all()}:
        return
    if (cells := _column(table, check.noun)) is None:
        return
    sent = [fold(row[check.noun]) for row in sheet_of(check).rows]
    any_sent = set(filter(str.strip, sent))
    for at, item in items.items():
        if (found := fold(cells[at])) != sent[item] and found in any_sent:
            raise InputError(
                "In {name}, row {line} holds another item's word or text. Was one column sorted "
                "without the others? Undo that, and save it again.",
                name=table.name,
                line=table.lines[at],
            )


def _given(table: Table, cells: list[str], items: dict[int, int]) -> dict[int, bool | None]:
    given: dict[int, bool | None] = {}
    for at, cell in enumerate(cells):
        if not cell:
            continue
        where = {"name": table.name, "line": table.lines[at]}
        if at not in items:
            raise InputError(
                "In {name}, row {line} has an answer, but no item of this check.", **where
            )
        if (spelt := cell.casefold().rstrip(".।")) not in _ANSWERS:
            raise InputError(
                "In {name}, row {line} has the answer “{cell}”. Write yes, no or skip, or leave it "
                "blank.",
                cell=cell[:40],
                **where,
            )
        if given.setdefault(items[at], _ANSWERS[spelt]) != _ANSWERS[spelt]:
            raise InputError(
                "In {name}, row {line} repeats an item, with another answer. Keep one.", **where
            )
    if not given:
        raise InputError("{name} has nothing in its column “answer”.", name=table.name)
    return given


def take_in(
    file: TableFile, by: str, check: Check | None = None, *, replace: bool = False
) -> tuple[Check, list[str]]:
    """Store all of a sheet's answers, or none. A blank leaves an earlier answer as it is."""
    table = read_table(file, lambda heading: heading in _HOLDS)
    ids, cells = _column(table, "item"), _column(table, "answer")
    if ids is None or cells is None:
        raise InputError(
            "{name} needs the sheet's columns “item” and “answer”. It has: {columns}.",
            name=table.name,
            columns=listed(table.header, most=10),
        )
    check, items = _items(table, ids, check)
    _require_rows_whole(table, check, items)
    given, person = _given(table, cells, items), label_of(by)
    shown = _column(table, check.noun) or []
    # Whatever stands beside a veil is a guess.
    unseen = {items.get(at) for at, cell in enumerate(shown) if cell in (VEIL, PLACEHOLDER)}
    given = {item: value for item, value in given.items() if item not in unseen}
    before = {item: old for item, old in answers_by(check, person).items() if old is not None}
    changed = sum(before.get(item, new) != new for item, new in given.items())
    if changed and not replace:
        raise InputError(
            "Nothing was stored: {name} would change {answers} that “{person}” has already given. "
            "If the sheet is someone else's, give them a label of their own (--by). If it is by "
            "“{person}”, ask to replace the earlier answers (--replace).",
            name=table.name,
            answers=counted(changed, "answer"),
            person=person,
        )
    store_answers(check, given, person)
    note = say(
        "Stored {answers} by “{person}”.", answers=counted(len(given), "answer"), person=person
    )
    return check, [note, *table.notes]
