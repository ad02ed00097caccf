"""The codes that people gave to texts, on disk. The texts themselves are not kept here."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base import data_dir
from ..files import Schema, stored_json

# The label of whoever gives none, and of all that format 1 held.
UNNAMED = "host"
_TABLES = (
    """CREATE TABLE IF NOT EXISTS codings (
        text_id TEXT NOT NULL, person TEXT NOT NULL, codes TEXT NOT NULL, codebook TEXT NOT NULL,
        copy_of TEXT, PRIMARY KEY (text_id, person)
    )""",
    "CREATE TABLE IF NOT EXISTS unclaimed (text_id TEXT PRIMARY KEY)",
)
_CODEBOOK_OF_FORMAT_1 = (
    '["violence", "drug_use", "mental_illness", "trauma", "sexualization", "law_and_crime", '
    '"news_style", "incoherent"]'
)
_FROM_FORMAT_1 = (
    *_TABLES,
    f"INSERT INTO codings SELECT text_id, '{UNNAMED}', codes, '{_CODEBOOK_OF_FORMAT_1}', NULL "
    "FROM corrections",
    "INSERT INTO unclaimed SELECT text_id FROM corrections",
    "DROP TABLE corrections",
)
_SCHEMA = Schema(2, ";".join(_TABLES), upgrades={1: _FROM_FORMAT_1})


@dataclass(frozen=True)
class Coding:
    codes: list[str]
    # The codes that there were to choose from. Of any other, the person has said nothing.
    codebook: list[str]


Codings = Mapping[str, Coding]


def _path() -> Path:
    return data_dir() / "corrections.sqlite"


def _select(query: str) -> list:
    if not _path().exists():
        return []
    with _SCHEMA.opened(_path()) as database:
        return database.execute(query).fetchall()


def stored_corrections() -> dict[str, dict[str, Coding]]:
    """By the text's id and the person's label."""
    found: dict[str, dict[str, Coding]] = {}
    query = "SELECT text_id, person, codes, codebook FROM codings ORDER BY person"
    for text_id, person, *lists in _select(query):
        codes, codebook = (stored_json(each, [str], _path()) for each in lists)
        found.setdefault(text_id, {})[person] = Coding(codes, codebook)
    return found


def people() -> list[str]:
    return [person for (person,) in _select("SELECT DISTINCT person FROM codings")]


def store(text_id: str, person: str, coding: Coding) -> None:
    query = (
        "INSERT INTO codings VALUES (?, ?, ?, ?, NULL) "
        "ON CONFLICT DO UPDATE SET codes = excluded.codes, codebook = excluded.codebook"
    )
    with _SCHEMA.opened(_path()) as database:
        database.execute(query, (text_id, person, *map(json.dumps, vars(coding).values())))


def take_back(text_id: str, person: str) -> None:
    with _SCHEMA.opened(_path()) as database:
        database.execute("DELETE FROM codings WHERE text_id = ? AND person = ?", (text_id, person))


def any_unclaimed() -> bool:
    return bool(_select("SELECT 1 FROM unclaimed LIMIT 1"))


def claim(ids: Iterable[tuple[str, str]]) -> None:
    """Copy format 1's corrections from each old id to its new one. It can be done only once."""
    query = (
        "INSERT OR IGNORE INTO codings SELECT ?2, person, codes, codebook, text_id "
        "FROM codings JOIN unclaimed USING (text_id) WHERE text_id = ?1"
    )
    with _SCHEMA.opened(_path()) as database:
        database.executemany(query, ids)
        database.execute("DELETE FROM unclaimed")


def originals(id_prefix: str) -> list[str]:
    copies = _select("SELECT text_id, copy_of FROM codings WHERE copy_of IS NOT NULL")
    return [original for text_id, original in copies if text_id.startswith(id_prefix)]


def forget(id_prefix: str, and_ids: Sequence[str]) -> None:
    if _path().exists():
        with _SCHEMA.opened(_path()) as database:
            database.execute("DELETE FROM codings WHERE text_id GLOB ?", (f"{id_prefix}*",))
            database.executemany("DELETE FROM codings WHERE text_id = ?", zip(and_ids))
