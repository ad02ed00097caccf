"""Excel's and LibreOffice's workbooks, read row by row: no reader here lays out a whole grid."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from ...base import InputError
from ..records import cell_text
from ..unpacking import File, require_unpacked
from .sheets import MAX_BYTES, Limits, Line

_XLS_START = b"\xd0\xcf\x11\xe0"
WORKBOOK_STARTS = (_XLS_START, b"PK\x03\x04")
_XLSB, _ODS = "xl/workbook.bin", "content.xml"
_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "table", "text")
)
_MAX_COLUMNS = 16_384


# Each one's name, and its lines.
Sheets = Iterator[tuple[str, Iterable[Line]]]


def workbook_sheets(file: File, limits: Limits) -> dict[str, list[Line]]:
    try:
        return {
            name: list(limits.checked(line for line in lines if line.fields))
            for name, lines in _sheets(file.read(10 * MAX_BYTES), limits.name)
        }
    except InputError:
        raise
    except Exception as error:  # these libraries raise a dozen kinds on a damaged file
        raise InputError(
            "{name} cannot be read as a workbook ({error}). Save it again.",
            name=file.name,
            error=error,
        ) from None


def _sheets(data: bytes, name: str) -> Sheets:
    if data.startswith(_XLS_START):
        return _xls(data)
    archive = ZipFile(io.BytesIO(data))
    require_unpacked(name, sum(member.file_size for member in archive.infolist()), 10 * MAX_BYTES)
    if _ODS in archive.namelist():
        return _ods(archive.open(_ODS))
    return _xlsb(data) if _XLSB in archive.namelist() else _xlsx(data)


def _line(number: int, cells: Iterable[tuple[int, object]], text: Any = cell_text) -> Line:
    texts = ((at, text(value)) for at, value in cells if value is not None)
    return Line(number, number, {at: cell for at, cell in texts if cell.strip()})


def _xlsx(data: bytes) -> Sheets:
    """calamine is quicker, but lays out the grid: one stray cell at XFD3000 takes it 1.7 GB."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def text(value: object) -> str:
        return unescape(cell_text(value))

    warnings.filterwarnings("ignore", module="openpyxl")  # of styles, which are not read
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # or each row would be as wide as the widest
            rows = enumerate(sheet.values, 1)
            yield sheet.title, (_line(number, enumerate(row), text) for number, row in rows)


def _xlsb(data: bytes) -> Sheets:
    from pyxlsb import open_workbook

    with open_workbook(io.BytesIO(data)) as book:
        for name in book.sheets:
            with book.get_sheet(name) as sheet:
                rows = sheet.rows(sparse=True)
                yield name, (_line(row[0].r + 1, ((c.c, c.v) for c in row)) for row in rows)


def _xls(data: bytes) -> Sheets:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return cell_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    for sheet in book.sheets():
        rows = enumerate(sheet.get_rows(), 1)
        yield sheet.name, (_line(number, enumerate(row), text) for number, row in rows)


def _ods(content: IO[bytes]) -> Sheets:
    """Empty space is stored as a count of repeats, which the libraries for it would spell out."""
    events = iterparse(content, ("start", "end"))

    def lines() -> Iterator[Line]:
        number = 1
        for event, element in events:
            if event == "end" and element.tag == f"{_TABLE}table":
                return
            if event == "end" and element.tag == f"{_TABLE}table-row":
                end = number + int(element.get(f"{_TABLE}number-rows-repeated", 1))
                if cells := _ods_cells(element):
                    yield from (Line(at, at, cells) for at in range(number, end))
                number = end
                element.clear()

    for _, element in events:
        if element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), lines()


def _ods_cells(row: Element) -> dict[int, str]:
    cells: dict[int, str] = {}
    at = 0
    for cell in row:
        end = min(at + int(cell.get(f"{_TABLE}number-columns-repeated", 1)), _MAX_COLUMNS)
        text = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}date-value")
        if (text := text or "\n".join(map(_ods_text, cell.findall(f"{_TEXT}p")))).strip():
            cells |= dict.fromkeys(range(at, end), text)
        at = end
    return cells


def _ods_text(element: Element) -> str:
    spaces = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
    inner = "".join(_ods_text(child) + (child.tail or "") for child in element)
    return spaces.get(element.tag, element.text or "") + inner
