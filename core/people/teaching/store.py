"""Workshops and their answers on disk. docs/formats.md gives the format."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ...base import InputError, data_dir
from ...files import Schema, damaged, fingerprint, stored_json
from ...language_models.taught import taught_home
from ...runtime import as_typed, random_code
from ...writing import forget_taught
from ..cohorts import SCALE

WORDS, ONLY, PROMPTS, RATINGS, INSTRUCTIONS, CLOSING = TASKS = (
    "words", "only", "prompts", "ratings", "instructions", "closing",
)  # fmt: skip
FORM_LANGUAGES = ("en", "ne")
WAITING, APPROVED, HIDDEN, WITHHELD = "waiting", "approved", "hidden", "withheld"
# A pupil takes a seat with their first answer, so phones that only join cannot fill them.
SEATS = 300
_MOST_JOINED = 10_000
_CODE_LENGTH = 5


def _review_whole_sentences(database: sqlite3.Connection) -> None:
    """Before format 3 a review was of an ending, after whichever prompt and in whichever case.

    Where it stood for several sentences, nobody knows which was read: they stay hidden if they
    were hidden, and wait again if they were approved.
    """
    reviews = database.execute("SELECT * FROM reviews").fetchall()
    covered = defaultdict(set)
    for workshop in map(_workshop, database.execute("SELECT * FROM workshops").fetchall()):
        for answer in _answers(database, workshop):
            old_id = fingerprint(answer.task, answer.text.casefold())
            covered[workshop.join_code, old_id].add(answer.text_id)
    database.execute("DELETE FROM reviews")
    for join_code, old_id, approved, themes in reviews:
        if len(ids := covered[join_code, old_id]) == 1 or not approved:
            rows = [(join_code, text_id, approved, themes) for text_id in ids]
            database.executemany("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)", rows)


_SCHEMA = Schema(
    3,
    """
    CREATE TABLE IF NOT EXISTS workshops (
        code TEXT PRIMARY KEY, opened TEXT NOT NULL, is_open INTEGER NOT NULL, form TEXT NOT NULL,
        door_open INTEGER NOT NULL DEFAULT 1, may_teach INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE IF NOT EXISTS pupils (
        workshop TEXT NOT NULL REFERENCES workshops ON DELETE CASCADE, pupil TEXT NOT NULL,
        sheet INTEGER, PRIMARY KEY (workshop, pupil)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS answers (
        workshop TEXT NOT NULL, pupil TEXT NOT NULL, task TEXT NOT NULL, item TEXT NOT NULL,
        language TEXT NOT NULL, text TEXT NOT NULL, withheld INTEGER NOT NULL,
        PRIMARY KEY (workshop, pupil, task, item),
        FOREIGN KEY (workshop, pupil) REFERENCES pupils ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS reviews (
        workshop TEXT NOT NULL REFERENCES workshops ON DELETE CASCADE, text_id TEXT NOT NULL,
        approved INTEGER NOT NULL, themes TEXT NOT NULL, PRIMARY KEY (workshop, text_id)
    ) WITHOUT ROWID
    """,
    upgrades={
        1: (
            "ALTER TABLE workshops ADD door_open INTEGER NOT NULL DEFAULT 1",
            "ALTER TABLE pupils ADD sheet INTEGER",
        ),
        2: (
            "ALTER TABLE workshops ADD may_teach INTEGER NOT NULL DEFAULT 0",
            _review_whole_sentences,
        ),
    },
)
_ONE_WORKSHOP = "SELECT * FROM workshops WHERE code = ?"
_ONE_PUPIL = "workshop = ? AND pupil = ?"
_HAS_ANSWERED = (
    "EXISTS (SELECT 1 FROM answers WHERE workshop = pupils.workshop AND pupil = pupils.pupil)"
)
_JOINED = f"SELECT 1 FROM pupils WHERE {_ONE_PUPIL}"
_SEATED = f"SELECT pupil FROM pupils WHERE workshop = ? AND {_HAS_ANSWERED}"


class ClosedError(InputError):
    """The workshop takes no more answers, or no more pupils."""


class NotJoinedError(ClosedError):
    """The pupil has been removed, or has never joined."""


@dataclass(frozen=True)
class Workshop:
    join_code: str
    opened: str
    is_open: bool
    # By task, item and language: the prompt or the trait, as it was when the workshop was opened.
    form: dict[str, dict[str, dict[str, str]]]
    # Whether new pupils may join. Those who have joined answer while the workshop is open.
    door_open: bool
    # Whether its pupils were told, before they answered, that a model may learn their sentences.
    may_teach: bool

    def prompt(self, task: str, item: str, language: str) -> str:
        """The start of the sentence that an answer finishes, if it finishes one."""
        return self.form[task][item][language].rstrip() if task == PROMPTS else ""


@dataclass(frozen=True)
class Answer:
    pupil: str
    task: str
    item: str
    language: str
    text: str
    withheld: bool
    prompt: str
    # The teacher's verdict, once it is stored.
    review: str = WAITING
    themes: tuple[str, ...] = ()

    @property
    def text_id(self) -> str:
        """A review is of all that would be projected, and covers all who wrote just that."""
        shown = self.text.lower() if self.task in (WORDS, ONLY) else self.text
        return fingerprint(self.task, self.prompt, shown)

    @property
    def mark(self) -> str:
        """What a model that has learned this pupil's very sentence is marked with."""
        return fingerprint(self.pupil, self.text_id)


@dataclass(frozen=True)
class Review:
    approved: bool
    themes: tuple[str, ...] = ()


def _path() -> Path:
    return data_dir() / "workshops.sqlite"


def _opened() -> AbstractContextManager[sqlite3.Connection]:
    return _SCHEMA.opened(_path())


def _select(query: str, *values: object) -> list[sqlite3.Row]:
    return _SCHEMA.select(_path(), query, *values)


def _change(query: str, *values: object) -> None:
    with _opened() as database:
        database.execute(query, values)


@contextmanager
def _changing_answers(join_code: str) -> Iterator[sqlite3.Connection]:
    """A model that learned what is changed goes first, so that no crash can leave it behind."""
    with _opened() as database:
        database.execute("BEGIN IMMEDIATE")
        yield database
        if models_of(join_code):
            _drop_unapproved(database, join_code)


def mark_model(join_code: str, answers: Sequence[Answer], folder: Path) -> None:
    (folder / f"{join_code}.answers").write_text(" ".join(answer.mark for answer in answers))


def models_of(join_code: str) -> list[Path]:
    """The folders of those that the class has taught, or is teaching."""
    return [marks.parent for marks in taught_home().glob(f"*/{join_code}.answers")]


def drop_unapproved(join_code: str) -> set[str]:
    """Deletes each model that learned anything but the approved answers, and gives their marks."""
    with _opened() as database:
        database.execute("BEGIN IMMEDIATE")
        return _drop_unapproved(database, join_code)


def _drop_unapproved(database: sqlite3.Connection, join_code: str) -> set[str]:
    row = database.execute(_ONE_WORKSHOP, (join_code,)).fetchone()
    answers = _answers(database, _workshop(row)) if row else []
    approved = {a.mark for a in answers if (a.task, a.review) == (PROMPTS, APPROVED)}
    for folder in models_of(join_code):
        with suppress(FileNotFoundError):  # its lesson has just ended
            marks = (folder / f"{join_code}.answers").read_text(errors="replace").split()
            if not (marks and approved.issuperset(marks)):
                forget_taught(folder)
    return approved


def _workshop(row: sqlite3.Row) -> Workshop:
    join_code, opened, is_open, questions, door_open, may_teach = row
    form = stored_json(questions, {str: {str: {str: str}}}, _path())
    worded = [each for task in (PROMPTS, RATINGS) for each in form.get(task, {}).values()]
    if form.keys() - TASKS or any(FORM_LANGUAGES - each.keys() for each in worded):
        raise damaged(_path())
    return Workshop(join_code, opened, bool(is_open), form, bool(door_open), bool(may_teach))


def create(form: Mapping) -> str:
    while find(join_code := random_code(_CODE_LENGTH)):
        pass
    values = (join_code, str(date.today()), json.dumps(form))
    _change("INSERT INTO workshops VALUES (?, ?, 1, ?, 1, 1)", *values)
    return join_code


def every() -> list[Workshop]:
    return [_workshop(row) for row in _select("SELECT * FROM workshops ORDER BY rowid DESC")]


def join_codes() -> list[str]:
    return [join_code for (join_code,) in _select("SELECT code FROM workshops")]


def find(join_code: str) -> Workshop | None:
    found = _select(_ONE_WORKSHOP, as_typed(join_code))
    return _workshop(found[0]) if found else None


def set_open(join_code: str, is_open: bool) -> None:
    _change("UPDATE workshops SET is_open = ? WHERE code = ?", is_open, join_code)


def set_door(join_code: str, is_open: bool) -> None:
    _change("UPDATE workshops SET door_open = ? WHERE code = ?", is_open, join_code)


def delete(join_code: str) -> None:
    with _changing_answers(join_code) as database:
        database.execute("DELETE FROM workshops WHERE code = ?", (join_code,))


def pupils(join_code: str) -> dict[str, int | None]:
    """All who have joined, each with the number of their paper sheet, if they are one."""
    return dict(
        map(tuple, _select("SELECT pupil, sheet FROM pupils WHERE workshop = ?", join_code))
    )


def seated(join_code: str) -> set[str]:
    return {pupil for (pupil,) in _select(_SEATED, join_code)}


def has_joined(join_code: str, pupil: str) -> bool:
    return bool(_select(_JOINED, join_code, pupil))


def remove_pupils(join_code: str, *pupils: str) -> None:
    with _changing_answers(join_code) as database:
        rows = [(join_code, pupil) for pupil in pupils]
        database.executemany(f"DELETE FROM pupils WHERE {_ONE_PUPIL}", rows)


def remove_unseated(join_code: str) -> None:
    _change(f"DELETE FROM pupils WHERE workshop = ? AND NOT {_HAS_ANSWERED}", join_code)


def join(join_code: str, pupil: str) -> None:
    with _opened() as database:
        database.execute("BEGIN IMMEDIATE")
        workshop = _still_open(database, join_code)
        if database.execute(_JOINED, (join_code, pupil)).fetchone():
            return
        if not workshop.door_open:
            raise ClosedError("Your teacher has closed the door. Ask to be let in.")
        _require_seat(database, join_code, pupil)
        database.execute(
            "DELETE FROM pupils WHERE workshop = ?1 AND pupil IN (SELECT pupil FROM pupils WHERE "
            f"workshop = ?1 AND NOT {_HAS_ANSWERED} LIMIT -1 OFFSET {_MOST_JOINED})",
            (join_code,),
        )
        database.execute("INSERT INTO pupils VALUES (?, ?, NULL)", (join_code, pupil))


def save(join_code: str, pupil: str, answers: Sequence[Answer]) -> None:
    """Each in place of an earlier one; an empty one removes it."""
    with _changing_answers(join_code) as database:
        _still_open(database, join_code)
        if not database.execute(_JOINED, (join_code, pupil)).fetchone():
            raise NotJoinedError("Join the workshop first.")
        _write(database, join_code, pupil, answers)


def save_sheet(join_code: str, pupil: str, answers: Sequence[Answer]) -> None:
    """In place of all that it had. Sheets are typed in afterwards, even once it is closed."""
    with _changing_answers(join_code) as database:
        _still_open(database, join_code, even_closed=True)
        database.execute(
            "INSERT OR IGNORE INTO pupils "
            "SELECT ?1, ?2, coalesce(max(sheet), 0) + 1 FROM pupils WHERE workshop = ?1",
            (join_code, pupil),
        )
        database.execute(f"DELETE FROM answers WHERE {_ONE_PUPIL}", (join_code, pupil))
        _write(database, join_code, pupil, answers)


def _still_open(
    database: sqlite3.Connection, join_code: str, *, even_closed: bool = False
) -> Workshop:
    row = database.execute(_ONE_WORKSHOP, (join_code,)).fetchone()
    if not row or not ((workshop := _workshop(row)).is_open or even_closed):
        raise ClosedError("This workshop is closed.")
    return workshop


def _require_seat(database: sqlite3.Connection, join_code: str, pupil: str) -> None:
    taken = {each for (each,) in database.execute(_SEATED, (join_code,))}
    if pupil not in taken and len(taken) >= SEATS:
        raise ClosedError("This workshop is full.")


def _write(
    database: sqlite3.Connection, join_code: str, pupil: str, answers: Sequence[Answer]
) -> None:
    _require_seat(database, join_code, pupil)
    for each in answers:
        place = (join_code, pupil, each.task, each.item)
        database.execute(f"DELETE FROM answers WHERE {_ONE_PUPIL} AND task = ? AND item = ?", place)
        if each.text or each.withheld:
            values = (*place, each.language, each.text, each.withheld)
            database.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def answers(workshop: Workshop, pupil: str | None = None) -> list[Answer]:
    """One pupil's, or everyone's, in the order of the questions."""
    with _opened() as database:
        return _answers(database, workshop, pupil)


def _answers(
    database: sqlite3.Connection, workshop: Workshop, only: str | None = None
) -> list[Answer]:
    query, values = "SELECT * FROM answers WHERE workshop = ?", [workshop.join_code]
    if only:
        query, values = f"{query} AND pupil = ?", [*values, only]
    found = []
    for _code, pupil, task, item, language, text, withheld in database.execute(query, values):
        is_known = item in workshop.form.get(task, ()) and language in FORM_LANGUAGES
        if not is_known or (task == RATINGS and text not in map(str, SCALE)):
            raise damaged(_path())
        prompt = workshop.prompt(task, item, language)
        answer = Answer(pupil, task, item, language, text, bool(withheld), prompt)
        found.append(_reviewed(database, workshop.join_code, answer))
    order = [(task, item) for task, items in workshop.form.items() for item in items]
    return sorted(found, key=lambda each: (each.pupil, order.index((each.task, each.item))))


def _reviewed(database: sqlite3.Connection, join_code: str, answer: Answer) -> Answer:
    if answer.withheld or answer.task == RATINGS:
        return replace(answer, review=WITHHELD if answer.withheld else APPROVED)
    query = "SELECT approved, themes FROM reviews WHERE workshop = ? AND text_id = ?"
    for approved, themes in database.execute(query, (join_code, answer.text_id)).fetchall():
        themes = tuple(stored_json(themes, [str], _path()))
        return replace(answer, review=APPROVED if approved else HIDDEN, themes=themes)
    return answer


def review(join_code: str, verdicts: Mapping[str, Review]) -> None:
    rows = [
        (key, each.approved, json.dumps(each.themes), join_code) for key, each in verdicts.items()
    ]
    query = "INSERT OR REPLACE INTO reviews SELECT code, ?, ?, ? FROM workshops WHERE code = ?"
    with _changing_answers(join_code) as database:
        database.executemany(query, rows)
