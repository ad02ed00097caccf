"""The one store of people's codes: corrections and blind answers. It keeps no text."""

import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base import InputError, data_dir
from ..files import Schema, stored_json
from ..guard import is_sensitive

# The label of whoever gives none, and of all that format 1 held.
UNNAMED = "host"
LONGEST_LABEL = 40
# The id of a blind check's item begins so, and that of no text does.
BLIND = "check-"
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


# One item's, by the person's label.
Codings = Mapping[str, Coding]


def _path() -> Path:
    return data_dir() / "corrections.sqlite"


def _select(query: str, *values: object) -> list:
    return _SCHEMA.select(_path(), query, *values)


def _codings(condition: str, prefix: str) -> dict[str, dict[str, Coding]]:
    found: dict[str, dict[str, Coding]] = {}
    query = f"SELECT text_id, person, codes, codebook FROM codings WHERE text_id {condition} ?"
    for item_id, person, *lists in _select(f"{query} ORDER BY person", f"{prefix}*"):
        codes, codebook = (stored_json(each, [str], _path()) for each in lists)
        found.setdefault(item_id, {})[person] = Coding(codes, codebook)
    return found


def stored_corrections() -> dict[str, dict[str, Coding]]:
    """By the text's id."""
    return _codings("NOT GLOB", BLIND)


def codings_under(id_prefix: str) -> dict[str, dict[str, Coding]]:
    return _codings("GLOB", id_prefix)


def people() -> list[str]:
    return [person for (person,) in _select("SELECT DISTINCT person FROM codings ORDER BY person")]


def _as_known(label: str) -> str:
    return next((each for each in people() if each.casefold() == label.casefold()), label)


def label_of(typed: str) -> str:
    """A person's label, spelt as it already is in the store: "ana" is "Ana"."""
    label = " ".join(unicodedata.normalize("NFC", str(typed)).split())
    if not label:
        raise InputError("Say whose codes these are. Any nickname will do as a label.")
    if len(label) > LONGEST_LABEL or is_sensitive(label):
        raise InputError(
            "A person's label is shown on pages. Choose a plain one of at most {most} characters.",
            most=LONGEST_LABEL,
        )
    return _as_known(label)


def store_codings(person: str, by_id: Mapping[str, Coding]) -> None:
    """All or none, each in place of that person's earlier one."""
    query = (
        "INSERT INTO codings VALUES (?, ?, ?, ?, NULL) "
        "ON CONFLICT DO UPDATE SET codes = excluded.codes, codebook = excluded.codebook"
    )
    person = _as_known(person)
    rows = [(i, person, json.dumps(c.codes), json.dumps(c.codebook)) for i, c in by_id.items()]
    with _SCHEMA.opened(_path()) as database:
        database.executemany(query, rows)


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


def forget(id_prefix: str, and_ids: Sequence[str] = ()) -> None:
    if _path().exists():
        with _SCHEMA.opened(_path()) as database:
            database.execute("DELETE FROM codings WHERE text_id GLOB ?", (f"{id_prefix}*",))
            database.executemany("DELETE FROM codings WHERE text_id = ?", zip(and_ids))
