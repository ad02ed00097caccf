"""Making a corpus: read, drop duplicates, write parts, and give the folder its name when whole."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xxhash import xxh3_128_digest

from ..base import (
    Holds,
    InputError,
    Progress,
    Result,
    counted,
    joined,
    part_of,
    require_language_code,
    say,
    silent,
)
from ..files import (
    Document,
    File,
    Reader,
    Skipped,
    batches_of,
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
from .store import FORMAT_VERSION, TABLES, Counts, Manifest, Written, folder_of

# On a cluster, small files share a task up to this size.
TASK_BYTES = 8 << 20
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
    require_language_code(language)
    source = Path(path).expanduser().absolute()
    reader = Reader(column, document, is_fit_name=is_fit_heading)
    with ExitStack() as cleanup:
        found = contents(source, Path(cleanup.enter_context(TemporaryDirectory())), cleanup)
        files = reader.chosen(found.files)
        if scheduler is None:
            documents = reader.documents(files, part_of(progress, 0, 0.98))
            return store(partial(write_new, documents), reader.skipped, name, language, study)
        if found.folder and not source.is_dir():
            raise InputError("Workers cannot share an archive. Unpack {name}.", name=source.name)
        run = cleanup.enter_context(mapper(scheduler))
        write = partial(_write_on_cluster, files, reader, run, progress)
        return store(write, reader.skipped, name, language, study)


def store(
    write: Callable[[Path, list[str], Ledger], list[Written]],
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
            parts = write(draft, group_words, ledger)
            if not parts:
                raise InputError(
                    "There is no text to index. {skipped}", skipped=joined(skipped.notes())
                )
            for unfinished in draft.glob("*/.*"):
                unfinished.unlink()
            counts = Counts(
                sum(each.documents for each in parts),
                sum(each.part.sentences for each in parts),
                sum(each.words for each in parts),
                ledger.duplicates,
                sum(each.withheld for each in parts),
                skipped.broken,
                skipped.empty,
            )
            is_nepali = 2 * sum(each.nepali_words for each in parts) > counts.words
            manifest = Manifest(
                **vars(counts),
                format_version=FORMAT_VERSION,
                language=language or ("ne" if is_nepali else "en"),
                fingerprint=ledger.whole.hexdigest()[:16],
                columns=list(dict.fromkeys(name for each in parts for name in each.columns)),
                group_words=group_words,
                parts=[[each.part.first_document, each.part.sentences] for each in parts],
                footers={
                    str(each.part.first_document): list(each.part.checksums) for each in parts
                },
                digest=fingerprint([each.digest for each in parts]),
                fetched=is_fetched,
            )
            manifest.write(draft)
    return _result(name, manifest.language, manifest.fingerprint, counts, skipped)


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
) -> list[Written]:
    from .writing import in_batches, write_part

    parts: list[Future[Written]] = []
    # One batch is read while the last is written.
    with ThreadPoolExecutor(1) as writer:
        for batch in in_batches(documents):
            if parts:
                parts[-1].result()
            parts.append(writer.submit(write_part, batch, first, folder, group_words))
            first += len(batch)
    return [part.result() for part in parts]


def write_new(
    documents: Iterable[Document], folder: Path, group_words: list[str], ledger: Ledger
) -> list[Written]:
    return _write_all((d for d in documents if ledger.is_new(_digest(d))), 0, folder, group_words)


def _write_on_cluster(
    files: list[File],
    reader: Reader,
    run: Mapper,
    progress: Progress,
    folder: Path,
    group_words: list[str],
    ledger: Ledger,
) -> list[Written]:
    """Workers read each file twice: for its digests, and then for all but its duplicates."""
    batches = batches_of(files, lambda file: file.size, TASK_BYTES)
    shares = [(own, replace(reader, skipped=Skipped())) for own in batches]
    answers = run(_digests, shares, say("Looking for duplicates"), part_of(progress, 0, 0.25))
    tasks, first = [], 0
    for share, (digests, skipped) in zip(shares, answers, strict=True):
        is_new = bytes(map(ledger.is_new, digests))
        tasks.append((*share, is_new, first, folder, group_words))
        first += sum(is_new)
        reader.skipped.add(skipped)
    written = run(_write_chosen, tasks, say("Indexing"), part_of(progress, 0.25, 1))
    return [part for parts in written for part in parts]


def _digests(files: list[File], reader: Reader) -> tuple[list[bytes], Skipped]:
    return list(map(_digest, reader.documents(files))), reader.skipped


def _write_chosen(files: list[File], reader: Reader, is_new: bytes, *where: Any) -> list[Written]:
    return _write_all(compress(reader.documents(files), is_new), *where)


def _result(name: str, language: str, texts: str, counts: Counts, skipped: Skipped) -> Result:
    places = [{"file": file, "line": line} for file, line, _ in skipped.places]
    finding = say(
        "Indexed {name}: {documents}, {sentences} and {words}. Exact duplicates dropped: "
        "{duplicates:,}. Sentences withheld: {withheld:,}.",
        name=name,
        documents=counted(counts.documents, "document"),
        sentences=counted(counts.sentences, "sentence"),
        words=counted(counts.words, "word"),
        duplicates=counts.duplicates,
        withheld=counts.withheld,
    )
    return Result(
        [{"name": name, "language": language, **vars(counts)}],
        {**vars(counts), "broken_lines": places},
        {"corpus": name, "corpus_fingerprint": texts},
        finding,
        tuple(skipped.notes()),
        holds=_HOLDS | {"file": Holds.QUOTED},
    )
