"""SQLite files that carry a format version, and in which a finished write survives a crash."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..base import TeenlensError, say
from .storage import draft_of, lock, saving_in

_WAIT_SECONDS = 30
_COLUMNS = (
    "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c "
    "WHERE t.type = 'table'"
)
# Each file as it was when this process last found it whole, or wrote to it. A class's many small
# requests so share one check, and a file that anything else has changed is checked again.
_found_whole: dict[Path, tuple[int, ...]] = {}


class DamagedError(TeenlensError):
    """The file is not a whole database."""


def damaged(path: Path, cause: object = None) -> DamagedError:
    return DamagedError(
        "{path} is damaged ({error}). Put back a copy, or move it away to start anew.",
        path=path,
        error=cause or say("a record is not as it was written"),
    )


def stored_json(text: str, shape: Any, path: Path) -> Any:
    """A cell of the database at `path`. A changed byte may leave valid JSON, hence the shape.

    A shape is a type; `[shape]`; `{str: shape}`; the keys that must be there, with their shapes;
    a set of the allowed strings; or a tuple of alternatives.
    """
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode()  # an escape may have become half a letter
    except (ValueError, TypeError) as error:
        raise damaged(path) from error
    if not _fits(value, shape):
        raise damaged(path)
    return value


def _fits(value: Any, shape: Any) -> bool:
    match shape:
        case tuple():
            return any(_fits(value, each) for each in shape)
        case list():
            return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
        case set():
            return isinstance(value, str) and value in shape
        case dict() if isinstance(value, dict):
            shapes = dict.fromkeys(value, shape[str]) if str in shape else shape
            return all(key in value and _fits(value[key], each) for key, each in shapes.items())
    return isinstance(shape, type) and isinstance(value, shape)


@dataclass(frozen=True)
class Schema:
    version: int
    tables: str
    # By the format that they start from: the statements, or functions, that lead to the next.
    upgrades: Mapping[int, Sequence[str | Callable[[sqlite3.Connection], None]]] = field(
        default_factory=dict
    )

    @contextmanager
    def opened(self, path: Path) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is written, or none."""
        try:
            if not path.exists():
                self._create(path)
            existing = f"file:{quote(bytes(path))}?mode=rw"
            with closing(sqlite3.connect(existing, _WAIT_SECONDS, uri=True)) as connection:
                connection.row_factory = sqlite3.Row
                connection.text_factory = bytes.decode
                # What is deleted is overwritten, and so is gone from the file too.
                connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                if _found_whole.get(path) != (before := _state_of(path)):
                    self._prepare(connection, path)
                    _found_whole[path] = before
                with connection:
                    yield connection
                if connection.total_changes:
                    _found_whole[path] = _state_of(path)
        except sqlite3.OperationalError as error:
            raise TeenlensError(
                "{path} cannot be used: {error}.", path=path, error=error
            ) from error
        except sqlite3.DatabaseError as error:
            raise damaged(path, error) from error
        except UnicodeDecodeError as error:
            raise damaged(path) from error

    def select(self, path: Path, query: str, *values: object) -> list[sqlite3.Row]:
        """Reading makes no file."""
        if not path.exists():
            return []
        with self.opened(path) as database:
            return database.execute(query, values).fetchall()

    def _create(self, path: Path) -> None:
        """It takes its name only when whole, so a file of that name with no format is damaged."""
        draft = draft_of(path)
        with saving_in(path.parent), lock(path):
            if path.exists():
                return
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as connection:
                connection.executescript(
                    f"PRAGMA journal_mode = MEMORY; BEGIN; {self.tables}; "
                    f"PRAGMA user_version = {self.version}; COMMIT"
                )
            # SQLite would play the journal of a file that was moved away into the new one.
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
            draft.rename(path)

    def _prepare(self, connection: sqlite3.Connection, path: Path) -> None:
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > self.version:
            raise TeenlensError(
                "{path} was written by a newer teenlens. Upgrade this one.", path=path
            )
        if found < 1:
            raise damaged(path, say("it has been emptied"))
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok" or connection.execute("PRAGMA foreign_key_check").fetchone():
            raise damaged(path)
        with connection:  # an upgrade of a file that proves to be damaged is undone
            if found < self.version:
                self._upgrade(connection)
            if not self._has_its_columns(connection):
                raise damaged(path)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have just done this.
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        for version in range(found, self.version):
            for step in self.upgrades[version]:
                if isinstance(step, str):
                    connection.execute(step)
                else:
                    step(connection)
        connection.execute(f"PRAGMA user_version = {self.version}")

    def _has_its_columns(self, connection: sqlite3.Connection) -> bool:
        """SQLite's own checks pass a column with a changed name, and a text that became bytes."""
        with closing(sqlite3.connect(":memory:")) as new:
            new.executescript(self.tables)
            wanted = set(new.execute(_COLUMNS))
        if wanted - set(map(tuple, connection.execute(_COLUMNS))):
            return False
        return not any(
            connection.execute(f"SELECT 1 FROM {table} WHERE typeof({name}) = 'blob'").fetchone()
            for table, name, kind in wanted
            if kind == "TEXT"
        )


def _state_of(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
