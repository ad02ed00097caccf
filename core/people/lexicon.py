"""Lexicons of valence, arousal and dominance: NRC-VAD, or any file of that shape."""

import io
import json
import shutil
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ..base import InputError, Progress, UnavailableError, cache_dir, say, started_with
from ..files import (
    MAX_BYTES,
    TABLE_SUFFIXES,
    Remote,
    Resource,
    Table,
    TableFile,
    Terms,
    bytes_in,
    contents,
    delete_folder,
    download,
    download_folder,
    lock,
    plain_heading,
    read_table,
    removing,
    write_whole,
)

LEXICON = "nrc-vad"
_HOST, _PATH = "https://saifmohammad.com", "/WebDocs/Lexicons/NRC-VAD-Lexicon.zip"
_MAX_WORDS = 200_000
_HEADINGS = (
    ("word", "words", "term", "english word"),
    ("valence", "v", "v.mean.sum"),
    ("arousal", "a", "a.mean.sum"),
    ("dominance", "d", "d.mean.sum"),
)
_SCALES = ((0, 1), (-1, 1), (1, 5), (1, 7), (1, 9))


@dataclass(frozen=True, eq=False)
class Lexicon:
    name: str
    # Valence, arousal and dominance, each from 0 to 1.
    scores: dict[str, list[float]]


def as_looked_up(word: str) -> str:
    """As the authors did: "High school" is "highschool"."""
    return "".join(word.lower().split())


def _table_file(path: Path) -> TableFile:
    """The file itself; of an archive, the table with the shortest name that has VAD in it."""
    with ExitStack() as cleanup:
        found = contents(path, Path(cleanup.enter_context(TemporaryDirectory())), cleanup)
        tables = [file for file in found.files if file.suffix in (*TABLE_SUFFIXES, "txt")]
        if not (found.folder and tables):
            return path
        file = min(tables, key=lambda f: ("vad" not in Path(f.name).name.lower(), len(f.name)))
        data = io.BytesIO(file.read(MAX_BYTES))
    data.name = path.name
    return data


def _heading_weight(heading: str) -> int:
    """Only the scores' headings count: "word" and "a" are also among a lexicon's words."""
    return sum(heading in names for names in _HEADINGS[1:] if len(heading) > 1)


def _columns(table: Table) -> tuple[list[int], list[tuple[int, list[str]]]]:
    """Where the word and its three scores are, and the numbered rows."""
    headings = [plain_heading(cell) for cell in table.header]
    rows = list(zip(table.lines, table.rows, strict=True))
    found = [next((at for at, h in enumerate(headings) if h in names), None) for names in _HEADINGS]
    if None not in found:
        return [at for at in found if at is not None], rows
    if len(headings) == len(_HEADINGS) and headings[1].lstrip("-")[:1].isdigit():
        return [0, 1, 2, 3], [(table.header_line, table.header), *rows]  # as NRC-VAD 1 is
    raise InputError(
        "{name} needs the columns word, valence, arousal and dominance.", name=table.name
    )


def read_lexicon(path: Path) -> Lexicon:
    table = read_table(_table_file(path), _heading_weight, max_rows=_MAX_WORDS)
    (word, *scored), rows = _columns(table)
    scores = np.empty((len(rows), len(scored)))
    for values, (line, row) in zip(scores, rows, strict=True):
        try:
            values[:] = [float(row[at].replace(",", ".")) for at in scored]
            np.asarray_chkfinite(values)
        except ValueError:
            raise InputError(
                "In {name}, row {line} lacks one of its three scores.", name=table.name, line=line
            ) from None
    # A spreadsheet's row of totals would stretch the scale.
    if len(rows) > 2 and np.allclose(scores[:-1].sum(axis=0), scores[-1], rtol=0.01):
        rows, scores = rows[:-1], scores[:-1]
    least, most = scores.min(), scores.max()
    low, high = next((s for s in _SCALES if s[0] <= least and most <= s[1]), (least, most + 1e-9))
    words = [as_looked_up(row[word]) for _, row in rows]
    scaled = ((scores - low) / (high - low)).round(6).tolist()
    return Lexicon(path.name, dict(zip(reversed(words), reversed(scaled), strict=True)))


def _kept_path() -> Path:
    return cache_dir() / "lexicon.json"


def keep(lexicon: Lexicon) -> None:
    """As the one that is used when no other is named."""
    with lock(_kept_path()):
        write_whole(_kept_path(), json.dumps(asdict(lexicon)).encode())


def kept_lexicon() -> Lexicon | None:
    try:
        return _kept(_kept_path(), _kept_path().stat().st_mtime_ns)
    except (OSError, ValueError, TypeError):
        return None


@lru_cache(maxsize=1)
def _kept(path: Path, version: int) -> Lexicon:
    return Lexicon(**json.loads(path.read_bytes()))


def is_fetched() -> bool:
    return bool((lexicon := kept_lexicon()) and lexicon.name == LEXICON)


def find(given: str | Path | None) -> Lexicon:
    if lexicon := read_lexicon(Path(given).expanduser()) if given else kept_lexicon():
        return lexicon
    raise UnavailableError(
        "No lexicon of valence, arousal and dominance is on this computer. `{command} fetch "
        "{name}` gets the paper's, or name a file of your own (--lexicon).",
        name=LEXICON,
    )


def _fetch(progress: Progress) -> None:
    if is_fetched():
        return
    host = started_with().mirror or _HOST
    with lock(folder := download_folder(LEXICON)):
        archive = download([Remote(host + _PATH, LEXICON)], folder, progress)
        try:
            keep(Lexicon(LEXICON, read_lexicon(archive).scores))
        finally:
            shutil.rmtree(folder)


def _remove() -> bool:
    with removing(folder := download_folder(LEXICON), LEXICON):
        was_there = is_fetched() or bytes_in(folder) > 0
        delete_folder(folder)
        if is_fetched():
            _kept_path().unlink()
    return was_there


def lexicon_resource() -> Resource:
    about = say("the paper's lexicon of valence, arousal and dominance")
    licence = say("for research and teaching, with credit to Mohammad 2018; not to be passed on")
    terms = partial(Terms, say("a zip of some tens of MB"), licence)
    return Resource(LEXICON, "lexicon", "en", about, is_fetched(), _fetch, _remove, terms)
