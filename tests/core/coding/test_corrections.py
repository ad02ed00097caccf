import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sklearn.metrics import cohen_kappa_score

from core import api
from core.base.context import Context
from core.base.paths import ROOT
from core.cli import main
from core.coding import CodedText, Text
from core.coding.coded_results import coded_result
from core.coding.codings import Coding, store_codings, stored_corrections
from core.files.storage import fingerprint
from core.people import teaching
from core.writing.run_store import Sample
from tests.support import classes
from tests.support.samples import MARKER

STORED = ROOT / "tests/stored"
ID = "0" * 16


def result_of(*coders):
    """Texts to which the coder gave these codes, with the ids 000…0, 000…1 and so on."""
    samples = [Sample(f"{at:016}", " A text.", False, own, {}) for at, own in enumerate(coders)]
    return coded_result([CodedText.of(Text("", "The adult"), sample) for sample in samples], {}, [])


def test_each_person_keeps_their_own_codes(home):
    api.correct(ID, "trauma", by="Ana")
    assert main(["correct", ID, "--codes", "violence", "--by", "बिमल"]) == 0
    assert "earlier one by “Ana”: trauma" in api.correct(ID, "violence", by=" ana ").finding
    assert result_of([]).rows[0]["codes_by"] == {"Ana": ["violence"], "बिमल": ["violence"]}
    with pytest.raises(api.InputError, match=r"“host” has not coded.*Ana"):
        api.correct(ID, None)
    api.correct(ID, None, by="ANA")
    assert result_of([]).rows[0]["coded_by"] == ["बिमल"]


@pytest.mark.parametrize("label", ["a" * 41, MARKER, " "])
def test_a_label_must_be_fit_for_a_page(home, label):
    with pytest.raises(api.InputError, match="label"):
        api.correct(ID, "", by=label)


@pytest.mark.parametrize(
    ("coder", "people", "counts"),
    [
        (["violence"], ["", "", "violence"], []),
        ([], ["violence", "", "violence"], ["violence"]),
        (["violence"], ["violence", ""], ["violence"]),
        ([], ["violence", ""], []),
        ([], ["violence", "trauma"], ["violence", "trauma"]),
        ([], ["sexualization", "", ""], ["sexualization"]),
    ],
)
def test_what_counts_when_people_differ(home, coder, people, counts):
    for person, codes in enumerate(people):
        api.correct(ID, codes, by=str(person))
    result = result_of(coder)
    assert (result.rows[0]["codes"], result.summary["disputed_texts"]) == (counts, 1)


def test_a_person_has_no_vote_on_a_code_that_was_not_offered(home):
    store_codings("host", {ID: Coding([], ["violence"])})
    assert result_of(["violence", "trauma"]).rows[0]["codes"] == ["trauma"]


def test_agreement_on_problems_is_not_hidden_by_an_easy_code(home):
    coder, ana, ben = [1, 0, 1, 0, 0, 0], [0, 1, 0, 0, 1, 0], [0, 1, 0, 1]

    def codes(is_violent):
        return ["violence", "news_style"] if is_violent else ["news_style"]

    for person, answers in {"ana": ana, "ben": ben}.items():
        for at, answer in enumerate(answers):
            api.correct(f"{at:016}", codes(answer), by=person)
    summary = result_of(*map(codes, coder)).summary
    expected = pytest.approx(cohen_kappa_score(ana + ben, coder + coder[:4]))
    assert "kappa" not in summary and 0 > summary["kappa_social_problems"] == expected
    assert summary["kappa_by_code"]["violence"] == expected
    # Alpha by hand: 1 - (2/8) / (2 * 3 * 5 / (8 * 7)).
    between = {"n_shared": 4, "people_same": 0.75, "people_alpha": pytest.approx(8 / 15)}
    assert {key: summary["agreement"][0][key] for key in between} == between
    assert [(p["by"], p["beside"], p["kappa"]) for p in summary["agreement_by_pair"][:3]] == [
        ("ana", "the coder", pytest.approx(cohen_kappa_score(ana, coder))),
        ("ben", "the coder", pytest.approx(cohen_kappa_score(ben, coder[:4]))),
        ("ana", "ben", pytest.approx(cohen_kappa_score(ana[:4], ben))),
    ]


def test_format_1_is_upgraded_whole_and_once(home):
    shutil.copytree(STORED / "runs-format-1", home / "data")
    with ThreadPoolExecutor(4) as pool:
        assert all(len(found) == 1 for found in pool.map(lambda _: stored_corrections(), range(4)))
    api.correct(api.open_run(1).rows[0]["id"], "", by="ana")
    assert api.open_run(1).rows[0]["codes_by"] == {"ana": [], "host": ["news_style"]}


def test_format_2_opens_whole(home):
    shutil.copytree(STORED / "runs-format-1", home / "data")
    shutil.copy(STORED / "corrections-format-2/corrections.sqlite", home / "data")
    assert [row["codes_by"] for row in api.open_run(1).rows] == [
        {"host": ["news_style"]},
        {"Ana": ["violence", "law_and_crime"], "बिमल": ["violence"]},
        {},
    ]


def a_class():
    """Six pupils, of whom two wrote the same prompt's sentence so that it was withheld."""
    code = teaching.open_workshop()
    workshop = classes.approve_all(classes.fill(code))
    for number in range(2):
        item = next(iter(workshop.form["prompts"]))
        classes.pupil(code, number).answer("prompts", "en", {item: MARKER})
    return workshop


def sentences(workshop):
    approved = teaching.approved_answers(workshop, "prompts")
    return teaching.coded_sentences(workshop, approved, Context()).rows


def test_a_classs_corrections_are_its_own_and_go_with_it(home):
    first, second = a_class(), a_class()
    ids = [row["id"] for row in sentences(first)]
    assert len(set(ids)) == len(ids)
    for text_id in ids:
        api.correct(text_id, "trauma")
    api.correct(ID, "trauma")
    assert all(row["corrected"] for row in sentences(first))
    assert not any(row["corrected"] for row in sentences(second))
    api.delete_workshop(first.join_code)
    assert list(stored_corrections()) == [ID]


def test_format_1_stays_with_the_class_that_was_there_and_reaches_no_later_one(home):
    old = a_class()
    pairs = [(each.prompt, each.text) for each in teaching.approved_answers(old, "prompts")]
    with closing(sqlite3.connect(home / "data/corrections.sqlite")) as database, database:
        database.execute("CREATE TABLE corrections (text_id TEXT PRIMARY KEY, codes TEXT NOT NULL)")
        database.execute("PRAGMA user_version = 1")
        ids = {fingerprint(prompt.split(), text.split()) for prompt, text in pairs}
        database.executemany("INSERT INTO corrections VALUES (?, '[\"trauma\"]')", zip(ids))
    new = a_class()
    assert all(row["codes"] == ["trauma"] for row in sentences(old))
    assert not any(row["corrected"] for row in sentences(new))
    api.delete_workshop(old.join_code)
    assert not stored_corrections()


def test_texts_that_came_as_withheld_share_no_id(home):
    files = (["[withheld]", "[withheld]"], ["[withheld]", "She read."])
    assert len({row["id"] for texts in files for row in api.code(texts).rows}) == 4
