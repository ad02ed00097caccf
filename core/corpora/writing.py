"""Documents in, one part of a corpus out. Nothing reaches the disk before the guard has seen it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import write_table
from scipy import sparse
from xxhash import xxh3_64_hexdigest

from ..files import Document, batches_of
from ..guard import PLACEHOLDER, is_fit_heading, withheld_among, without_withheld
from .mentions import check_for, forms_of
from .sentences import Tokens, in_pieces, tokens_of
from .store import MENTION, TABLES, Part, Written, footer_of, in_every_slot

# Memory grows with this, and the time that a search takes with the number of parts.
PART_BYTES = 32 << 20
_BYTES_A_DOCUMENT = 200
# A search reads whole row groups.
_IN_A_ROW_GROUP = {"documents": 64, "sentences": 256, "words": 512}


def _bytes_of(document: Document) -> int:
    """Roughly. Devanagari takes three bytes a letter."""
    a_letter = 1 if len(document.text[:100].encode()) < 150 else 3
    cells = sum(map(len, document.columns.values()))
    return len(document.text) * a_letter + cells + _BYTES_A_DOCUMENT


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return batches_of(documents, _bytes_of, PART_BYTES)


def write_part(
    documents: list[Document], first: int, folder: Path, group_words: Sequence[str]
) -> Written:
    tokens = tokens_of([each.text.encode() for each in documents])
    bounds = tokens.sentence_bounds()
    texts, folded = tokens.written(bounds), tokens.folded(bounds)
    withheld = withheld_among(texts, folded)
    # Cut only now, so that the guard sees a long sentence whole.
    if len(pieces := in_pieces(bounds)) > len(bounds):
        withheld = withheld[np.searchsorted(bounds, pieces[:-1], "right") - 1]
        bounds, texts, folded = pieces, tokens.written(pieces), tokens.folded(pieces)
    owners = np.searchsorted(tokens.text_bounds, bounds[:-1], "right") - 1
    part = Part(folder, first, len(texts))

    sentences = pa.table(
        {
            "document": owners + first,
            "text": pc.if_else(withheld, pa.scalar(None, pa.string()), texts),
        }
    )
    _write(sentences, part.path("sentences"), write_statistics=False)

    words, counts = tokens.words(bounds)
    by_word = counts.tocsc()
    _write(
        _word_table(words, by_word, withheld, _mentions(group_words, words, by_word, folded)),
        part.path("words"),
        write_statistics=["word"],
        column_encoding={"sentences.list.element": "DELTA_BINARY_PACKED"},
    )

    has_withheld = np.bincount(owners[withheld], minlength=len(documents)) > 0
    table, columns = _document_table(documents, first, has_withheld.tolist())
    _write(table, part.path("documents"), write_statistics=False)
    totals = by_word.sum(axis=0)
    is_nepali = pc.match_substring_regex(words, r"^\p{Devanagari}").to_numpy(zero_copy_only=False)
    paths = list(map(part.path, TABLES))
    return Written(
        replace(part, checksums=tuple(footer_of(path).checksum for path in paths)),
        xxh3_64_hexdigest(b"".join(map(Path.read_bytes, paths))),
        len(documents),
        int(totals.sum()),
        int(withheld.sum()),
        columns,
        int(totals[is_nepali].sum()),
    )


def _write(table: pa.Table, path: Path, **options: Any) -> None:
    """By way of another name, as a cluster may run a task twice."""
    draft = path.with_name(f".{uuid4().hex}")
    with draft.open("wb") as file:
        write_table(
            table,
            file,
            _IN_A_ROW_GROUP[path.parent.name],
            compression="zstd",
            use_dictionary=False,
            write_page_checksum=True,
            **options,
        )
    draft.replace(path)


def _mentions(
    group_words: Sequence[str], words: pa.Array, by_word: sparse.csc_array, folded: pa.Array
) -> dict[str, np.ndarray]:
    wanted = {word: forms_of(word, of_people=True) for word in group_words}
    every = list({form for slots in wanted.values() for forms in slots for form in forms})
    lists = {
        form: by_word.indices[by_word.indptr[at] : by_word.indptr[at + 1]]
        for form, at in zip(
            every, pc.index_in(pa.array(every, pa.string()), words).to_pylist(), strict=True
        )
        if at is not None
    }
    found = {}
    for word, slots in wanted.items():
        places = in_every_slot(slots, lists)
        if len(places) and (check := check_for(word, of_people=True)):
            texts = folded.take(places).to_pylist()
            places = places[np.fromiter((bool(check.search(text)) for text in texts), bool)]
        found[MENTION + word] = places
    return found


def _word_table(
    words: pa.Array, by_word: sparse.csc_array, withheld: np.ndarray, marks: dict[str, np.ndarray]
) -> pa.Table:
    """A word that only withheld sentences held is left out with them."""
    gone = np.flatnonzero(withheld[by_word.indices])
    starts = (by_word.indptr - np.searchsorted(gone, by_word.indptr)).astype(np.int32)
    places = np.delete(by_word.indices, gone).astype(np.int32, copy=False)
    plain = pa.table({"word": words, "sentences": pa.ListArray.from_arrays(starts, places)})
    marks = marks | {MENTION: np.flatnonzero(withheld)}
    marked = pa.table([list(marks), list(marks.values())], schema=plain.schema)
    table = pa.concat_tables([plain, marked])
    return table.filter(pc.greater(pc.list_value_length(table["sentences"]), 0)).sort_by("word")


def _kept(cells: Iterable[str]) -> dict[str, str]:
    """What `guard.kept_cells` makes of each, through the screen."""
    different = list(set(cells))
    encoded = [cell.encode() for cell in different]
    texts, tokens = pa.array(encoded, pa.string()), Tokens.of(encoded)
    unfit = withheld_among(texts, tokens.folded(tokens.text_bounds))
    return dict(zip(different, pc.if_else(unfit, PLACEHOLDER, texts).to_pylist(), strict=True))


def _document_table(
    documents: list[Document], first: int, has_withheld: list[bool]
) -> tuple[pa.Table, tuple[str, ...]]:
    owners: dict[str, list[int]] = {}
    for at, document in enumerate(documents):
        for name in document.columns:
            owners.setdefault(name, []).append(at)
    rows: list[list[tuple[str, str]]] = [[] for _ in documents]
    names = list(filter(is_fit_heading, owners))
    kept = _kept(cell for each in documents for cell in (each.file, *each.columns.values()))
    for name in names:
        cells = [kept[documents[at].columns[name]] for at in owners[name]]
        cells = without_withheld(cells, [has_withheld[at] for at in owners[name]], ())
        for at, cell in zip(owners[name], cells, strict=True):
            rows[at].append((name, cell))
    table = {
        "document": np.arange(first, first + len(documents)),
        "file": [kept[each.file] for each in documents],
        "line": [each.line for each in documents],
        "columns": pa.array(rows, pa.map_(pa.string(), pa.string())),
    }
    return pa.table(table), tuple(names)
