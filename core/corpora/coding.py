"""The coder's verdict on a corpus's sentences. It is slow, so each verdict is cached."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from ..base import Context, cache_dir, say, silent
from ..coding import Codebook, coded, coder_for
from ..files import DamagedError, Schema, fingerprint
from ..study import load_study

_BATCH = 250
# Longer than any sentence: an address, or encoded data.
_MOST_CHARACTERS = 3_000
# A sentence is known by its fingerprint alone. `problem` is NULL where it could not be read.
_SCHEMA = Schema(1, "CREATE TABLE IF NOT EXISTS verdicts (id TEXT PRIMARY KEY, problem INTEGER)")


def coder_provenance(language: str, context: Context) -> dict[str, Any]:
    own = {code.name: code.social_problem for code in load_study(context.study).codes_in(language)}
    return coder_for([language], context).provenance([language]) | (
        {"own_codes": own} if own else {}
    )


def coder_key(language: str, context: Context) -> str:
    """A fingerprint of all that shapes a verdict."""
    own = [asdict(code) for code in load_study(context.study).codes_in(language)]
    return fingerprint(coder_for([language], context).fingerprint, own)


def problems(texts: Sequence[str], language: str, context: Context) -> list[bool | None]:
    """Whether each text shows a social problem. None if it could not be read."""
    path = cache_dir() / "verdicts" / f"{coder_key(language, context)}.sqlite"
    ids = {text: fingerprint(text) for text in texts if len(text) <= _MOST_CHARACTERS}

    def cached() -> dict[str, int | None]:
        with _SCHEMA.opened(path) as database:
            sql = "SELECT problem FROM verdicts WHERE id = ?"
            rows = {text: database.execute(sql, [id_]).fetchone() for text, id_ in ids.items()}
        return {text: row[0] for text, row in rows.items() if row}

    try:
        known = cached()
    except DamagedError:
        path.unlink()
        known = {}
    lacking = [text for text in ids if text not in known]
    for start in range(0, len(lacking), _BATCH):
        context.progress(say("Coding"), start / len(lacking))
        batch = lacking[start : start + _BATCH]
        result = coded([("", text) for text in batch], [], replace(context, progress=silent))
        counted = set(Codebook.of(result.provenance).alike)
        for text, row in zip(batch, result.rows, strict=True):
            known[text] = None if row["unread"] else bool(counted & set(row["coder_codes"]))
        with _SCHEMA.opened(path) as database:
            new = [(ids[text], known[text]) for text in batch]
            database.executemany("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", new)
    return [None if known.get(text) is None else bool(known[text]) for text in texts]
