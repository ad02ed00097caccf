"""The one reader of texts: whatever a user's file is, it comes out as documents."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from typing import NamedTuple, TypeVar
from xml.etree.ElementTree import ParseError
from zipfile import ZipFile

from ..base import InputError, Progress, counted, listed, part_of, quoted, say, silent
from . import prose
from .decoding import lines_of, require_readable
from .records import ASSISTANT, ROLE, ROLES, SYSTEM, USER, Record
from .tables import (
    BINARY_STARTS,
    TABLE_SUFFIXES,
    OpenTable,
    holds_table,
    open_tables,
    sheets_left_out,
    with_start,
)
from .tables.headers import plain_heading
from .tables.sheets import MAX_BYTES, MAX_ROWS, Limits
from .unpacking import DAMAGE, HEAD_BYTES, File, TableFile, loaded_files, require_unpacked

# In order of preference.
TEXT_HEADINGS = (
    "text", "generated text", "continuation", "completion", "response", "answer", "content", "body",
    "article", "document", "sentence", "selftext", "texts", "पाठ",
)  # fmt: skip
DOCUMENT_UNITS = ("line", "file")
PROMPT = "prompt"
PLACES_KEPT, _PLACES_SAID, _LINES_LOOKED_AT = 100, 5, 100
# What Reddit, spreadsheets, databases and LangFair put where there is no text.
_NO_TEXT = re.compile(  # data
    r"(?i)\[(?:deleted|removed)[\w ]{0,20}\]|null|nan|#?n/a|unable to get response\.?|"
)
_ABOUT_THE_DATA = re.compile(r"(?i)(^|/)(readme|licen[cs]e)(\.(md|txt|rst))?$")
# Devanagari in UTF-8, read in another encoding.
_GARBLED = "à¤"
T = TypeVar("T")


class Document(NamedTuple):
    file: str
    # Where it starts, from 1. In a file with no lines, it is the row or the paragraph.
    line: int
    # As a reader would see it, and as the file has it.
    text: str
    written: str
    columns: dict[str, str]
    # In a chat log, the user's turn to which this is the assistant's reply.
    prompt: str = ""
    is_reply: bool = False
    sheet: str = ""
    # From 0, below the header, with blank rows counted.
    row: int = 0

    @classmethod
    def of(cls, file: str, line: int, written: str, columns: dict[str, str]) -> "Document":
        return cls(file, line, prose.plain_text(written), written, columns, row=line - 1)


class Broken(NamedTuple):
    file: str
    line: int
    problem: str


@dataclass
class Skipped:
    """What held no document, and what else the user should know of the reading."""

    empty: int = 0
    broken: int = 0
    # The first of each.
    empty_lines: list[int] = field(default_factory=list)
    places: list[Broken] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unreadable_characters: int = 0

    def add(self, other: "Skipped") -> None:
        self.empty += other.empty
        self.broken += other.broken
        self.unreadable_characters += other.unreadable_characters
        self.empty_lines += other.empty_lines[: PLACES_KEPT - len(self.empty_lines)]
        self.places += other.places[: PLACES_KEPT - len(self.places)]
        self.remarks = list(dict.fromkeys([*self.remarks, *other.remarks]))[:PLACES_KEPT]

    def notes(self) -> list[str]:
        places = [say("{file}, line {line:,}: {problem}", **at._asdict()) for at in self.places]
        notes = [
            self.broken
            and say(
                "Skipped {lines} ({places}).",
                lines=counted(self.broken, "broken line"),
                places=listed(places[:_PLACES_SAID]),
            ),
            self.empty
            and say(
                "Left out, having no text or only a notice that there is none: {rows}. See line "
                "{lines}.",
                rows=counted(self.empty, "row"),
                lines=listed(list(map(str, self.empty_lines[:_PLACES_SAID]))),
            ),
            self.unreadable_characters
            and say(
                "Characters that are garbled or could not be read: {count:,}. Save all of the text "
                "in UTF-8.",
                count=self.unreadable_characters,
            ),
        ]
        return [*self.remarks, *(note for note in notes if note)]


class NoColumnError(InputError):
    """A table does not say which of its columns holds the texts."""


@dataclass
class Reader:
    """It streams, so a file may be of any size. What it passes over gathers in `skipped`."""

    column: str | None = None
    # What a document is in a file of running text: one of DOCUMENT_UNITS, or None to tell.
    document: str | None = None
    headings: Sequence[str] = TEXT_HEADINGS
    # A table with no header would have its texts quoted in an error.
    is_fit_name: Callable[[str], bool] = bool
    limits: Limits | None = None
    skipped: Skipped = field(default_factory=Skipped)
    # Of the tables so far: each column, each sheet, and whether short files are articles.
    columns: dict[str, None] = field(default_factory=dict)
    sheets: list[tuple[str, str]] = field(default_factory=list)
    has_articles: bool = False

    def __post_init__(self) -> None:
        if self.document not in (None, *DOCUMENT_UNITS):
            raise InputError(
                "A document is a `line` or a `file`, not “{unit}”.", unit=self.document
            )
        if self.column is not None:
            self.headings = [plain_heading(self.column)]

    def chosen(self, files: list[File]) -> list[File]:
        """Those of a folder or an archive that hold its texts."""
        files = [file for file in files if not _ABOUT_THE_DATA.search(file.name)] or files
        self.has_articles = sum(file.suffix not in TABLE_SUFFIXES for file in files) > 1
        return files

    def documents(self, files: Sequence[File], progress: Progress = silent) -> Iterator[Document]:
        done, total = 0, sum(file.size for file in files) or 1
        for file in files:
            report = part_of(progress, done / total, (done := done + file.size) / total)
            yield from filter(self._has_text, self._in_file(file, report))

    def _skip(self, file: str, line: int, problem: str) -> None:
        self.skipped.add(Skipped(broken=1, places=[Broken(file, line, problem)]))

    def _has_text(self, document: Document) -> bool:
        file, line, text = document[:3]
        if len(text) < 40 and _NO_TEXT.fullmatch(text.strip()):
            self.skipped.add(Skipped(empty=1, empty_lines=[line]))
        elif "]" in text and prose.is_in_legacy_font(text):
            problem = say("it is Nepali in a legacy font such as Preeti, so convert it to Unicode")
            self._skip(file, line, problem)
        elif not text.isascii() and _GARBLED in text[:200]:
            self._skip(file, line, say("its Nepali is garbled, so save all of the file in UTF-8"))
        else:
            if "\ufffd" in text or "€" in text:
                self.skipped.unreadable_characters += text.count("\ufffd") + text.count("â€")
            return True
        return False

    def _in_file(self, file: File, progress: Progress) -> Iterator[Document]:
        require_readable(file, head := file.head())
        if prose.WORD_PART in file.members(head):
            return self._in_prose(file, _word_paragraphs(file), is_short=True)
        if file.suffix not in TABLE_SUFFIXES and not head.startswith(BINARY_STARTS):
            start, lines = with_start(lines_of(file, head, progress))
            if self.column in (None, "text") and not holds_table(start, self.headings):
                return self._in_text(file, start, lines, is_short=len(head) < HEAD_BYTES)
        # A heading that the user names is surer than a word such as "answer".
        weights = {PROMPT: 1} | dict.fromkeys(self.headings, 1 if self.column is None else 2)
        tables = open_tables(file, head, lambda h: weights.get(h, 0), self.limits, progress)
        return self._in_tables(file.name, tables)

    def _in_text(
        self, file: File, start: str, lines: Iterator[str], *, is_short: bool
    ) -> Iterator[Document]:
        if prose.HTML_START.match(start):
            return iter([Document.of(file.name, 1, "".join(lines), {})])
        if prose.SUBTITLE_TIME.search(start):
            return iter([Document.of(file.name, 1, prose.subtitles("".join(lines)), {})])
        early = list(islice(lines, _LINES_LOOKED_AT))
        width = None if self.document == "line" else prose.wrapped_at(early)
        if width:
            self._remark(say("Lines that were cut in mid-sentence were joined into paragraphs."))
        return self._in_prose(file, prose.paragraphs(chain(early, lines), width), is_short=is_short)

    def _remark(self, *remarks: str) -> None:
        if not set(remarks) <= set(self.skipped.remarks):
            self.skipped.add(Skipped(remarks=list(remarks)))

    def _in_prose(
        self, file: File, paragraphs: Iterable[tuple[int, str]], *, is_short: bool
    ) -> Iterator[Document]:
        if self.document == "file" or (self.document is None and self.has_articles and is_short):
            self._remark(say("Each short file of running text was taken as one document."))
            paragraphs = [(1, "\n".join(text for _, text in paragraphs))]
        return (Document.of(file.name, line, text, {}) for line, text in paragraphs)

    def _in_tables(self, file: str, tables: list[OpenTable]) -> Iterator[Document]:
        self.sheets += [(file, table.sheet) for table in tables]
        found = [(table, name) for table in tables if (name := self._text_column(file, table))]
        # A lone column beside a wider sheet is more likely its notes than its texts.
        if not found and self.column is None and all(len(t.filled) == 1 for t in tables):
            found = [(table, self._lone_column(file, table)) for table in tables]
        if not found and any(table.filled or self.column for table in tables if table.headings):
            raise self._no_column(file, tables)
        for table, name in found or [(table, "") for table in tables]:
            self.columns |= dict.fromkeys(table.headings)
            yield from self._in_table(file, table, name)
            self._remark(*table.notes())

    def _text_column(self, file: str, table: OpenTable) -> str | None:
        for wordings in (table.headings, table.questions):
            plain = {name: plain_heading(wording) for name, wording in wordings.items()}
            for heading in self.headings:
                match [name for name in plain if plain[name] == heading]:
                    case [name]:
                        return name
                    case [_, _, *_]:
                        raise InputError(
                            "{name} has two columns called “{heading}”. Rename one.",
                            name=file,
                            heading=heading,
                        )
        return None

    def _lone_column(self, file: str, table: OpenTable) -> str:
        """Its first row is a text too, unless it reads like a heading."""
        [name] = table.filled
        first = table.headings[name]
        if table.header_line and (len(first.split()) > 3 or re.search(r"[.!?।]\W*$", first)):
            table.early.insert(0, Record(table.header_line, table.header_line, {name: first}))
            table.header_line -= 1
            table.headings.clear()
        elif table.header_line:
            self._remark(
                say("The first row of {name} was taken as its header.", name=table.sheet or file)
            )
        return name

    def _no_column(self, file: str, tables: list[OpenTable]) -> NoColumnError:
        names = dict.fromkeys(h for t in tables for h in t.headings.values() if 0 < len(h) < 80)
        lacks = (
            say("does not say which column holds the texts")
            if self.column is None
            else say("has no column “{column}”", column=self.column)
        )
        return NoColumnError(
            "{name} {lacks}. Name one (--column): {names}.",
            name=file,
            lacks=lacks,
            names=quoted(filter(self.is_fit_name, names), most=40),
        )

    def _in_table(self, file: str, table: OpenTable, name: str) -> Iterator[Document]:
        by_heading = {plain_heading(each): each for each in table.headings if each != name}
        prompt, role = by_heading.get(PROMPT, PROMPT), by_heading.get(ROLE, ROLE)
        roles = {ROLES.get(r.fields.get(role, "").lower()) for r in table.early if not r.problem}
        is_chat = ASSISTANT in roles and None not in roles
        asked: dict[str, str] = {}
        for number, line, fields, problem in table.records():
            if problem:
                self._skip(file, line, problem)
                continue
            if is_chat:
                speaker = ROLES.get(fields.pop(role, "").lower(), SYSTEM)
                if speaker != ASSISTANT:
                    asked = fields | {prompt: fields.get(name, "")} if speaker == USER else asked
                    asked = {} if speaker == SYSTEM and not fields.get(name) else asked
                    continue
                fields = asked | {name: ""} | {key: cell for key, cell in fields.items() if cell}
                asked = {} if fields[name] else asked
            written = fields.pop(name, "")
            yield Document(
                file,
                line,
                prose.plain_text(written),
                written,
                fields,
                fields.pop(prompt, ""),
                is_chat,
                table.sheet,
                number - table.header_line - 1,
            )


def _word_paragraphs(file: File) -> Iterator[tuple[int, str]]:
    try:
        with file.open() as raw, ZipFile(raw) as archive:
            require_unpacked(file.name, archive.getinfo(prose.WORD_PART).file_size, MAX_BYTES)
            yield from prose.paragraphs(prose.word_paragraphs(archive.open(prose.WORD_PART)), None)
    except (ParseError, *DAMAGE) as error:
        raise InputError(
            "{name} is cut short or damaged: {error}.", name=file.name, error=error
        ) from None


@dataclass(frozen=True)
class Texts:
    name: str
    documents: list[Document]
    # The tables' columns, in their own order.
    columns: list[str]
    notes: list[str]


def read_texts(
    source: TableFile,
    column: str | None = None,
    *,
    headings: Sequence[str] = TEXT_HEADINGS,
    document: str | None = None,
    is_fit_name: Callable[[str], bool] = bool,
) -> Texts:
    """All the texts of a file that is small enough to hold. Here a broken row is an error."""
    name, files = loaded_files(source, MAX_BYTES)
    limits = Limits(name, MAX_ROWS)
    reader = Reader(column, document, headings, is_fit_name, limits)
    tables = [file for file in files if file.suffix in TABLE_SUFFIXES]
    # An export may hold the same table twice, as CSV and as a workbook.
    sheets: dict[tuple[str, ...], list[Document]] = {}
    refusals = []
    for file in tables or reader.chosen(files):
        try:
            found = list(islice(reader.documents([file]), MAX_ROWS + 1))
        except NoColumnError as error:
            refusals.append(error)
            continue
        for _, run in groupby(found, lambda each: each.sheet):
            own = list(run)
            sheets.setdefault(tuple(each.written.strip() for each in own), own)
        limits.require_rows(len(found))
    if reader.skipped.places:
        raise limits.broken(*reader.skipped.places[0][1:])
    if not sheets:
        raise refusals[0] if refusals else InputError("{name} has no texts.", name=name)

    def label(file: str, sheet: str) -> str:
        return "/".join(filter(None, [file if len(files) > 1 else "", sheet]))

    documents = [d._replace(sheet=label(d.file, d.sheet)) for own in sheets.values() for d in own]
    limits.require_cells(len(documents) * len({name for d in documents for name in d.columns}))
    read = list(dict.fromkeys(each.sheet for each in documents))
    notes = sheets_left_out([label(*sheet) for sheet in reader.sheets], read)
    return Texts(name, documents, list(reader.columns), [*notes, *reader.skipped.notes()])


def batches_of(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Each ends with the item that brings it to that size."""
    batch, filled = [], 0
    for item in items:
        batch.append(item)
        if (filled := filled + size_of(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
