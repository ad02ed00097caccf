"""The passages that a teacher has read and passed. News names real people."""

from collections.abc import Collection, Iterable
from pathlib import Path

from ..base import Context, InputError, data_dir
from ..files import Schema

# A passage is known by its fingerprint alone, so an approval holds in any corpus.
_SCHEMA = Schema(1, "CREATE TABLE IF NOT EXISTS approved (id TEXT PRIMARY KEY)")


def _path() -> Path:
    return data_dir() / "passages.sqlite"


def approved_among(ids: Collection[str]) -> set[str]:
    if not _path().exists():
        return set()
    with _SCHEMA.opened(_path()) as database:
        sql = "SELECT 1 FROM approved WHERE id = ?"
        return {each for each in ids if database.execute(sql, [each]).fetchone()}


def approve_passages(ids: Iterable[str], context: Context, *, approved: bool = True) -> None:
    if not context.policy.is_host:
        raise InputError("Only the teacher can approve a passage.")
    sql = (
        "INSERT OR IGNORE INTO approved VALUES (?)"
        if approved
        else "DELETE FROM approved WHERE id = ?"
    )
    with _SCHEMA.opened(_path()) as database:
        database.executemany(sql, ([each] for each in ids))
