"""The passages that a teacher has read and passed. News names real people."""

from collections.abc import Iterable
from pathlib import Path

from ..base import Context, InputError, Result, data_dir
from ..files import Schema
from ..guard import in_classroom

# A passage is known by its fingerprint alone, so an approval holds in any corpus.
_SCHEMA = Schema(1, "CREATE TABLE IF NOT EXISTS approved (id TEXT PRIMARY KEY)")


def _path() -> Path:
    return data_dir() / "passages.sqlite"


def with_approvals(passages: Result) -> Result:
    """In a classroom, every other passage is sensitive."""
    ids, approved = [row["id"] for row in passages.rows], set()
    if _path().exists():
        with _SCHEMA.opened(_path()) as database:
            sql = "SELECT 1 FROM approved WHERE id = ?"
            approved = {each for each in ids if database.execute(sql, [each]).fetchone()}
    unapproved = {"sensitive": True} if in_classroom() else {}
    return passages.with_rows(
        row | ({"approved": True} if each in approved else unapproved)
        for each, row in zip(ids, passages.rows, strict=True)
    )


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
