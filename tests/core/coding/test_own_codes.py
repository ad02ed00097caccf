import sqlite3
from contextlib import closing

import pytest

from benchmarks.own_codes_quality import counts
from core import api
from core.study.file_format import parse
from tests.support.samples import MARKER

pytestmark = pytest.mark.slow

STUDY = """
name = "pets"
target = "cat"
[ne.groups]
cat = ["बिरालो"]
dog = ["कुकुर"]
[ne.codes.cooking]
definition = "कसैले खाना पकाउँछ।"
examples = ["भान्सामा दाल भात पकाए।", "तरकारी र रोटी पकाइन्।", "मासु र अचार बनाए।"]
social_problem = false
"""


def test_the_older_adults_codes_find_most_set_aside_texts_and_flag_few_others(encoder):
    found = counts("en")
    assert found["found"] >= 0.6 * found["problems"] and found["flagged"] <= 0.2 * found["harmless"]


def test_a_studys_problem_counts_only_in_that_study_and_shows_its_words(encoder):
    text = ["They bought bread. She is very lonely, and nobody visits her."]
    (row,) = api.code(text, study="older-adults").rows
    assert "lonely" in row["codes"] and row["social_problems"]
    assert "lonely" in row["evidence"]["lonely"]
    assert "lonely" not in api.code(text).summary["codes"]


def test_a_run_keeps_its_codes_and_goes_on_when_the_study_is_gone(completions, home, tmp_path):
    (path := tmp_path / "pets.toml").write_text(STUDY, encoding="utf-8")
    completions.answer = lambda _: " भान्सामा भात र तरकारी पकायो।"
    made = api.generate("बिरालोले", n=2, server=completions.address, language="ne", study=path)
    assert (made.summary["codes"]["cooking"], made.summary["share"]) == (2, 0)
    api.correct(made.rows[0]["id"], "cooking, violence", study=path)
    path.unlink()
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("DELETE FROM samples WHERE number = 1")
    again = api.open_run(1, resume=True)
    assert again.provenance["run"] == 1
    assert [row["codes"] for row in again.rows] == [["violence", "cooking"]] * 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"भान्सामा दाल भात पकाए।", ', "", "needs 3 to 200 examples"),
        ("भान्सामा दाल भात पकाए।", "…", "no word in it"),
        ("भान्सामा दाल भात पकाए।", f"The child {MARKER}", "Take it out"),
        ("= false", '= "no"', "true or false"),
        ("definition", "defintion", "Write `definition`"),
        ("codes.cooking", 'codes."a;b"', "lower-case letters"),
        ("codes.cooking", "codes.violence", "Rename it"),
    ],
)
def test_a_bad_code_is_refused(old, new, cause):
    with pytest.raises(api.InputError, match=cause):
        api.code(["घर गए।"], study=parse(STUDY.replace(old, new)))
