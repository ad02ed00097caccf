"""An indexed corpus on disk: format 1, which docs/formats.md describes."""

import json
import os
import sys
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from itertools import chain, groupby, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import regex
from xxhash import xxh3_64_hexdigest

from ..base import InputError, Progress, data_dir, fold, listed, say, silent
from ..files import (
    FOLDER_NAME,
    DamagedError,
    Item,
    delete_folder,
    fingerprint,
    may_see,
    removing,
    require_folder_name,
)
from ..guard import is_withheld
from .mentions import check_for, forms_of, plain

if TYPE_CHECKING:
    import pyarrow as pa
    from pyarrow.parquet import FileMetaData

FORMAT_VERSION = 1
MANIFEST, _CHECKSUM = "corpus.json", "checksum"
TABLES = ("documents", "sentences", "words")
# In `words`, it marks a group's word used of people. Only these rows list withheld sentences,
# and the row of the mark alone lists them all.
MENTION = "@"
_BYTES_AFTER_FOOTER = 8
NONE = np.zeros(0, np.int32)


class Mention(NamedTuple):
    document: int
    # None if it was withheld.
    text: str | None


class Location(NamedTuple):
    """Where a document came from."""

    file: str
    line: int
    columns: dict[str, str]


def as_numbers(array: "pa.Array") -> np.ndarray:
    """`to_numpy` would import pandas, which takes longer than a search."""
    return np.from_dlpack(array)


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, ValueError, LookupError) as error:
        raise _damaged(folder, error) from error


def _damaged(folder: Path, cause: object) -> DamagedError:
    return DamagedError(
        "The corpus in {folder} is damaged ({error}). Remove it, and index it again.",
        folder=folder,
        error=str(cause).strip(),
    )


@dataclass(frozen=True)
class _Footer:
    metadata: "FileMetaData"
    checksum: str

    @cached_property
    def ranges(self) -> list[tuple[str, str]]:
        """Of the first column, in each row group. Parquet notes none beside a very long word."""
        groups = map(self.metadata.row_group, range(self.metadata.num_row_groups))
        noted = (group.column(0).statistics for group in groups)
        return [(s.min, s.max) if s and s.has_min_max else ("", chr(sys.maxunicode)) for s in noted]


def footer_of(path: Path) -> _Footer:
    return _footer_as_of(path, (found := path.stat()).st_mtime_ns, found.st_size)


@lru_cache(maxsize=512)
def _footer_as_of(path: Path, *version: int) -> _Footer:
    from pyarrow.parquet import read_metadata

    metadata = read_metadata(path)
    with path.open("rb") as file:
        file.seek(-metadata.serialized_size - _BYTES_AFTER_FOOTER, os.SEEK_END)
        return _Footer(metadata, xxh3_64_hexdigest(file.read()))


@dataclass(frozen=True)
class Part:
    """A run of documents, in one file of each table. Its sentences are numbered from 0."""

    folder: Path
    first_document: int
    sentences: int
    # Of each table's footer, as Parquet's own checksums cover only pages. A corpus may have none.
    checksums: tuple[str, ...] = ()

    def path(self, table: str) -> Path:
        return self.folder / table / f"{self.first_document:012}.parquet"

    def _footer(self, table: str) -> _Footer:
        with _reading(self.folder):
            footer = footer_of(self.path(table))
        if self.checksums and footer.checksum not in self.checksums:
            raise _damaged(self.folder, say("a checksum does not match"))
        return footer

    def read(
        self, table: str, columns: list[str] | None = None, groups: Sequence[int] | None = None
    ) -> "pa.Table":
        """All of a table's row groups, unless some are given."""
        from pyarrow.parquet import ParquetFile

        metadata = self._footer(table).metadata
        groups = range(metadata.num_row_groups) if groups is None else groups
        options = {"metadata": metadata, "pre_buffer": False, "page_checksum_verification": True}
        with _reading(self.folder), ParquetFile(self.path(table), **options) as file:
            rows = file.read_row_groups(groups, columns, use_threads=False)
        # No checksum covers a page's header, which says how many values it has.
        is_lists = table == "words"
        found = sum(len(c.values) for c in rows["sentences"].chunks) if is_lists else len(rows)
        if found != sum(metadata.row_group(at).column(int(is_lists)).num_values for at in groups):
            raise _damaged(self.folder, say("a checksum does not match"))
        return rows

    def rows_at(self, table: str, places: np.ndarray) -> list[tuple]:
        """Only the row groups that hold them are read. All but the last are of one size."""
        size = self._footer(table).metadata.row_group(0).num_rows
        groups, within = np.divmod(places, size)
        wanted, order = np.unique(groups, return_inverse=True)
        rows = self.read(table, groups=wanted.tolist()).columns
        return [tuple(column[at].as_py() for column in rows) for at in order * size + within]

    def lists_of(self, words: Collection[str]) -> dict[str, np.ndarray]:
        """The sentences that hold each word."""
        ranges = enumerate(self._footer("words").ranges)
        wanted = [at for at, (low, high) in ranges if any(low <= word <= high for word in words)]
        found, lists = self.read("words", groups=wanted).columns
        places = enumerate(found.to_pylist())
        return {word: as_numbers(lists[at].values) for at, word in places if word in words}

    def sentences_at(self, places: np.ndarray) -> list[Mention]:
        return list(starmap(Mention, self.rows_at("sentences", places))) if len(places) else []


@dataclass(frozen=True)
class Written:
    part: Part
    # Of its files' bytes.
    digest: str
    documents: int
    words: int
    withheld: int
    columns: tuple[str, ...]
    # Of its words, those in Devanagari.
    nepali_words: int


class Term(NamedTuple):
    # For each word of a phrase, the index's words that may stand there.
    slots: list[list[str]]
    # What the folded sentence must then match, if the index alone cannot tell.
    check: regex.Pattern[str] | None = None


_READERS = min(os.cpu_count() or 1, 8)
WITHHELD = [Term([[MENTION]])]


def as_words(words: Iterable[str]) -> list[Term]:
    return [Term(forms_of(word), check_for(word)) for word in filter(None, map(plain, words))]


def as_people(words: Iterable[str], marked: Collection[str]) -> list[Term]:
    """`marked` are the group words that the index knows."""
    return [
        Term([[MENTION + word]])
        if word in marked
        else Term(forms_of(word, of_people=True), check_for(word, of_people=True))
        for word in filter(None, map(plain, words))
    ]


def holding(parts: Sequence[Part], *searches: list[Term]) -> list[list[np.ndarray]]:
    """For each search and each part, the sentences that hold any of its terms, in order."""
    words = {form for terms in searches for term in terms for slot in term.slots for form in slot}
    with ThreadPoolExecutor(_READERS) as readers:
        lists = list(readers.map(lambda part: (part, part.lists_of(words)), parts))
    return [
        [_union([_matches(term, part, own) for term in terms]) for part, own in lists]
        for terms in searches
    ]


def _matches(term: Term, part: Part, lists: dict[str, np.ndarray]) -> np.ndarray:
    places = in_every_slot(term.slots, lists)
    if term.check is None:
        return places
    found = (term.check.search(fold(text or "")) for _, text in part.sentences_at(places))
    return places[np.fromiter(map(bool, found), bool)]


def in_every_slot(slots: list[list[str]], lists: dict[str, np.ndarray]) -> np.ndarray:
    return reduce(common, (_union([lists.get(form, NONE) for form in forms]) for forms in slots))


def common(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first[np.isin(first, second, kind="table")]


def _union(lists: list[np.ndarray]) -> np.ndarray:
    filled = [each for each in lists if len(each)]
    if len(filled) < 2:
        return filled[0] if filled else NONE
    every = np.sort(np.concatenate(filled))
    return every[np.diff(every, prepend=-1) > 0]


@dataclass(frozen=True)
class Counts:
    documents: int
    sentences: int
    words: int
    duplicates: int
    withheld: int
    broken: int
    empty: int


@dataclass(frozen=True)
class Manifest(Counts):
    format_version: int
    language: str
    # Of its documents' texts, in order.
    fingerprint: str
    columns: list[str]
    # Folded. For other words, the index cannot say which withheld sentences held them.
    group_words: list[str]
    # Each one's first document, and its number of sentences; and by the first, its checksums.
    parts: list[list[int]]
    footers: dict[str, list[str]] = field(default_factory=dict)
    # Of the parts' bytes.
    digest: str = ""
    fetched: bool = False

    def write(self, folder: Path) -> None:
        checked = vars(self) | {_CHECKSUM: fingerprint(vars(self))}
        (folder / MANIFEST).write_text(json.dumps(checked), encoding="utf-8")


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
    fingerprint: str
    # Of all that is stored. Whatever is cached about a corpus is keyed by this.
    content: str
    is_fetched: bool
    documents: int
    sentences: int
    words: int
    withheld: int
    columns: tuple[str, ...]
    group_words: frozenset[str]
    parts: tuple[Part, ...]

    def stream(self, progress: Progress = silent) -> Iterator[tuple[int, list[str]]]:
        """Each document's number, and its sentences but for the withheld ones."""
        for at, part in enumerate(self.parts):
            progress(say("Reading {name}", name=self.name), at / len(self.parts))
            pairs = zip(*part.read("sentences").drop_null().to_pydict().values(), strict=True)
            for document, own in groupby(pairs, lambda pair: pair[0]):
                yield document, [text for _, text in own]

    def sentences_at(self, parts: np.ndarray, places: np.ndarray) -> list[Mention]:
        """In the order given. Each is at a place in the part of that number."""

        def read(part: int) -> list[Mention]:
            return self.parts[part].sentences_at(places[parts == part])

        with ThreadPoolExecutor(_READERS) as readers:
            found = list(chain.from_iterable(readers.map(read, np.unique(parts))))
        return [found[at] for at in np.argsort(np.argsort(parts, kind="stable"))]

    def sources_of(self, documents: Iterable[int]) -> dict[int, Location]:
        wanted, found = sorted(set(documents)), {}
        firsts = [part.first_document for part in self.parts]
        for after, own in groupby(wanted, lambda document: bisect(firsts, document)):
            places = np.array(list(own)) - firsts[after - 1]
            for document, file, line, columns in self.parts[after - 1].rows_at("documents", places):
                found[document] = Location(file, line, dict(columns))
        return found

    def mentions(self, words: Iterable[str]) -> list[Mention]:
        """The sentences that use any of a group's words of people."""
        [places] = holding(self.parts, as_people(words, self.group_words))
        return [
            checked(mention)
            for part, own in zip(self.parts, places, strict=True)
            for mention in part.sentences_at(own)
        ]


def checked(mention: Mention) -> Mention:
    """The guard looks again: its lists may have grown since the corpus was indexed."""
    is_kept = mention.text is not None and not is_withheld("", mention.text)
    return mention if is_kept else Mention(mention.document, None)


def folder_of(name: str) -> Path:
    require_folder_name(name)
    return data_dir() / "corpora" / name


def corpus_item(name: str) -> Item:
    return Item.described_in(folder_of(name) / MANIFEST, say("corpus"), name)


def corpus_names() -> list[str]:
    folders = (data_dir() / "corpora").glob("*")
    names = sorted(
        each.name for each in folders if FOLDER_NAME.fullmatch(each.name) and each.is_dir()
    )
    return [name for name in names if may_see(corpus_item(name))]


def open_corpus(name: str) -> Corpus:
    if name not in (names := corpus_names()):
        raise InputError(
            "There is no corpus called “{name}” on this computer{others}. Index one with "
            "`{command} index`, or get a built-in one with `{command} fetch`.",
            name=name,
            others=say(", which has {names}", names=listed(names)) if names else "",
        )
    folder = folder_of(name)
    try:
        stored: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        checksum = stored.pop(_CHECKSUM, None)
        if checksum not in (None, fingerprint(stored)):
            raise _damaged(folder, say("a checksum does not match"))
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError("The corpus {name} needs a newer teenlens. Upgrade it.", name=name)
        found = Manifest(**stored)
        return Corpus(
            name,
            found.language,
            found.fingerprint,
            checksum or fingerprint(stored, (folder / MANIFEST).stat().st_mtime_ns),
            found.fetched,
            found.documents,
            found.sentences,
            found.words,
            found.withheld,
            tuple(found.columns),
            frozenset(found.group_words),
            tuple(
                Part(folder, at, n, tuple(found.footers.get(str(at), ()))) for at, n in found.parts
            ),
        )
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(folder, error) from error


def delete_corpus(name: str) -> bool:
    """Says whether there was one."""
    if name not in corpus_names():
        return False
    with removing(folder := folder_of(name), name):
        delete_folder(folder)
    return True
