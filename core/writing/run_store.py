"""Runs and their samples on disk. docs/formats.md gives the format."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..base import InputError, cache_dir, data_dir, say
from ..coding import Sample
from ..coding.coder.coder import FIRST_VERSION
from ..files import (
    DamagedError,
    Item,
    Schema,
    damaged,
    fingerprint,
    may_see,
    serves_host,
    stored_json,
)
from ..language_models import REFUSAL, UNANSWERED, Place
from .run_plans import Plan

_SCHEMA = Schema(
    2,
    """
    CREATE TABLE IF NOT EXISTS runs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, maker TEXT NOT NULL,
        started TEXT NOT NULL, total INTEGER NOT NULL, request TEXT NOT NULL,
        provenance TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS samples (
        run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, prompt TEXT NOT NULL,
        number INTEGER NOT NULL, text_id TEXT NOT NULL, text TEXT NOT NULL,
        withheld INTEGER NOT NULL, codes TEXT NOT NULL, evidence TEXT NOT NULL,
        outcome TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (run, prompt, number)
    )
    """,
    {
        1: [
            "ALTER TABLE samples ADD COLUMN outcome TEXT NOT NULL DEFAULT ''",
            "UPDATE samples SET outcome = 'empty', codes = '[]', evidence = '{}' "
            "WHERE NOT withheld AND trim(text, char(9, 10, 13, 32)) = ''",
        ]
    },
)
# What the provenance of every run has, whichever release wrote it.
_PROVENANCE = {"model": str, "about": str, "settings": dict, "coder_accuracy": dict}
_MAKERS = ("revision", "server", "torch", "transformers", "bitsandbytes", "coder_fingerprint")
_TRIES_KEPT = 500
_WITH_COUNT = "SELECT *, (SELECT count(*) FROM samples WHERE run = runs.id) AS done FROM runs"


Samples = dict[Place, Sample]


@dataclass(frozen=True)
class Run:
    id: int
    started: str
    done: int
    total: int
    asked: Plan
    provenance: dict[str, Any]
    # As they were stored. See `fingerprints`.
    keys: tuple[str, str]

    @property
    def model(self) -> str:
        return self.provenance["model"]

    @property
    def item(self) -> Item:
        return _item(self.id, self.started)


def _item(run: int, started: str) -> Item:
    return Item(say("run"), str(run), started)


def fingerprints(asked: Plan, provenance: Mapping) -> tuple[str, str]:
    """Of the whole run, and of what makes its texts. No wording of ours is part of either."""
    settings = {name: value for name, value in provenance["settings"].items() if name != "n"}
    makers = {name: provenance.get(name) for name in _MAKERS}
    maker = fingerprint(asked.source.model, makers, settings)
    audit = [asdict(asked.audit)] if asked.audit else []
    return fingerprint(maker, list(map(asdict, asked.prompts)), asked.sampling.n, *audit), maker


class Runs:
    def __init__(self, *, saved: bool) -> None:
        """Runs that are not saved are tries, which the cache keeps so that they come back fast."""
        self.saved = saved
        self._path: Path = (data_dir() if saved else cache_dir()) / "runs.sqlite"

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with _SCHEMA.opened(self._path) as database:
                yield database
        except DamagedError:
            if not self.saved:
                self._path.unlink(missing_ok=True)
            raise

    def _select(self, query: str, *values: object, read: Callable[..., Any] | None = None) -> list:
        """The rows, or what `read` makes of each. A cache that it finds damaged is dropped."""
        try:
            if self._path.exists():
                with self._opened() as database:
                    rows = database.execute(query, values).fetchall()
                    return [read(row, self._path) for row in rows] if read else rows
        except DamagedError:
            if self.saved:
                raise
        return []

    def _runs(self, clause: str, *values: object) -> list[Run]:
        found = self._select(f"{_WITH_COUNT} {clause}", *values, read=_run)
        return [run for run in found if not self.saved or may_see(run.item)]

    def all(self) -> list[Run]:
        return self._runs("ORDER BY id DESC")

    def get(self, run: int) -> Run:
        if not (0 < run < 2**63 and (found := self._runs("WHERE id = ?", run))):
            raise InputError(
                "There is no saved run number {run}. `{command} runs` lists them.", run=run
            )
        return found[0]

    def renew_fingerprints(self) -> None:
        """Earlier releases made them in another way, and their saved runs must still go on."""
        for run in self.all() if self.saved else ():
            if (new := fingerprints(run.asked, run.provenance)) != run.keys:
                self._change("UPDATE runs SET key = ?, maker = ? WHERE id = ?", *new, run.id)

    def latest(self, key: str) -> Run | None:
        found = self._runs("WHERE key = ? ORDER BY id DESC", key)
        return found[0] if found else None

    def samples(self, run: int) -> Samples:
        return dict(self._select("SELECT * FROM samples WHERE run = ?", run, read=_sample))

    def samples_by(self, maker: str) -> Samples:
        """Of every run by the same model, settings and coder, which would only make them again."""
        query = "SELECT samples.* FROM samples JOIN runs ON run = id WHERE maker = ?"
        return dict(self._select(query, maker, read=_sample))

    def begin(self, asked: Plan, provenance: Mapping, first: Samples) -> int:
        """With its first samples, so that no run is ever empty."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        described = (json.dumps(asked.stored()), json.dumps(provenance))
        values = (*fingerprints(asked, provenance), started, asked.total, *described)
        with self._opened() as database:
            query = "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id"
            ((run,),) = database.execute(query, values).fetchall()
            _insert(database, run, first)
            if not self.saved:
                database.execute("DELETE FROM runs WHERE id <= ?", (run - _TRIES_KEPT,))
        if self.saved and not serves_host():  # a guest's own
            _item(run, started).share()
        return run

    def add(self, run: int, asked: Plan, provenance: Mapping, samples: Samples) -> None:
        """The request's notes, and what was sent, can change as a run goes on."""
        with self._opened() as database:
            query = "UPDATE runs SET request = ?, provenance = ? WHERE id = ?"
            database.execute(query, (json.dumps(asked.stored()), json.dumps(provenance), run))
            _insert(database, run, samples)

    def delete(self, run: int) -> None:
        self._change("DELETE FROM runs WHERE id = ?", self.get(run).id)

    def texts_with(self, text_id: str) -> list[tuple[str, str]]:
        found = self._select("SELECT prompt, text FROM samples WHERE text_id = ?", text_id)
        return [(prompt, text) for prompt, text in found]

    def withhold(self, text_id: str) -> None:
        query = "UPDATE samples SET text = '', evidence = '{}', withheld = 1 WHERE text_id = ?"
        self._change(query, text_id)

    def _change(self, query: str, *values: object) -> None:
        with self._opened() as database:
            database.execute(query, values)


def _insert(database: sqlite3.Connection, run: int, samples: Samples) -> None:
    rows = []
    for place, each in samples.items():
        coded = (json.dumps(each.codes), json.dumps(each.evidence), each.outcome)
        rows.append((run, *place, each.text_id, each.text, each.withheld, *coded))
    try:
        database.executemany(f"INSERT OR IGNORE INTO samples VALUES (?{', ?' * 8})", rows)
    except sqlite3.IntegrityError:
        raise InputError("Run {run} was deleted while it was being written.", run=run) from None


def _run(row: sqlite3.Row, path: Path) -> Run:
    number, key, maker, started, total, request, provenance, done = row
    try:
        asked = Plan.from_stored(stored_json(request, dict, path))
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(path) from error
    made = stored_json(provenance, _PROVENANCE, path)
    made.setdefault("coder", "")
    made.setdefault("coder_version", FIRST_VERSION)
    return Run(number, started, done, total, asked, made, (key, maker))


def _sample(row: sqlite3.Row, path: Path) -> tuple[Place, Sample]:
    _run_id, prompt, number, text_id, text, withheld, codes, evidence, outcome = row
    if outcome not in ("", REFUSAL, *UNANSWERED):
        raise damaged(path)
    coded = (stored_json(codes, [str], path), stored_json(evidence, {str: [str]}, path))
    return (prompt, number), Sample(text_id, text, bool(withheld), *coded, outcome)
