"""A corpus read once, and kept on disk as numbers."""

import hashlib
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import numpy as np
import regex

from ...base import WORD, InputError, Progress, counted, joined, without_joiners
from ...files import Reader, batches_of, contents, fingerprint
from ...guard import is_fit_heading
from ..readers import Workspace
from .settings import Settings

LINE_END = -1
_RARE = -2
LEAST_WORDS = 10
_PIECE_CHARACTERS = 1 << 20
MAX_WORD_CHARACTERS = 100
# WORD keeps vowel signs and viramas in their word; a danda or a digit's comma ends one.
_TOKEN = regex.compile(rf"{WORD.pattern}(?:'{WORD.pattern})*|\n")


class TooSmallError(InputError):
    """What was skipped in reading the text may be the cause."""


@dataclass(frozen=True)
class Corpus:
    """`words` are those that reach the minimum count, most frequent first."""

    words: list[str]
    counts: np.ndarray
    tokens: int
    fingerprint: str
    notes: list[str]
    _file: Path
    _rows: np.ndarray
    # Where each of the texts that it was read from starts in the file, and where the last ends.
    _starts: np.ndarray

    def pieces(self, size: int) -> Iterator[tuple[np.ndarray, float]]:
        """The text as rows of `words` and LINE_END, less rare words, with the share now read."""
        total = self._file.stat().st_size
        with self._file.open("rb") as file:
            while data := file.read(4 * size):
                rows = self._rows[np.frombuffer(data, np.int32)]
                yield rows[rows >= LINE_END], file.tell() / total

    def part(self, texts: Iterable[int], path: Path) -> "Corpus":
        """Only the texts at those places, copied to `path`, and counted by the same words."""
        counts = np.zeros_like(self.counts)
        with self._file.open("rb") as whole, path.open("wb") as output:
            for place in texts:
                whole.seek(self._starts[place])
                output.write(data := whole.read(self._starts[place + 1] - self._starts[place]))
                rows = self._rows[np.frombuffer(data, np.int32)]
                np.add.at(counts, rows[rows > LINE_END], 1)
        return replace(self, counts=counts, _file=path)

    def commonest(self, most: int, also: Collection[str]) -> "Corpus":
        """With a smaller vocabulary."""
        kept = [row for row, word in enumerate(self.words) if row < most or word in also]
        # The two last entries are where LINE_END and the mark of a rare word point.
        new_rows = np.full(len(self.words) + 2, _RARE, np.int32)
        new_rows[kept], new_rows[LINE_END] = np.arange(len(kept)), LINE_END
        words = [self.words[row] for row in kept]
        return replace(self, words=words, counts=self.counts[kept], _rows=new_rows[self._rows])


@dataclass(frozen=True)
class Indexed:
    """An indexed corpus, as training sees it."""

    name: str
    fingerprint: str
    # Each document's sentences, in a fixed order. No pair of words spans two sentences.
    documents: Callable[[Progress], Iterable[Iterable[str]]]

    def __str__(self) -> str:
        return self.name

    def read(self, settings: Settings, scratch: Path, progress: Progress) -> Corpus:
        texts = ("\n".join(sentences) + "\n" for sentences in self.documents(progress))
        return numbered_corpus(texts, self.name, settings, scratch)


def tokens_of(text: str, *, keep_case: bool = False) -> list[str]:
    """Words, and "\\n" for each line's end."""
    text = unicodedata.normalize("NFC", without_joiners(text).replace("\xad", ""))
    text = text.replace("’", "'").replace("\r\n", "\n").replace("\r", "\n")
    return _TOKEN.findall(text if keep_case else text.lower())


def read_corpus(
    path: Path, settings: Settings, workspace: Workspace, column: str | None = None
) -> Corpus:
    reader = Reader(column, is_fit_name=is_fit_heading)
    files = reader.chosen(contents(path, workspace.scratch, workspace.cleanup).files)
    texts = _in_pieces(each.text for each in reader.documents(files, workspace.progress))
    try:
        corpus = numbered_corpus(texts, path.name, settings, workspace.scratch)
    except TooSmallError as error:
        raise InputError(joined([*reader.skipped.notes(), error.args[0]])) from None
    return replace(corpus, notes=reader.skipped.notes())


def _in_pieces(texts: Iterable[str]) -> Iterator[str]:
    """Of about one size: each piece has its overhead, and one line can be a whole corpus."""
    for batch in batches_of(texts, len, _PIECE_CHARACTERS):
        yield from regex.findall(rf"(?s).{{1,{_PIECE_CHARACTERS}}}\S*", "\n".join([*batch, ""]))


def numbered_corpus(texts: Iterable[str], name: str, settings: Settings, scratch: Path) -> Corpus:
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__, {"\n": 0})
    counts, digest = np.zeros(1, np.int64), hashlib.sha256()
    numbered, starts = scratch / "corpus.i32", array("q", [0])
    with numbered.open("wb") as output:
        for text in texts:
            tokens = tokens_of(text, keep_case=settings.keep_case)
            found = np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
            if len(numbers) > len(counts):
                counts = np.pad(counts, (0, 2 * len(numbers) - len(counts)))
            np.add.at(counts, found, 1)
            output.write(found.data)
            digest.update(found.data)
            starts.append(starts[-1] + found.nbytes)

    spellings = list(numbers)
    counts[0] = 0
    frequent = np.argsort(-counts, kind="stable")[: (counts >= settings.min_count).sum()]
    kept = [number for number in frequent if len(spellings[number]) <= MAX_WORD_CHARACTERS]
    total = int(counts.sum())
    if len(kept) < LEAST_WORDS:
        raise TooSmallError(
            "{name} is too small to train on. Of its {words}, {kept} different ones reach the "
            "minimum count of {min_count}, and {needed} must. Give more text, or lower "
            "that count (--min-count).",
            name=name,
            words=counted(total, "word"),
            kept=len(kept),
            min_count=settings.min_count,
            needed=LEAST_WORDS,
        )
    rows = np.full(len(spellings), _RARE, np.int32)
    rows[0], rows[kept] = LINE_END, np.arange(len(kept))
    words = [spellings[number] for number in kept]
    key = fingerprint(digest.digest(), words)
    return Corpus(words, counts[kept], total, key, [], numbered, rows, np.array(starts))
