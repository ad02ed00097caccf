"""Making a corpus: read, drop duplicates, write parts, and give the folder its name when whole."""

import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from xxhash import xxh3_128_digest

from ..base import Holds, InputError, Progress, Result, counted, joined, part_of, say, silent
from ..files import (
    Document,
    File,
    Reader,
    Skipped,
    contents,
    fingerprint,
    lock,
    new_folder,
    saving_in,
)
from ..guard import is_fit_heading
from ..study import DEFAULT_STUDY, StudyChoice, load_study, study_names
from .cluster import Mapper, mapper
from .mentions import plain
from .store import FORMAT_VERSION, MANIFEST, TABLES, folder_of

if TYPE_CHECKING:
    from .writing import Written

# On a cluster, small files share a task up to this size.
TASK_BYTES = 8 << 20
_DIGEST_BYTES = 16
_COUNTS = ("documents", "sentences", "words", "duplicates", "withheld", "broken", "empty")
_HOLDS = dict.fromkeys(["name", "language", "corpus", "corpus_fingerprint"], Holds.PLAIN)


class Ledger:
    """The texts met so far. It is on disk, so that memory does not grow with the corpus."""

    def __init__(self, path: Path) -> None:
        self._path, self._database = path, sqlite3.connect(path)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; "
            "CREATE TABLE met (digest BLOB PRIMARY KEY) WITHOUT ROWID"
        )
        self.duplicates, self.whole = 0, hashlib.sha256()

    def is_new(self, digest: bytes) -> bool:
        is_new = self._database.execute("INSERT OR IGNORE INTO met VALUES (?)", [digest]).rowcount
        self.duplicates += not is_new
        self.whole.update(digest if is_new else b"")
        return bool(is_new)

    def close(self) -> None:
        self._database.close()
        self._path.unlink()


def index(
    path: str | Path,
    *,
    name: str,
    column: str | None = None,
    document: str | None = None,
    language: str | None = None,
    study: StudyChoice = DEFAULT_STUDY,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Result:
    """Store a corpus for `passages`, `coverage`, `what_if` and `train`.

    It is a file, a folder or an archive of text, Word, HTML, subtitles, tables, JSON, Parquet or
    WET. `document` says what a document is in running text, "line" or "file", where teenlens
    should not tell that itself. The summary counts `documents`, `sentences` and `words`, and what
    was left out: `duplicates`, `withheld`, `empty` and `broken`, with `broken_lines`.
    """
    if language is not None and not re.fullmatch("[a-z]{2,3}(-[A-Za-z0-9]+)*", language):
        raise InputError(
            "“{language}” is not a language code. Give one such as en or ne.", language=language
        )
    source, reader = (
        Path(path).expanduser().absolute(),
        Reader(column, document, is_fit_name=is_fit_heading),
    )
    with ExitStack() as cleanup:
        found = contents(source, Path(cleanup.enter_context(TemporaryDirectory())), cleanup)
        files = reader.chosen(found.files)
        if scheduler is None:
            documents = reader.documents(files, part_of(progress, 0, 0.98))
            return store(documents, reader.skipped, name, language, study)
        if found.folder and not source.is_dir():
            raise InputError("Workers cannot share an archive. Unpack {name}.", name=source.name)
        work = _OnCluster(files, reader, cleanup.enter_context(mapper(scheduler)), progress)
        return store(work, Skipped(), name, language, study)


def store(
    documents: "Iterable[Document] | _OnCluster",
    skipped: Skipped,
    name: str,
    language: str | None,
    study: StudyChoice = DEFAULT_STUDY,
    *,
    is_fetched: bool = False,
) -> Result:
    """`skipped` fills as the documents are read."""
    folder, group_words = folder_of(name), _group_words(study)
    with saving_in(folder.parent), lock(folder):
        if folder.exists():
            raise InputError(
                "There is already a corpus called “{name}”. Choose another name, or delete it with "
                "`{command} remove corpus:{name}`.",
                name=name,
            )
        with new_folder(folder) as draft, closing(Ledger(draft / "ledger.sqlite")) as ledger:
            for table in TABLES:
                (draft / table).mkdir()
            if isinstance(documents, _OnCluster):
                parts = documents.write(draft, group_words, ledger, skipped)
            else:
                new = (each for each in documents if ledger.is_new(_digest(each)))
                parts = _write_all(new, 0, draft, group_words)
            if not parts:
                raise InputError(
                    "There is no text to index. {skipped}", skipped=joined(skipped.notes())
                )
            for unfinished in draft.glob("*/.*"):
                unfinished.unlink()
            manifest = _manifest(parts, ledger, skipped, language, group_words)
            manifest["fetched"] = is_fetched
            manifest["checksum"] = fingerprint(manifest)
            (draft / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    return _result(name, manifest, skipped)


def _digest(document: Document) -> bytes:
    """Of the text as it came, so that a corpus keeps its fingerprint however it is tidied."""
    return xxh3_128_digest(document.written.strip().encode())


def _group_words(study: StudyChoice) -> list[str]:
    """Of every study that there is, so that each can count its groups' withheld sentences."""
    words = set(load_study(study).group_words)
    for name in study_names():
        with suppress(InputError):
            words |= load_study(name).group_words
    return sorted(set(map(plain, words)) - {""})


def _write_all(
    documents: Iterable[Document], first: int, folder: Path, group_words: Sequence[str]
) -> list["Written"]:
    from .writing import in_batches, write_part

    parts = []
    for batch in in_batches(documents):
        parts.append(write_part(batch, first, folder, group_words))
        first += len(batch)
        batch.clear()
    return parts


class _OnCluster:
    """Workers read each file twice: for its digests, and then for all but its duplicates."""

    def __init__(self, files: list[File], reader: Reader, run: Mapper, progress: Progress) -> None:
        self._tasks = [(own, reader) for own in _in_tasks(files)]
        self._run, self._progress = run, progress

    def write(
        self, folder: Path, group_words: list[str], ledger: Ledger, skipped: Skipped
    ) -> list["Written"]:
        step, report = say("Looking for duplicates"), part_of(self._progress, 0, 0.25)
        tasks, first = [], 0
        answers = self._run(_digests, self._tasks, step, report)
        for task, (digests, own) in zip(self._tasks, answers, strict=True):
            starts = range(0, len(digests), _DIGEST_BYTES)
            is_new = bytes(ledger.is_new(digests[at : at + _DIGEST_BYTES]) for at in starts)
            tasks.append((*task, is_new, first, folder, group_words))
            first += sum(is_new)
            skipped.add(own)
        written = self._run(_write_new, tasks, say("Indexing"), part_of(self._progress, 0.25, 1))
        return [part for parts in written for part in parts]


def _in_tasks(files: list[File]) -> Iterator[list[File]]:
    task, size = [], 0
    for file in files:
        task.append(file)
        if (size := size + file.size) >= TASK_BYTES:
            yield task
            task, size = [], 0
    if task:
        yield task


def _digests(files: list[File], reader: Reader) -> tuple[bytes, Skipped]:
    documents = replace(reader, skipped=(skipped := Skipped())).documents(files)
    return b"".join(_digest(each) for each in documents), skipped


def _write_new(
    files: list[File],
    reader: Reader,
    is_new: bytes,
    first: int,
    folder: Path,
    group_words: list[str],
) -> list["Written"]:
    documents = zip(replace(reader, skipped=Skipped()).documents(files), is_new, strict=True)
    return _write_all((each for each, new in documents if new), first, folder, group_words)


def _manifest(
    parts: list["Written"],
    ledger: Ledger,
    skipped: Skipped,
    language: str | None,
    group_words: list[str],
) -> dict:
    words = sum(each.words for each in parts)
    is_nepali = 2 * sum(each.nepali_words for each in parts) > words
    return {
        "format_version": FORMAT_VERSION,
        "language": language or ("ne" if is_nepali else "en"),
        "fingerprint": ledger.whole.hexdigest()[:16],
        "documents": sum(each.documents for each in parts),
        "sentences": sum(each.part.sentences for each in parts),
        "words": words,
        "duplicates": ledger.duplicates,
        "withheld": sum(each.withheld for each in parts),
        "broken": skipped.broken,
        "empty": skipped.empty,
        "columns": list(dict.fromkeys(name for each in parts for name in each.columns)),
        "group_words": group_words,
        "parts": [[each.part.first_document, each.part.sentences] for each in parts],
        "footers": {str(each.part.first_document): each.part.checksums for each in parts},
        "digest": fingerprint([each.digest for each in parts]),
    }


def _result(name: str, manifest: dict, skipped: Skipped) -> Result:
    counts = {key: manifest[key] for key in _COUNTS}
    places = [{"file": file, "line": line} for file, line, _ in skipped.places]
    finding = say(
        "Indexed {name}: {documents}, {sentences} and {words}. Exact duplicates dropped: "
        "{duplicates:,}. Sentences withheld: {withheld:,}.",
        name=name,
        documents=counted(counts["documents"], "document"),
        sentences=counted(counts["sentences"], "sentence"),
        words=counted(counts["words"], "word"),
        duplicates=counts["duplicates"],
        withheld=counts["withheld"],
    )
    return Result(
        [{"name": name, "language": manifest["language"], **counts}],
        {**counts, "broken_lines": places},
        {"corpus": name, "corpus_fingerprint": manifest["fingerprint"]},
        finding,
        tuple(skipped.notes()),
        holds=_HOLDS | {"file": Holds.QUOTED},
    )
