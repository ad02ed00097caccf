import csv
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas
import pytest
import xlwt
from hypothesis import assume, given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.files import tables
from tests.support.binary_workbook import xlsb
from tests.support.fake_hub import zipped

ROWS = [["1", "She said, “café”; fine"], ["2", 'two\nlines, "quoted"']]


def read(data):
    return tables.read_table(io.BytesIO(data), lambda heading: heading == "text")


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@given(
    st.lists(st.text('aक é,;|\t"\n', min_size=1).map(lambda cell: f"a{cell}"), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([[], [["My texts, of May"], []]]),
)
def test_any_cells_come_back_as_they_were_saved(cells, separator, encoding, title):
    # Lines that each have one tab are rows, whatever quotation marks they hold.
    assume(separator != "\t" or not any("\t" in cell and "\n" in cell for cell in cells))
    rows = [[str(number), cell] for number, cell in enumerate(cells)]
    text = written([*title, ["id", " Text "], *rows, ["", ""]], delimiter=separator)
    table = read(text.encode(encoding))
    assert (table.header, table.rows) == (["id", "Text"], rows)


def test_windows_encoding_and_excels_separator_line():
    text = "sep=;\r\n" + written([["id", "text"], *ROWS], delimiter=";")
    assert read(text.encode("cp1252")).rows == ROWS


def test_colour_codes_do_not_make_it_another_encoding():
    assert read(b"id,text\n1,\x1b[32mab\x1b[0m\n").rows == [["1", "\x1b[32mab\x1b[0m"]]


def test_commas_in_a_single_column_are_text():
    assert read(b'text\nwell, no\n"yes, then"\n').rows == [["well, no"], ["yes, then"]]


def xlsx(rows, **cells):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["Notes"], ["none"]):
        book.active.append(row)
    sheet = book.create_sheet("Texts")
    for row in rows:
        sheet.append(row)
    for place, value in cells.items():
        sheet[place] = value
    book.save(data)
    return data.getvalue()


def xls(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("Texts")
    for line, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(line, column, value)
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows, after=""):
    def cell(value):
        lines = "".join(f"<text:p>{line}</text:p>" for line in str(value).split("\n"))
        return f"<table:table-cell>{lines.replace(' ', '<text:s/>')}</table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    names = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text")
    )
    return zipped(
        {"content.xml": f"<a {' '.join(names)}><table:table>{body}{after}</table:table></a>"}
    )


TYPED = [["id", "text"], *([int(number), text] for number, text in ROWS)]
RECORDS = [{"id": number, "text": text} for number, text in TYPED[1:]]
JSON_LINES = "\n".join(map(json.dumps, RECORDS))
KINDS = {
    "xlsx": xlsx([["Title"], [], *TYPED]),
    "xls": xls([["Title"], [], *TYPED]),
    "ods": ods([["Title"], [], *TYPED]),
    "json lines": JSON_LINES.encode(),
    "json lines from PowerShell": f"{JSON_LINES}\n".replace("\n", "\r\n").encode("utf-16"),
    "json lines of mixed types": JSON_LINES.replace(": 2", ': "2"').encode(),
    "json lines in a fence": f"```json\n# May\n{JSON_LINES}\n```".encode(),
    "gzip": gzip.compress(JSON_LINES.encode()),
    "parquet": pandas.DataFrame(RECORDS).to_parquet(),
    "zip": zipped({"a.csv": written(TYPED), "__MACOSX/._a.csv": "\0", "README.txt": "Hello\nall"}),
    "fence": f"```csv\n{written(TYPED)}```\n".encode(),
    "chat reply": f"Sure, here it is:\n```\n{written(TYPED)}```\nAsk, and I add, or cut.".encode(),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_gives_the_same_table(kind):
    table = read(KINDS[kind])
    assert (table.header, table.rows) == (["id", "text"], ROWS)


def test_what_is_left_out_is_named():
    assert read(KINDS["xlsx"]).notes == (
        "Rows outside the table were left out: 1.",
        "Sheets read: “Texts”. Left out: “Sheet”.",
    )


@given(
    st.lists(st.text('aक😀 ,"\\{\r\n\u2028\x85', min_size=1).filter(str.strip), min_size=1),
    st.booleans(),
)
def test_any_texts_come_back_from_json_lines(texts, escaped):
    lines = (json.dumps({"text": text}, ensure_ascii=escaped) for text in texts)
    assert read("\n".join(lines).encode()).rows == [[text] for text in texts]


def test_records_may_nest_lack_fields_and_hold_half_an_emoji():
    table = read(b'{"a": {"b": 1.0}, "text": "2026-01-01"}\n\n{"text": "\\ud83d", "c": null}')
    assert table.header == ["a.b", "text", "c"] and table.lines == [1, 3]
    assert table.rows == [["1", "2026-01-01", ""], ["", "\ufffd", ""]]


@pytest.mark.parametrize(
    "texts",
    [
        ['"I am late, she said', "He ran.", '"Good morning, said the teacher', "Bread."],
        ['"I am late', "He ran.", 'so be it"'],
        ['"Well," she said', '"never closed'],
    ],
)
def test_a_quotation_mark_in_a_tsv_merges_no_rows(texts):
    rows = [[str(number), text] for number, text in enumerate(texts)]
    assert read("\n".join(map("\t".join, [["id", "text"], *rows])).encode()).rows == rows


@pytest.mark.parametrize(
    "content",
    ["id,type,said\n1,a,b\nq2,text,c", ",type,said\n1,a,b\n2,text,c", "said\nyes\ntext"],
)
def test_a_row_of_data_is_not_taken_for_the_header(content):
    table = read(content.encode())
    assert table.header[-1] == "said" and len(table.rows) == 2


FAR_CELL = (
    '<table:table-row table:number-rows-repeated="1000000"/><table:table-row>'
    '<table:table-cell table:number-columns-repeated="16383"/>'
    "<table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>"
)
CAPPED = """
import io, resource, sys
from core.files import read_table
import openpyxl, psutil
room = psutil.Process().memory_info().vms + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
for path in sys.argv[1:]:
    table = read_table(path, lambda heading: heading == "text")
    print(len(table.rows), len(table.header), *table.notes[:1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_empty_space_costs_neither_time_nor_memory(tmp_path):
    rows = b"\n1,a" * 40_000
    files = [
        b"id,text" + b"," * 20_000 + rows,
        b"id,text" + b"".join(b",Column%d" % n for n in range(3, 16_385)) + rows,
        xlsx(TYPED, XFD3000="x"),
        ods(TYPED, FAR_CELL),
    ]
    paths = [tmp_path / str(number) for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    command = [sys.executable, "-c", CAPPED, *paths]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)
    assert printed.splitlines() == [
        "40000 2",
        "40000 102",
        "2 2 Cells under no heading were left out: XFD3000.",
        "2 2 Cells under no heading were left out: XFD1000004.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"id,text\n\n", "no rows"),
        (b"id,text\n1,well, no\n", "line 2: it has 3 cells"),
        (b'id,text\n1,"open\n2,b\n', "never closed"),
        (b'id,text\n1,"open\n2,"b"\n', "line 2.*never closed"),
        (b'{"text": "a"}\n{"text": "b', "line 2: it is not a whole JSON object"),
        (b'[\n {"text": "a"},\n', "line 1: it is not a whole JSON object"),
        pytest.param(KINDS["parquet"][:-9], "cut short", id="parquet"),
        pytest.param(KINDS["gzip"][:-9], "cut short", id="gzip"),
        pytest.param(zipped({"a.jpg": "x"}), "holds no table", id="zip"),
        pytest.param(zipped({"[Content_Types].xml": "x"}), "as a workbook", id="xlsx"),
        pytest.param(gzip.compress(b"a" * 51_000_000, 1), "once unpacked", id="unpacked"),
        pytest.param(
            "".join(f'{{"{n}": 1}}\n' for n in range(3_000)).encode(), "many cells", id="cells"
        ),
        (b"PK\x03\x04broken", "cut short"),
        (bytes(range(256)), "not text or a table"),
        pytest.param(b"text\n" + b"a\n" * 60_000, "too many rows", id="rows"),
        pytest.param(b"a" * (tables.MAX_BYTES + 1), "too large", id="bytes"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_a_binary_workbook_is_read():
    table = read(xlsb({0: ["id", "text"], 1: ["1", "किशोर"], 4: ["2", "b"]}))
    assert (table.rows, table.lines) == ([["1", "किशोर"], ["2", "b"]], [2, 5])
