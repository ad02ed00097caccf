"""A table of trait ratings, as a survey tool exports it or a person saves it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import regex

from ..base import InputError, fold, listed, quoted, say
from ..files import Table, TableFile, plain_heading, read_table
from ..guard import masked
from ..study import Study
from .cohorts import Raters, Rating
from .survey_grids import Grids, Question, Slot
from .survey_scales import Cell, are_ratings, has_numbers, rated, shown

# Over a column whose every cell is a trait; and over one that may also have other questions.
_TRAIT_HEADINGS = ("trait", "traits", "word", "adjective", "गुण", "शब्द")
_ITEM_HEADINGS = (*_TRAIT_HEADINGS, "item", "question", "variable")
_RATING_HEADINGS = ("rating", "ratings", "score", "value", "answer", "response", "अंक", "अङ्क")
_RATER = r"id|participants?|respondents?|raters?|pupils?|students?|person|सहभागी"
_PERSONAL = regex.compile(
    rf"\b(?:{_RATER}|no|nr|number|index|row|age|old|e ?mail|name|username|time|timestamp|date"
    r"|gender|sex|grade|class|year|form|group|school|consent|points|score|feedback|total|sum|mean"
    r"|average|median|sd|count|n|unnamed|finished|status|progress)\b|उमेर|नाम|इमेल|कक्षा|मिति|लिङ्ग|^क्र"
)
_SUMMARY = regex.compile(r"means?|average|avg|total|sum|median|sd|count|औसत|जम्मा")
# How Qualtrics, ODK and Kobo mark a response that is not a real one.
_DOUBTED = {  # data
    "status": ("survey preview", "survey test", "spam"),
    "distributionchannel": ("preview", "test"),
    "reviewstate": ("rejected",),
    "validation status": ("not approved", "validation status not approved"),
}
# The line of each answer, and its text.
Answers = list[tuple[int, str]]


@dataclass(frozen=True)
class Item:
    """A column of a survey; or, where each rating has a row, the rows of one question."""

    # What chooses it: its trait, unless another item has that too.
    name: str
    heading: str
    trait: str
    answers: Answers
    holds_ratings: bool
    # Unless the user says otherwise.
    is_counted: bool


@dataclass(frozen=True)
class Survey:
    name: str
    items: tuple[Item, ...]
    # A trait may have several items, as each row spells it for itself.
    is_long: bool
    other_columns: tuple[str, ...]
    trait_order: tuple[str, ...]
    notes: tuple[str, ...]

    def choices(self) -> dict[str, bool]:
        """The items that could be counted, and whether they are."""
        return {i.name: i.is_counted for i in self.items if i.is_counted or i.holds_ratings}

    def raters(
        self,
        *,
        reverse: bool = False,
        use: str | Sequence[str] = (),
        leave_out: str | Sequence[str] = (),
    ) -> Raters:
        """`reverse` is for 1 meaning most. The others name items, to change what is counted."""
        names = {item.name for item in self.items if item.is_counted}
        names = (names | self._named(use)) - self._named(leave_out)
        used = [item for item in self.items if item.name in names]
        self._require_once_each(used)
        cells = [Cell(item.trait, text, line) for item in used for line, text in item.answers]
        values, notes = rated(self.name, cells, reverse=reverse)
        if not values:
            raise self._no_ratings()
        order = {trait: at for at, trait in enumerate(self.trait_order)}
        ratings = [Rating(trait, tuple(sorted(own))) for trait, own in values.items()]
        ratings.sort(key=lambda rating: (order.get(rating.trait, len(order)), rating.trait))
        notes = [*self._listing(ratings, names), *notes, *self.notes]
        return Raters("survey", say("the survey's respondents"), tuple(ratings), tuple(notes))

    def _named(self, given: str | Sequence[str]) -> set[str]:
        names = {fold(item.heading): item.name for item in self.items}
        names |= {fold(item.name): item.name for item in self.items}
        if isinstance(given, str):
            given = [given] if fold(given) in names else given.split(",")
        wanted = [each.strip() for each in given if each.strip()]
        if unknown := [each for each in wanted if fold(each) not in names]:
            raise InputError(
                "{name} has no column {unknown}. Choose from: {choices}.",
                name=self.name,
                unknown=_quoted(unknown),
                choices=_quoted(self.choices()),
            )
        return {names[fold(each)] for each in wanted}

    def _require_once_each(self, used: list[Item]) -> None:
        for trait, count in Counter(item.trait for item in used).items():
            if count > 1 and not self.is_long:
                raise InputError(
                    "{name} has two columns for “{trait}”: {columns}. Leave one out.",
                    name=self.name,
                    trait=masked(trait),
                    columns=quoted(masked(item.name) for item in used if item.trait == trait),
                )

    def _no_ratings(self) -> InputError:
        if choices := [item.name for item in self.items if item.holds_ratings]:
            return InputError(
                "No column of {name} is counted as a trait. Choose those to use: {choices}.",
                name=self.name,
                choices=_quoted(choices),
            )
        return InputError(
            "{name} has no ratings that can be found. Give it a column for each trait, headed by "
            "the trait; or the columns `trait` and `rating`.",
            name=self.name,
        )

    def _listing(self, ratings: list[Rating], used: set[str]) -> Iterator[str]:
        left = [item for item in self.items if item.name not in used]
        yield say("Counted as traits: {traits}.", traits=_quoted(r.trait for r in ratings))
        if doubtful := [item.name for item in left if item.holds_ratings]:
            yield say("Left out, though they hold 1 to 5: {columns}.", columns=_quoted(doubtful))
        rest = [*(item.heading for item in left if not item.holds_ratings), *self.other_columns]
        if dropped := _quoted(filter(None, rest)):
            yield say("Columns that were dropped, and are not kept: {dropped}.", dropped=dropped)


def _quoted(headings: Iterable[str]) -> str:
    return quoted(map(shown, headings), most=50)


def read_survey(file: TableFile, study: Study) -> Survey:
    grids = Grids(study)

    @cache
    def weight(heading: str) -> int:
        if heading in (*_ITEM_HEADINGS, *_RATING_HEADINGS):
            return 30  # more than a row of a long table, which may name its trait twice
        return 10 if grids.slot(heading).traits else int(bool(regex.search(r"\p{L}", heading)))

    table = read_table(file, weight)
    column = _item_column(table, grids)
    asked, others = (_wide(table, grids), []) if column is None else _long(table, grids, column)
    all_count = column is not None and plain_heading(table.header[column]) in _TRAIT_HEADINGS
    items = _items(asked, grids, all_count=all_count)
    order = tuple(next(iter(study.languages.values())).traits)
    notes = [*_doubted(table), *table.notes]
    sums = [
        str(line) for line, row in zip(table.lines, table.rows, strict=True) if _is_summary(row)
    ]
    if sums and column is None:
        notes.append(
            say("Rows of totals or means were left out: {rows}.", rows=listed(sums, most=8))
        )
    return Survey(table.name, items, column is not None, tuple(others), order, tuple(notes))


def _items(asked: list[tuple[str, Answers]], grids: Grids, *, all_count: bool) -> tuple[Item, ...]:
    questions = [
        Question(
            heading,
            are_ratings(text for _, text in answers),
            bool(_PERSONAL.search(fold(grids.slot(heading).word))),
        )
        for heading, answers in asked
    ]
    slots = grids.traits_among(questions)
    if all_count:
        slots = [
            (_whole(slot, q.heading), True) for (slot, _), q in zip(slots, questions, strict=True)
        ]
    turns: Counter[tuple] = Counter()
    traits = []
    for slot, _ in slots:
        # A word that stands for two traits is each of them in turn.
        turns[key := (slot.frame, fold(slot.word))] += 1
        traits.append(
            slot.traits[(turns[key] - 1) % len(slot.traits)] if slot.traits else slot.word
        )
    headings = [question.heading for question in questions]
    short = [
        trait if is_counted or (slot.is_apart and not slot.traits) else heading
        for trait, heading, (slot, is_counted) in zip(traits, headings, slots, strict=True)
    ]
    return tuple(
        Item(name, heading, trait, answers, question.holds_ratings, is_counted)
        for name, trait, (heading, answers), question, (_, is_counted) in zip(
            _distinct(short, headings), traits, asked, questions, slots, strict=True
        )
    )


def _whole(slot: Slot, heading: str) -> Slot:
    """In a column of traits, "not social" is a trait of its own."""
    return slot if slot.is_apart else Slot(slot.frame, plain_heading(heading))


def _distinct(short: list[str], headings: list[str]) -> list[str]:
    """Names that a typed list can hold."""
    counts = Counter(map(fold, short))
    names = [
        name if counts[fold(name)] == 1 else heading
        for name, heading in zip(short, headings, strict=True)
    ]
    counts = Counter(map(fold, names))
    numbered = (
        name if name and counts[fold(name)] == 1 else f"{name} #{at}"
        for at, name in enumerate(names, 1)
    )
    return [" ".join(name.replace(",", " ").split()) for name in numbered]


def _is_summary(row: list[str]) -> bool:
    """Numbers, and one label such as "Average". Beside a date or a name, "mean" is an answer."""
    labels = list(islice((cell for cell in row if any(map(str.isalpha, cell)) or ":" in cell), 2))
    return len(labels) == 1 and bool(_SUMMARY.fullmatch(plain_heading(labels[0]).rstrip(":")))


def _wide(table: Table, grids: Grids) -> list[tuple[str, Answers]]:
    """A row for each person, and a column for each trait."""
    rows = [pair for pair in zip(table.lines, table.rows, strict=True) if not _is_summary(pair[1])]
    return [
        (
            name if grids.slot(name).traits and not grids.slot(question).traits else question,
            [(line, row[at]) for line, row in rows if row[at]],
        )
        for at, (name, question) in enumerate(zip(table.header, table.questions, strict=True))
    ]


def _long(table: Table, grids: Grids, column: int) -> tuple[list[tuple[str, Answers]], list[str]]:
    """A row for each rating; or a row for each trait, with a column for each person."""
    headings = [plain_heading(cell) for cell in table.header]
    rows = list(zip(table.lines, table.rows, strict=True))
    if "task" in headings:  # a workshop's export
        rows = [(line, row) for line, row in rows if row[headings.index("task")] == "ratings"]
    ratings = _rating_columns(table.name, headings, [row for _, row in rows], column)
    raters = [at for at, h in enumerate(headings) if regex.search(rf"\b(?:{_RATER})\b", h)]
    raters = [at for at in raters if at not in ratings]
    asked: dict[tuple[str, int], tuple[str, Answers]] = {}
    turns: Counter[tuple] = Counter()
    slot = cache(grids.slot)
    for line, row in rows:
        if heading := row[column].strip():
            who, meanings = tuple(row[at].strip() for at in raters), len(slot(heading).traits) or 1
            turn = turns[key := (who, fold(heading))]
            turns[key] += 1
            if any(who) and turn >= meanings:
                raise InputError(
                    "In {name}, row {line} rates “{trait}” a second time for the same person. "
                    "Remove one of the two.",
                    name=table.name,
                    line=line,
                    trait=shown(heading),
                )
            _, answers = asked.setdefault((fold(heading), turn % meanings), (heading, []))
            answers += [(line, row[at]) for at in ratings]
    others = [heading for at, heading in enumerate(table.header) if at not in (column, *ratings)]
    return list(asked.values()), others


def _rating_columns(
    name: str, headings: list[str], rows: list[list[str]], column: int
) -> list[int]:
    if named := [at for at, heading in enumerate(headings) if heading in _RATING_HEADINGS]:
        return named[:1]
    one_row_each = len({fold(row[column]) for row in rows}) >= len(rows) - 1
    found = [
        at
        for at, heading in enumerate(headings)
        if at != column
        and not (_SUMMARY.fullmatch(heading) or heading in ("", "id", "no", "n", "#"))
        and (one_row_each or not _PERSONAL.search(heading))
        and has_numbers(row[at] for row in rows)
    ]
    if len(found) > 1 and not one_row_each:
        raise InputError(
            "{name} does not say which column has ratings. Call it `rating`.", name=name
        )
    return found


def _item_column(table: Table, grids: Grids) -> int | None:
    if sum(bool(grids.slot(question).traits) for question in table.questions) > 1:
        return None
    for at, heading in enumerate(table.header):
        if plain_heading(heading) in _ITEM_HEADINGS:
            return at
        slots = [grids.slot(row[at]) for row in table.rows[:100]]
        if sum(bool(slot.traits) and slot.is_apart for slot in slots) > len(slots) / 2:
            return at
    return None


def _doubted(table: Table) -> Iterator[str]:
    headings = enumerate(map(plain_heading, table.header))
    marks = {at: _DOUBTED[heading] for at, heading in headings if heading in _DOUBTED}
    lines = [
        str(line)
        for line, row in zip(table.lines, table.rows, strict=True)
        if any(plain_heading(row[at]) in mark for at, mark in marks.items())
    ]
    if lines:
        yield say(
            "Counted, though the survey tool marks them as previews, spam or rejected: rows "
            "{rows}. Delete them if they are not real answers.",
            rows=listed(lines, most=8),
        )
