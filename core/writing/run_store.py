"""Runs and their samples on disk. docs/formats.md gives the format."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from types import NoneType
from typing import Any

from ..base import InputError, cache_dir, data_dir, say
from ..coding.texts import Sample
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
# What the JSON of every run has, whichever release wrote it.
_REQUEST = {
    **dict.fromkeys(["language", "study", "n", "notes"], object),
    "source": {
        **dict.fromkeys(["model", "four_bit", "server", "timeout"], object),
        "chat": (NoneType, {"instruction": str}),
    },
    "prompts": [dict.fromkeys(["text", "group", "domain"], str)],
    "settings": dict.fromkeys(["temperature", "top_k", "top_p", "max_new_tokens", "seed"], object),
}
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
    request: dict[str, Any]
    provenance: dict[str, Any]

    @property
    def item(self) -> Item:
        return _item(self.id, self.started)


def _item(run: int, started: str) -> Item:
    return Item(say("run"), str(run), started)


def fingerprints(request: Mapping, provenance: Mapping) -> tuple[str, str]:
    """Of the whole run, and of what makes its texts. No wording of ours is part of either."""
    settings = {name: value for name, value in provenance["settings"].items() if name != "n"}
    makers = {name: provenance.get(name) for name in _MAKERS}
    maker = fingerprint(request["source"]["model"], makers, settings)
    audit = [request["audit"]] if request.get("audit") else []
    return fingerprint(maker, request["prompts"], request["n"], *audit), maker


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
        for row in self._select("SELECT * FROM runs") if self.saved else ():
            new = fingerprints(*_asked_and_made(row, self._path))
            if new != (row["key"], row["maker"]):
                self._change("UPDATE runs SET key = ?, maker = ? WHERE id = ?", *new, row["id"])

    def latest(self, key: str) -> Run | None:
        found = self._runs("WHERE key = ? ORDER BY id DESC", key)
        return found[0] if found else None

    def samples(self, run: int) -> Samples:
        return dict(self._select("SELECT * FROM samples WHERE run = ?", run, read=_sample))

    def samples_by(self, maker: str) -> Samples:
        """Of every run by the same model, settings and coder, which would only make them again."""
        query = "SELECT samples.* FROM samples JOIN runs ON run = id WHERE maker = ?"
        return dict(self._select(query, maker, read=_sample))

    def begin(
        self,
        key: str,
        maker: str,
        total: int,
        request: Mapping,
        provenance: Mapping,
        first: Samples,
    ) -> int:
        """With its first samples, so that no run is ever empty."""
        started = datetime.now(UTC).isoformat(timespec="seconds")
        values = (key, maker, started, total, json.dumps(request), json.dumps(provenance))
        with self._opened() as database:
            query = "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id"
            ((run,),) = database.execute(query, values).fetchall()
            _insert(database, run, first)
            if not self.saved:
                database.execute("DELETE FROM runs WHERE id <= ?", (run - _TRIES_KEPT,))
        if self.saved and not serves_host():  # a guest's own
            _item(run, started).share()
        return run

    def add(self, run: int, request: Mapping, provenance: Mapping, samples: Samples) -> None:
        """The request's notes, and what was sent, can change as a run goes on."""
        with self._opened() as database:
            query = "UPDATE runs SET request = ?, provenance = ? WHERE id = ?"
            database.execute(query, (json.dumps(request), json.dumps(provenance), run))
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
    rows = [
        (
            run,
            *place,
            s.text_id,
            s.text,
            s.withheld,
            *map(json.dumps, (s.codes, s.evidence)),
            s.outcome,
        )
        for place, s in samples.items()
    ]
    try:
        database.executemany(f"INSERT OR IGNORE INTO samples VALUES (?{', ?' * 8})", rows)
    except sqlite3.IntegrityError:
        raise InputError("Run {run} was deleted while it was being written.", run=run) from None


def _asked_and_made(row: sqlite3.Row, path: Path) -> tuple[dict, dict]:
    request = stored_json(row["request"], _REQUEST, path)
    return request, stored_json(row["provenance"], _PROVENANCE, path)


def _run(row: sqlite3.Row, path: Path) -> Run:
    request, provenance = _asked_and_made(row, path)
    return Run(row["id"], row["started"], row["done"], row["total"], request, provenance)


def _sample(row: sqlite3.Row, path: Path) -> tuple[Place, Sample]:
    if row["outcome"] not in ("", REFUSAL, *UNANSWERED):
        raise damaged(path)
    return (row["prompt"], row["number"]), Sample(
        row["text_id"],
        row["text"],
        bool(row["withheld"]),
        stored_json(row["codes"], [str], path),
        stored_json(row["evidence"], {str: [str]}, path),
        row["outcome"],
    )
