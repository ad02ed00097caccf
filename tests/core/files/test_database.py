import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from core import api
from core.base import TeenlensError
from core.files import DamagedError, Schema
from core.guard import classroom
from core.writing.run_store import Runs

STORED = Path(__file__).parents[2] / "stored"
SCHEMA = Schema(1, "CREATE TABLE notes (text TEXT)")


@pytest.fixture
def data(home):
    for sample in ("workshops-format-1", "runs-format-1"):
        shutil.copytree(STORED / sample, home / "data", dirs_exist_ok=True)
    return home / "data"


def workshop():
    api.workshops("WNU7E").to_csv().encode()


def run():
    api.runs().to_json().encode()
    api.open_run(1).to_json().encode()


@pytest.mark.parametrize(
    ("file", "table", "column", "read"),
    [
        ("workshops", "workshops", "form", workshop),
        ("workshops", "reviews", "themes", workshop),
        ("runs", "runs", "request", run),
        ("runs", "runs", "provenance", run),
        ("runs", "samples", "codes", run),
        ("runs", "samples", "evidence", run),
        ("corrections", "codings", "codes", run),
        ("corrections", "codings", "codebook", run),
        ("classroom", "rules", "value", classroom.class_rules),
    ],
)
def test_a_changed_byte_in_stored_json_is_never_a_traceback(data, file, table, column, read):
    read()
    chance = random.Random(0)
    with closing(sqlite3.connect(data / f"{file}.sqlite", isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        longest = f"SELECT {column} FROM {table} ORDER BY length({column}) DESC"
        whole = now = database.execute(longest).fetchone()[0].encode()

        def change(at, byte):
            nonlocal now
            before, now = now, whole[:at] + byte + whole[at + 1 :]
            database.execute(
                f"UPDATE {table} SET {column} = CAST(? AS TEXT) WHERE CAST({column} AS BLOB) = ?",
                (now, before),
            )

        for byte in (b"x", b"\xff"):
            change(0, byte)
            with pytest.raises(DamagedError, match=f"{file}.sqlite is damaged"):
                read()
        for at in chance.sample(range(len(whole)), min(len(whole), 30)):
            change(at, chance.choice([b"d", b"0", b'"', b" "]))
            with suppress(TeenlensError):
                read()


@pytest.mark.parametrize(
    ("file", "read"),
    [
        ("workshops", api.workshops),
        ("runs", api.runs),
        ("corrections", run),
        ("classroom", classroom.class_rules),
    ],
)
def test_a_file_cut_to_nothing_is_named_and_left_as_it_is(data, file, read):
    (path := data / f"{file}.sqlite").write_bytes(b"")
    with pytest.raises(DamagedError, match=f"{file}.sqlite is damaged"):
        read()
    assert not path.read_bytes()


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_a_flipped_bit_is_reported_or_loses_no_answer(data, is_upgraded):
    path, chance, reported = data / "workshops.sqlite", random.Random(0), 0
    if is_upgraded:
        workshop()
    whole = path.read_bytes()
    # Most of the file is empty space, where a flip changes nothing.
    for at in chance.sample([at for at, byte in enumerate(whole) if byte], 100):
        flipped = whole[:at] + bytes([whole[at] ^ 1 << chance.randrange(8)]) + whole[at + 1 :]
        path.write_bytes(flipped)
        try:
            assert len(api.workshops("WNU7E").rows) == 181
        except TeenlensError as error:
            assert "workshops.sqlite" in str(error) and path.read_bytes() == flipped
            reported += 1
    assert reported > 30


@pytest.mark.parametrize(
    "damage",
    ["ALTER TABLE notes RENAME text TO texu", "INSERT INTO notes VALUES (x'61')"],
)
def test_damage_that_sqlite_passes_is_found_in_a_file_that_was_whole(tmp_path, damage):
    with SCHEMA.opened(path := tmp_path / "notes.sqlite") as database:
        database.execute("INSERT INTO notes VALUES ('a')")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(damage)
    with pytest.raises(DamagedError), SCHEMA.opened(path):
        pass


def test_a_cache_cut_to_nothing_is_dropped(home):
    (path := home / "cache" / "runs.sqlite").parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"")
    assert Runs(saved=False).all() == [] and not path.exists()


def test_neither_a_killed_creation_nor_many_at_once_looks_like_damage(tmp_path):
    path = tmp_path / "a? #%20 किताब.sqlite"
    path.with_name(f".{path.name}.draft").write_bytes(b"half")

    def write(text):
        with SCHEMA.opened(path) as database:
            database.execute("INSERT INTO notes VALUES (?)", (text,))

    with pytest.raises(TeenlensError), Schema(1, "CREATE TABLE a (b); broken off").opened(path):
        pass
    assert not path.exists()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    with SCHEMA.opened(path) as database:
        assert database.execute("SELECT count(*) FROM notes").fetchone()[0] == 8
