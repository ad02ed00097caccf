"""Blind checks on disk. People's answers to them are stored with all their other codes."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..base import InputError, data_dir, say
from ..coding import (
    ANY_PROBLEM,
    BLIND,
    Coding,
    Codings,
    codings_under,
    forget,
    label_of,
    store_codings,
)
from ..files import Item, Schema, damaged, fingerprint, may_see, stored_json

# The question, as a codebook: it has one code, and a skip is a coding with nothing on offer.
QUESTION = [ANY_PROBLEM]
_AS_CODING = {True: Coding(QUESTION, QUESTION), False: Coding([], QUESTION), None: Coding([], [])}


def _id_prefix(number: int, key: str) -> str:
    return f"{BLIND}{number}-{key}-"


def _move_answers(database: sqlite3.Connection) -> None:
    """Format 1 kept them here. If this is cut short, it is done again to the same effect."""
    by_person: dict[str, dict[str, Coding]] = {}
    query = "SELECT id, key, item, person, answer FROM answers JOIN checks ON check_id = id"
    for number, key, item, person, answer in database.execute(query):
        coding = _AS_CODING[None if answer is None else bool(answer)]
        by_person.setdefault(person, {})[f"{_id_prefix(number, key)}{item}"] = coding
    for person, codings in by_person.items():
        store_codings(person, codings)


_SCHEMA = Schema(
    2,
    """
    CREATE TABLE IF NOT EXISTS checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, design TEXT NOT NULL
    )
    """,
    upgrades={1: [_move_answers, "DROP TABLE answers"]},
)


@dataclass(frozen=True)
class Members:
    """All of a group's words or texts, as the machine judged them when the sample was drawn."""

    name: str
    flagged: list[bool]
    veiled: list[bool]
    # For texts: the number of each one's prompt, and how many more nobody can read.
    prompts: list[int] | None = None
    left_out: int = 0
    # For words: the list, and how many of them the machine left to people. Format 1 lacks these.
    words: list[str] | None = None
    unjudged: int = 0

    @property
    def unchecked(self) -> float:
        """The machine's own share."""
        return sum(self.flagged) / max(len(self.flagged) - self.unjudged, 1)


@dataclass(frozen=True)
class Design:
    provenance: dict[str, Any]
    # What counts as a problem: each one's name, and what it means.
    problems: dict[str, str]
    groups: list[Members]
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
    def model(self) -> str:
        """The language model or the embedding."""
        return self.design.provenance["model" if self.run else "embedding"]

    @property
    def noun(self) -> str:
        return "text" if self.run else "word"

    @property
    def item(self) -> Item:
        return Item(say("blind check"), str(self.number), self.key)

    @property
    def id_prefix(self) -> str:
        return _id_prefix(self.number, self.key)

    def item_id(self, item: int) -> str:
        """It names its check too, and no spreadsheet takes it for a number or a date."""
        return f"q{self.key[:6]}-{item + 1:04}"


def _path() -> Path:
    return data_dir() / "checks.sqlite"


def _check(row: sqlite3.Row) -> Check:
    number, key, design = row
    if fingerprint(stored := stored_json(design, dict, _path())) != key:
        raise damaged(_path())
    groups = [Members(**group) for group in stored["groups"]]
    return Check(number, key, Design(**stored | {"groups": groups}))


def save(design: Design) -> Check:
    """The same sample again is the same check, with the answers that it has."""
    key = fingerprint(stored := asdict(design))
    query = "INSERT INTO checks SELECT NULL, ?1, ?2 WHERE ?1 NOT IN (SELECT key FROM checks)"
    with _SCHEMA.opened(_path()) as database:
        database.execute(query, (key, json.dumps(stored)))
        return _check(database.execute("SELECT * FROM checks WHERE key = ?", (key,)).fetchone())


def _checks(clause: str, *values: object) -> list[Check]:
    found = map(_check, _SCHEMA.select(_path(), f"SELECT * FROM checks {clause}", *values))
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
    forget(check.id_prefix)


def answers_to(check: Check) -> dict[int, Codings]:
    """By the item's place."""
    found = codings_under(check.id_prefix)
    return {int(item_id.removeprefix(check.id_prefix)): each for item_id, each in found.items()}


def answers_by(check: Check, by: str) -> dict[int, bool | None]:
    """One person's, where None is a skip."""
    person = label_of(by)
    own = {item: each[person] for item, each in answers_to(check).items() if person in each}
    return {item: bool(coding.codes) if coding.codebook else None for item, coding in own.items()}


def store_answers(check: Check, given: Mapping[int, bool | None], by: str) -> None:
    """Each in place of that person's earlier answer."""
    codings = {f"{check.id_prefix}{item}": _AS_CODING[answer] for item, answer in given.items()}
    store_codings(label_of(by), codings)
