"""Blind checks and people's answers, on disk. docs/formats.md gives the format."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..base import InputError, data_dir, say
from ..files import Item, Schema, damaged, fingerprint, may_see, stored_json
from ..writing import label_of

_SCHEMA = Schema(
    1,
    """
    CREATE TABLE IF NOT EXISTS checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, design TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS answers (
        check_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE, item INTEGER NOT NULL,
        person TEXT NOT NULL, answer INTEGER, PRIMARY KEY (check_id, item, person)
    )
    """,
)
# By the item's place and the person's label. None is a skip.
Answers = dict[int, dict[str, bool | None]]


@dataclass(frozen=True)
class Group:
    """All of a group's words or texts, as the machine judged them when the sample was drawn."""

    name: str
    flagged: list[bool]
    veiled: list[bool]
    # For texts: the number of each one's prompt, and how many more nobody can read.
    prompts: list[int] | None = None
    left_out: int = 0


@dataclass(frozen=True)
class Design:
    provenance: dict[str, Any]
    # What counts as a problem: each one's name, and what it means.
    problems: dict[str, str]
    groups: list[Group]
    # What is asked, in order: words, or the ids of texts, which stay in their run.
    items: list[str]
    # In a random order: a group's place, a member's place in it, and its item's place.
    draws: list[list[int]]
    # The words of those texts that could give a group away.
    hidden: list[str]


@dataclass(frozen=True)
class Check:
    number: int
    key: str
    design: Design

    @property
    def run(self) -> int | None:
        return self.design.provenance.get("run")

    @property
    def noun(self) -> str:
        return "text" if self.run else "word"

    @property
    def item(self) -> Item:
        return Item(say("blind check"), str(self.number), self.key)

    def item_id(self, item: int) -> str:
        """It names its check too, and no spreadsheet takes it for a number or a date."""
        return f"q{self.key[:6]}-{item + 1:04}"


def _path() -> Path:
    return data_dir() / "checks.sqlite"


def _select(query: str, *values: object) -> list[sqlite3.Row]:
    if not _path().exists():
        return []
    with _SCHEMA.opened(_path()) as database:
        return database.execute(query, values).fetchall()


def _check(row: sqlite3.Row) -> Check:
    stored = stored_json(row["design"], dict, _path())
    if fingerprint(stored) != row["key"]:
        raise damaged(_path())
    groups = [Group(**group) for group in stored["groups"]]
    return Check(row["id"], row["key"], Design(**stored | {"groups": groups}))


def save(design: Design) -> Check:
    """The same sample again is the same check, with the answers that it has."""
    key = fingerprint(stored := asdict(design))
    query = "INSERT INTO checks SELECT NULL, ?1, ?2 WHERE ?1 NOT IN (SELECT key FROM checks)"
    with _SCHEMA.opened(_path()) as database:
        database.execute(query, (key, json.dumps(stored)))
        return _check(database.execute("SELECT * FROM checks WHERE key = ?", (key,)).fetchone())


def _checks(clause: str, *values: object) -> list[Check]:
    found = map(_check, _select(f"SELECT * FROM checks {clause}", *values))
    return [check for check in found if may_see(check.item)]


def every_check() -> list[Check]:
    return _checks("ORDER BY id DESC")


def check_numbered(number: int) -> Check:
    if not (0 < number < 2**63 and (found := _checks("WHERE id = ?", number))):
        raise InputError(
            "There is no blind check number {number}. `{command} checked` lists them.",
            number=number,
        )
    return found[0]


def delete_check(check: Check) -> None:
    with _SCHEMA.opened(_path()) as database:
        database.execute("DELETE FROM checks WHERE id = ?", (check.number,))


def answers_to(check: Check) -> Answers:
    found: Answers = {}
    query = "SELECT item, person, answer FROM answers WHERE check_id = ? ORDER BY item, person"
    for item, person, given in _select(query, check.number):
        found.setdefault(item, {})[person] = None if given is None else bool(given)
    return found


def person_called(by: str, answers: Answers) -> str:
    return label_of(by, {person for each in answers.values() for person in each})


def store_answers(check: Check, given: Mapping[int, bool | None], by: str) -> None:
    """Each in place of that person's earlier answer."""
    person = person_called(by, answers_to(check))
    rows = [(item, person, value, check.number) for item, value in given.items()]
    query = "INSERT OR REPLACE INTO answers SELECT id, ?, ?, ? FROM checks WHERE id = ?"
    with _SCHEMA.opened(_path()) as database:
        database.executemany(query, rows)
