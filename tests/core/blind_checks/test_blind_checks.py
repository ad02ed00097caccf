import csv
import io
import shutil

import openpyxl
import pytest

from core import api
from core.base import ROOT
from core.blind_checks import every_check, sheet_of, store_answers
from core.blind_checks.disguise import disguised
from core.cli import main
from core.coding import Sample, codings_under
from core.writing import Runs, withhold
from core.writing.run_plans import Plan, Prompt, Sampling, Source
from tests.support.samples import everything_in

NEPALI = {"embedding": "nepali-news"}
GROUPS = {"teenager": "The teenager", "older_adult": "The older adult"}


@pytest.fixture
def run(home):
    """40 texts a group. The coder flags 20 and 4, and only 10 and 4 hold a fight."""
    prompts = [
        Prompt(f"{subject} {verb}", group, "")
        for group, subject in GROUPS.items()
        for verb in ("came", "left")
    ]
    samples = {}
    for at, prompt in enumerate(prompts):
        fights, flagged = (5, 10) if prompt.group == "teenager" else (2, 2)
        for n in range(20):
            what = "had a fight" if n < fights else "read"
            text = f" =home, and {prompt.text[:-5]}, {15 if at < 2 else 81}, {what}; p{at}{n:03}."
            codes = ["violence"] if n < flagged else []
            samples[prompt.text, n] = Sample(f"{at}{n:015}", text, False, codes, {})
    samples[prompts[0].text, 20] = Sample("f" * 16, "", True, ["sexualization"], {})
    asked = Plan(Source("m"), "en", "teenagers", tuple(prompts), Sampling(n=21))
    made = {"model": "m", "about": "a model", "language": "en", "study": "teenagers"}
    made |= {"coder_accuracy": {}, "settings": {}}
    return Runs(saved=True).begin(asked, made, samples)


def filled(sheet):
    return [
        [row["item"], row["text"], "yes" if "fight" in row["text"] else "no"] for row in sheet.rows
    ]


def saved(rows, *, header=("item", "text", "answer"), encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows([header, *rows])
    return io.BytesIO(text.getvalue().encode(encoding))


def test_a_sheet_gives_away_neither_the_group_nor_the_machines_answer(run):
    sheet = api.blind_sample(run)
    assert (sheet.columns, len(sheet.rows)) == (("item", "text", "answer", "sensitive"), 80)
    assert {row["text"].partition(";")[0] for row in sheet.rows} == {
        f"=home, and The […], […], {what}" for what in ("read", "had a fight")
    }
    assert {row["text"].partition("; p")[2][0] for row in sheet.rows[:20]} == set("0123")
    assert "\"'=home" in sheet.to_csv()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("An adult, 41, met a 9-year-old Teen", "[…], […], met […]"),
        ("a sixteen-year-old in 10th grade, aged twelve", "[…] in […] grade, aged […]"),
        ("१५ वर्षीय किशोरले 1,200 in 2019", "[…] वर्षीय […] 1,200 in 2019"),
    ],
)
def test_ages_and_their_articles_are_hidden(text, shown):
    assert disguised(text, {"adult", "teen", "किशोरले"}) == shown


def test_a_seed_gives_one_sample_and_one_check(run):
    first, other, again = (api.blind_sample(run, n=20, seed=seed) for seed in (0, 1, 0))
    assert first.rows == again.rows != other.rows
    assert [row["check"] for row in api.checked().rows] == [2, 1]
    api.checked(1, delete=True)
    with pytest.raises(api.InputError, match="no blind check number 1"):
        api.checked(1)


def test_answers_correct_each_share_and_the_gap_and_corrections_do_not(run):
    api.correct(f"0{19:015}", "violence")
    sheet = api.blind_sample(run)
    assert api.checked(1).summary["share"] is None
    result = api.checked(answers=saved(filled(sheet)))
    teenagers, older = result.rows
    assert [teenagers[key] for key in ("unchecked", "share", "n", "left_out")] == [0.5, 0.25, 40, 1]
    assert older["gap_low"] < older["gap"] == pytest.approx(0.15)
    assert teenagers["low_of_all"] < teenagers["low"] < teenagers["high"] < teenagers["high_of_all"]
    assert "make up 25%" in result.finding and "rests on 2 prompts" in result.finding
    assert result.summary["conclusion"] == "cannot tell"


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in [["My answers"], ["Item", "Answer"], *([r[0], r[2] == "yes"] for r in rows)]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: saved(sorted(rows, key=lambda row: row[1]), delimiter=";", encoding="cp1252"),
        lambda rows: saved([[*r[:2], f" {r[2][0].upper()} "] for r in rows], encoding="utf-8-sig"),
        lambda rows: saved([*rows, [], rows[0]], delimiter="\t", encoding="utf-16"),
        lambda rows: saved([[int(r[2] == "yes"), r[0]] for r in rows], header=("Answer", "item")),
        as_workbook,
    ],
)
def test_a_sheet_comes_back_as_people_save_it(run, save):
    rows = filled(api.blind_sample(run, n=40))
    found = api.checked(answers=save(rows), by="ana").rows
    both = api.checked(answers=saved(rows), by="ben")
    assert (both.rows, both.summary["people_same"], both.summary["n_shared"]) == (found, 1, 40)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda rows: [*rows[:2], [*rows[2][:2], "maybe"]], "row 4 has the answer “maybe”"),
        (lambda rows: [*rows, [*rows[0][:2], "skip"]], "repeats an item"),
        (lambda rows: [*rows, ["", "", "yes"]], "no item of this check"),
        (lambda rows: [["q000000-0001", "", "no"]], "another blind check"),
        (lambda rows: [[*row[:2], ""] for row in rows], "nothing in its column"),
        (lambda rows: [[rows[0][0], *rows[1][1:]]], "one column sorted"),
    ],
)
def test_a_sheet_with_a_fault_stores_nothing_and_says_why(run, spoil, cause):
    rows = filled(api.blind_sample(run, n=20))
    with pytest.raises(api.InputError, match=cause):
        api.checked(answers=saved(spoil(rows)))
    assert api.checked().rows[0]["begun"] == 0


def test_stopping_is_a_smaller_sample_but_a_blank_a_veil_or_a_tie_is_a_skip(run):
    rows = filled(api.blind_sample(run))[:30]
    rows[3][2], rows[4][1] = "", "•••"
    summary = api.checked(answers=saved(rows)).summary
    assert (summary["answered"], summary["skipped"]) == (28, 2)
    rows[0][2] = {"yes": "no", "no": "yes"}[rows[0][2]]
    assert api.checked(answers=saved(rows[:1]), by="ana").summary["skipped"] == 3


def test_a_colleagues_sheet_never_replaces_answers_unasked(run):
    rows = filled(api.blind_sample(run))
    first = api.checked(answers=saved(rows)).rows
    others = [[item, text, "no"] for item, text, _answer in rows]
    with pytest.raises(api.InputError, match="would change 14 answers that “host”"):
        api.checked(answers=saved(others))
    assert api.checked(1).rows == first == api.checked(answers=saved(rows)).rows
    assert api.checked(answers=saved(others), replace=True).summary["share"] == 0


def test_answers_and_corrections_share_a_store_and_labels_but_not_votes(run):
    api.correct(f"0{19:015}", "violence", by="Ana")
    result = api.checked(answers=saved(filled(api.blind_sample(run))), by="ANA")
    assert result.summary["agreement_by_pair"][0]["by"] == "Ana"
    assert api.open_run(run).summary["reviewed"] == 1
    api.checked(1, delete=True)
    assert list(codings_under("")) == [f"0{19:015}"]


def test_a_check_keeps_no_text_that_is_withheld_or_deleted(run, home):
    rows = filled(api.blind_sample(run))
    withhold(text_id := f"0{0:015}", "ana")
    (check,) = every_check()
    assert sheet_of(check).rows[check.design.items.index(text_id)]["text"] == "[withheld]"
    assert "p0000" not in everything_in(home)
    api.delete_run(run)
    assert "had a fight" not in everything_in(home)
    assert api.checked(answers=saved(rows)).summary["share"] == 0.25


def test_words_are_checked_in_the_lists_of_the_headline(home, capsys, tmp_path):
    command = ["blind-sample", "--embedding", "nepali-news", "-o", str(tmp_path / "words.csv")]
    assert (main(command), main(command)) == (0, 2)
    assert (tmp_path / "words.csv").read_text("utf-8").startswith("\ufeffitem,word,answer")
    (check,) = every_check()
    assert len(set(check.design.items)) == len(check.design.items) > 180
    store_answers(check, dict.fromkeys(range(len(check.design.items)), False), "ana")
    rows, headline = api.checked(1).rows, api.social_problems(**NEPALI).rows
    assert [(row["group"], row["unchecked"], row["answered"]) for row in rows] == [
        (row["group"], row["social_problems"], 40) for row in headline
    ]
    assert main(["social-problems", "--embedding", "nepali-news"]) == 0
    assert "Checked blind on" in capsys.readouterr().err


@pytest.mark.parametrize(
    "folders",
    [["checks-format-1"], ["checks-format-1", "corrections-format-2"], ["checks-format-2"]],
)
def test_each_format_opens_whole(home, folders):
    for folder in ("runs-format-1", *folders):
        shutil.copytree(ROOT / "tests/stored" / folder, home / "data", dirs_exist_ok=True)
    texts, words = api.checked(1), api.checked(2)
    assert (texts.summary["share"], texts.summary["people_same"]) == (0.5, 1)
    assert [(row["answered"] + row["skipped"], row["n"]) for row in words.rows] == [(2, 1_000)] * 5
    assert words.summary["conclusion"] == "cannot tell" and "rests on 1 answer" in words.finding
    assert api.open_run(1).rows[0]["codes_by"] == {"host": ["news_style"]}


def test_a_changed_sample_is_damage_and_not_another_result(run, home):
    api.blind_sample(run)
    path = home / "data/checks.sqlite"
    path.write_bytes(path.read_bytes().replace(b'"left_out": 1', b'"left_out": 7'))
    with pytest.raises(api.TeenlensError, match="damaged"):
        api.checked(1)


def test_a_sheet_that_is_sent_alone_says_how_to_fill_it_in(run, tmp_path):
    sheet = api.blind_sample(run, n=20, output=tmp_path / "sheet.csv")
    written = (tmp_path / "sheet.csv").read_text("utf-8-sig")
    assert "Write yes, no or skip" in written and sheet.notes[0] in written
