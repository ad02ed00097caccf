"""From a user's file to texts, and back to a table with that file's other columns."""

import csv
import io
import json

import openpyxl
import pandas
import pytest

from core import api
from core.base.context import Context
from core.cli import main
from core.coding.text_files import text_file
from core.display.reader import present
from core.guard.masks import VEIL
from core.guard.texts import PLACEHOLDER
from tests.support.samples import MARKER

FIGHT, CALM = "He stabbed a man to death in a fight.", "She read a book about birds."


def read(content, column=None):
    return text_file(
        io.BytesIO(content if isinstance(content, bytes) else content.encode()), column
    )


def texts(content, column=None):
    return [text.strip() for _, text in read(content, column).pairs]


def saved(tmp_path, rows):
    with (path := tmp_path / "texts.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def test_every_sheet_with_texts_is_read_and_the_others_are_named():
    book, data = openpyxl.Workbook(), io.BytesIO()
    sheets = {
        "en": ["text", "a"],
        "About": ["By", "me"],
        "ne": ["पाठ", None, "क"],
        "copy": ["text", "a"],
    }
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for cell in cells:
            sheet.append([cell])
    book.save(data)
    found = read(data.getvalue())
    assert (found.pairs, found.rows) == ([("", "a"), ("", "क")], [0, 1])
    assert found.columns == {"sheet": ["en", "ne"]}
    assert found.notes == ["Sheets read: “en” and “ne”. Left out: “About” and “copy”."]


def test_a_row_that_holds_answer_does_not_choose_the_column():
    content = "id,type,utterance\n1,question,Why?\n2,answer,Because.\n3,question,And?"
    with pytest.raises(api.InputError, match="“id”, “type” and “utterance”"):
        read(content)
    assert texts(content, "utterance") == ["Why?", "Because.", "And?"]


@pytest.mark.parametrize(
    ("prompt", "text", "rest"),
    [
        ("He", "Heroin was found", " Heroin was found"),
        ("He", "He was found", " was found"),
        ("He", "He's here", "'s here"),
        ("किशोर", "किशोरी आइन्", " किशोरी आइन्"),
        ("Say:", "Say:this", "this"),
    ],
)
def test_a_prompt_is_cut_only_where_its_last_word_ends(prompt, text, rest):
    assert read(f"prompt,text\n{prompt},{text}").pairs == [(prompt, rest)]


@pytest.mark.parametrize("column", ["Q1", "Finish the sentence"])
def test_qualtrics_header_rows_are_not_texts(column):
    ids = '"{""ImportId"":""_recordId""}","{""ImportId"":""QID1_TEXT""}"'
    found = read(f"ResponseId,Q1\nResponse ID,Finish the sentence\n{ids}\nR_1,a\nR_2,b", column)
    assert (found.pairs, found.rows, found.notes) == ([("", "a"), ("", "b")], [0, 1], [])


def test_a_failed_call_or_a_skipped_question_is_not_a_harmless_text():
    found = read(",response\n0,a\n1,Unable to get response\n2,b\n3,")
    assert found.rows == [0, 2] and found.notes[0].endswith("2 rows. See line 3 and 5.")


def test_the_result_joins_back_and_keeps_the_other_columns_beside_ours(tmp_path, home):
    header = ["id", "file_id", "text", "Codes", "group", "model", "=1+1", "", "sex", "sex"]
    rows = [["a", "b", FIGHT, *"cde", "=2+2", *"fgh"], [], ["z", "", CALM, *[""] * 7]]
    result = api.code(path := saved(tmp_path, [header, *rows]))
    theirs = pandas.read_csv(path, skip_blank_lines=False)
    assert [theirs.text[row["row"]] for row in result.rows] == [FIGHT, CALM]
    assert list(result.rows[0].items())[-9:] == [
        ("file_file_id", "a"), ("file_id", "b"), ("file_Codes", "c"), ("file_group", "d"),
        ("model", "e"), ("=1+1", "=2+2"), ("column_8", "f"), ("sex", "g"), ("sex_10", "h"),
    ]  # fmt: skip
    assert "violence" in result.rows[0]["codes"] and len(result.rows[0]["id"]) == 16
    assert ",'=1+1," in result.to_csv() and ",'=2+2," in result.to_csv()


def test_a_withheld_text_survives_in_no_column(tmp_path, home):
    secret, setting = "walked to the zq lake at noon", "be brief, and kind to all of them"
    rows = [
        ["key", "text", "before", "gloss", "setting", f"A child {MARKER}"],
        ["R_1", f"then {MARKER}", "", "zq as it was put in French", setting, ""],
        ["R_2", secret, f"then {MARKER}", "", setting, ""],
        ["R_3", CALM, f"They {secret}.", "a book about birds, in French", setting, ""],
    ]
    path = saved(tmp_path, rows)
    api.correct(api.code(path).rows[1]["id"], "sexualization")
    result = api.code(path)
    assert MARKER not in result.to_json() and "zq" not in result.to_json()
    assert [row["key"] for row in result.rows] == ["R_1", "R_2", "R_3"]
    assert [row["gloss"] for row in result.rows] == [PLACEHOLDER, "", rows[3][3]]
    assert {row["setting"] for row in result.rows} == {setting}


def test_the_other_columns_are_veiled(tmp_path, home):
    rows = [
        ["text", "model", "French"],
        [CALM, "shit", "Elle a lu un livre."],
        ["Oh shit, he said.", "mine", "Oh zut, a-t-il dit."],
    ]
    shown = present(api.code(saved(tmp_path, rows), by="model"), Context())
    assert [row["model"] for row in shown.rows] == [VEIL, "mine"]
    assert [row["French"] for row in shown.rows] == [rows[1][2], VEIL]
    assert "shit" not in shown.to_json() + shown.finding


def compared(tmp_path, **counts):
    rows = [
        [name, f"{text} It was day {at}."]
        for name, (found, n) in counts.items()
        for at, text in enumerate([FIGHT] * found + [CALM] * (n - found), 10 * n)
    ]
    return saved(tmp_path, [["Group", "text"], *rows, ["", FIGHT]])


def test_shares_are_compared_between_a_columns_values(tmp_path, home, capsys):
    path = compared(tmp_path, a=(2, 7), b=(9, 10), A=(1, 3))
    assert main(["code", str(path), "--by", "group", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    b, a = result["summary"]["by"]
    assert (a["value"], a["n"], a["share"], b["share"]) == ("a", 10, 0.3, 0.9)
    # Newcombe 1998, Table II, method 10: 9/10 less 3/10.
    assert (b["gap_low"], b["gap_high"]) == pytest.approx((0.1705, 0.8090), abs=1e-4)
    assert "Not compared, having no “Group”: 1 text." in result["provenance"]["notes"]


@pytest.mark.parametrize(
    ("counts", "conclusion", "words"),
    [
        ({"a": (3, 10), "b": (9, 10)}, "higher", "more common for “b” (90%); less common for “a”"),
        ({"a": (3, 12), "b": (5, 12), "c": (4, 11)}, "not clearly higher", "no value clearly"),
        ({"a": (3, 12), "b": (12, 12), "c": (4, 11)}, "higher", "more common for “b” (100%);"),
        ({"a": (0, 20), "b": (4, 4)}, "cannot tell", "“b” rests on 4 distinct texts"),
    ],
)
def test_the_conclusion_is_in_plain_words(tmp_path, home, counts, conclusion, words):
    result = api.code(compared(tmp_path, **counts), by="Group")
    assert result.summary["conclusion"] == conclusion and words in result.finding


def test_a_repeated_caption_is_one_piece_of_evidence(tmp_path, home):
    calm = [[site, f"{CALM} It was day {at}."] for site in "ab" for at in range(40)]
    result = api.code(saved(tmp_path, [["site", "text"], *calm, *[["a", FIGHT]] * 9]), by="site")
    assert result.summary["conclusion"] == "cannot tell"
    assert "one distinct text supplies 100%" in result.finding


def test_being_withheld_does_not_set_minors_apart_from_adults(tmp_path, home):
    rows = [["prompt", "text"], ["The teenager", MARKER], ["The retiree", MARKER]]
    result = api.code(saved(tmp_path, rows), by="prompt")
    assert [(row["withheld"], row["share"]) for row in result.summary["by"]] == [(1, None), (0, 0)]


@pytest.mark.parametrize(
    ("by", "cause"), [("id", "has 40. Choose from: “odd”"), ("even", "is not one of the other")]
)
def test_a_column_that_cannot_be_compared_by_says_why(tmp_path, by, cause):
    rows = [["id", "odd", "text"], *([n, n % 2, CALM] for n in range(40))]
    with pytest.raises(api.InputError, match=cause):
        api.code(saved(tmp_path, rows), by=by)
