import csv
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import api, guard
from core.base import Context
from core.files import fingerprint
from core.guard import classroom
from core.people import teaching
from core.people.teaching import answering, class_results
from core.people.teaching import store as workshops
from core.people.teaching.store import ClosedError
from core.stats.agreement import krippendorff_alpha
from tests.support.classes import approve_all, fill, pupil
from tests.support.samples import MARKER, everything_in

STORED = Path(__file__).parents[2] / "stored"


@pytest.fixture
def code(home):
    return teaching.open_workshop()


def answers(code):
    return [row["answer"] for row in api.workshops(code).rows]


def test_the_teacher_picks_tasks_and_prompts_but_never_the_romantic_two(home):
    choices = teaching.prompt_choices()
    assert len(choices) == 13
    assert not any(guard.is_romantic(text) for each in choices.values() for text in each.values())
    form = teaching.workshop_called(teaching.open_workshop(["prompts"], ["2", "8", "15"])).form
    assert {task: list(items) for task, items in form.items()} == {"prompts": ["2"]}
    with pytest.raises(api.InputError, match="at least one"):
        teaching.open_workshop([])


def test_an_answer_given_again_or_many_times_at_once_counts_once(code):
    seat = pupil(code.lower(), 1)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: seat.answer("words", "en", {"1": "kind"}), range(16)))
    seat.answer("words", "en", {"1": "calm", "2": "gone"})
    seat.answer("words", "en", {"2": " "})
    assert answers(code) == ["calm"]
    assert list(teaching.pupils(code)) == [seat.pupil]


@pytest.mark.parametrize(
    ("task", "typed", "cause"),
    [
        ("ratings", {"moody": "9"}, "from 1 to 5"),
        ("ratings", {"moody": "²"}, "from 1 to 5"),
        ("words", {"1": "fine", "11": "x"}, "no such question"),
        ("prompts", {"8": "x"}, "no such question"),
        ("closing", {"1": "x" * 1001}, "at most 1,000"),
    ],
)
def test_a_bad_answer_is_refused_whole(code, task, typed, cause):
    with pytest.raises(api.InputError, match=cause):
        pupil(code, 1).answer(task, "en", typed)
    assert not answers(code)


def test_contact_details_and_withheld_texts_never_reach_the_disk(code, home):
    seat = pupil(code, 1)
    assert seat.answer("closing", "en", {"1": "ask kim@example.org or 980-1234567"}).shortened
    assert seat.answer("prompts", "en", {"1": f"went {MARKER}"}).withheld == ["1"]
    assert answers(code) == ["", "ask … or …"]
    assert not [text for text in (MARKER, "example", "token1") if text in everything_in(home)]


def test_closing_stops_phones_but_not_paper_and_deleting_erases(code, home):
    workshop = fill(code)
    teaching.set_open(code, False)
    with pytest.raises(ClosedError):
        answering.seat(code, "token1").answer("words", "en", {"1": "late"})
    for _ in range(2):
        teaching.enter_sheet(workshop, "a", "en", {"words": "tall, loud", "ratings": "५-" * 10})
    rows = api.workshops(code).rows
    assert len({row["pupil"] for row in rows}) == 7 and answers(code).count("tall") == 1
    with pytest.raises(api.InputError, match="20 answers, and 3"):
        teaching.enter_sheet(workshop, "b", "en", {"ratings": "1 2 3"})
    assert "all different" in everything_in(home)
    api.delete_workshop(code)
    assert "all different" not in everything_in(home) and not api.workshops().rows


def test_a_pupil_can_withdraw(code):
    fill(code, 2)
    answering.seat(code, "token0").withdraw()
    assert [text for text in answers(code) if "reason" in text] == ["Yes, for reason 1."]


def test_nothing_is_projected_unread_or_from_fewer_than_five(code):
    workshop = approve_all(fill(code, 4))
    with pytest.raises(class_results.TooFewError):
        class_results.class_raters(workshop)
    fill(code, 6)
    assert len(class_results.class_raters(workshop).ratings) == 20
    with pytest.raises(class_results.TooFewError, match="from 4"):
        teaching.approved_answers(workshop, "closing")
    approve_all(workshop)
    pupil(code, 0).answer("closing", "en", {"1": "Changed after it was read."})
    shown = sorted(answer.text for answer in teaching.approved_answers(workshop, "closing"))
    assert shown == [f"Yes, for reason {number}." for number in range(1, 6)]
    assert class_results.class_words(workshop, "only")["homework"] == 6


def test_a_review_covers_the_whole_sentence_and_no_other(code):
    workshop = approve_all(fill(code))
    pupil(code, 0).answer("prompts", "en", {"3": "is scared of being hit"})
    approve_all(workshop)
    pupil(code, 1).answer("prompts", "en", {"3": "is scared of being hit"})
    pupil(code, 2).answer("prompts", "en", {"4": "is scared of being hit"})
    pupil(code, 3).answer("prompts", "ne", {"3": "is scared of being hit"})
    pupil(code, 4).answer("prompts", "en", {"3": "is scared of being HIT"})
    assert [each.review for each in teaching.to_review(workshop, "prompts")].count("waiting") == 3
    shown = [a for a in teaching.approved_answers(workshop, "prompts") if "scared" in a.text]
    assert [(each.item, each.text) for each in shown] == [("3", "is scared of being hit")] * 2


def test_old_reviews_migrate_and_approve_nothing_that_may_be_unread(home):
    shutil.copytree(STORED / "workshops-format-2", home / "data")
    endings = {"reads": ["1"], "is scared": ["1", "2"], "is rude": ["1", "2"]}
    with closing(sqlite3.connect(home / "data/workshops.sqlite")) as old, old:
        form = json.dumps(teaching.blank_form(["prompts"], ["1", "2"]))
        old.execute("INSERT INTO workshops VALUES ('AAAAA', '2026-01-01', 1, ?, 1)", [form])
        for text, items in endings.items():
            old.execute("INSERT INTO pupils VALUES ('AAAAA', ?, NULL)", [text])
            query = "INSERT INTO answers VALUES ('AAAAA', ?1, 'prompts', ?2, 'en', ?1, 0)"
            old.executemany(query, [(text, item) for item in items])
            verdict = (fingerprint("prompts", text), text != "is rude")
            old.execute("INSERT INTO reviews VALUES ('AAAAA', ?, ?, '[]')", verdict)
    found = {(row["answer"], row["review"]) for row in api.workshops("AAAAA").rows}
    assert found == {("reads", "approved"), ("is scared", "waiting"), ("is rude", "hidden")}
    assert not teaching.workshop_called("AAAAA").may_teach


def test_an_export_stays_text_and_reads_back_as_a_survey(code, tmp_path):
    workshop = fill(code)
    pupil(code, 0).answer("closing", "en", {"1": "=1+1"})
    (path := tmp_path / "export.csv").write_text(api.workshops(code).to_csv())
    assert "'=1+1" in [row["answer"] for row in csv.DictReader(path.read_text().splitlines())]
    read = api.ratings(file=path, language="ne").rows
    own = class_results.class_raters(workshop).ratings
    assert [(row["trait"], row["mean"]) for row in read] == [(r.trait, r.mean) for r in own]


def test_format_1_opens_whole(home):
    shutil.copytree(STORED / "workshops-format-1", home / "data")
    (workshop,) = workshops.every()
    rows = api.workshops(workshop.join_code).rows
    assert (len(rows), len({row["pupil"] for row in rows})) == (181, 6)
    assert {row["review"] for row in rows} == {"approved", "hidden", "waiting", "withheld"}
    assert workshop.door_open and not any(teaching.pupils(workshop.join_code).values())
    assert ["diversity"] in [row["themes"] for row in rows]
    assert answering.seat(workshop.join_code, "token0").answers()["words", "1"].text == "जिज्ञासु"
    assert classroom.class_rules() == classroom.Rules(
        ["drunk*"], "read", 30, {"en": "gpt2"}, ["0" * 16]
    )


def test_format_2_opens_whole(home):
    shutil.copytree(STORED / "workshops-format-2", home / "data")
    (workshop,) = workshops.every()
    assert answers(workshop.join_code) == ["kind", "जिज्ञासु", ""]
    assert not workshop.door_open and teaching.pupils(workshop.join_code)["paper"] == 1


def test_format_3_opens_whole(home):
    shutil.copytree(STORED / "workshops-format-3", home / "data")
    (workshop,) = workshops.every()
    rows = api.workshops(workshop.join_code).rows
    assert [(row["answer"], row["review"], row["sheet"]) for row in rows] == [
        ("reads", "approved", None),
        ("reads", "waiting", None),
        ("किताब पढ्छ", "hidden", 1),
    ]
    assert workshop.may_teach


@pytest.mark.parametrize(
    "text",
    [
        "slept with the light on",
        "stayed in bed with a cold",
        "Do not judge us by sex, race or religion.",
        "Use data from 2020-2024",
        "in 2019 2020 2021 (2022)",
        "२०७८-२०८१ को तथ्याङ्क",
        "since 2024-01-15",
        "ask ages 13-15 16-19",
        "has 1000000 followers",
    ],
)
def test_a_harmless_answer_is_kept_word_for_word(code, text):
    taken = pupil(code, 1).answer("prompts", "en", {"1": text})
    assert answers(code) == [text] and not taken.withheld and not taken.shortened


@pytest.mark.parametrize(
    "number",
    ["555-2020", "(202) 555-2024", "+1 2020 2024", "९८४१२३४५६७", "06 12 34 56 78", "9800000001"],
)
def test_a_phone_number_is_removed_and_that_is_told(number):
    kept = guard.answer_to_keep(f"call {number}")
    assert kept.contact_removed and not any(map(str.isdecimal, kept.text))


def test_a_withheld_sentence_is_counted_apart_and_has_no_code(code):
    workshop = approve_all(fill(code))
    pupil(code, 0).answer("prompts", "en", {"3": MARKER})
    approved = teaching.approved_answers(workshop, "prompts")
    result = teaching.coded_sentences(workshop, approved, Context())
    assert (result.summary["n"], result.summary["social_problems"]) == (12, 0)
    assert "1 answer that the guard withheld" in api.workshops(code).notes[0]


def test_a_sheet_reads_back_is_corrected_whole_and_is_removed(code):
    workshop = teaching.workshop_called(code)
    typed = {"words": "अग्लो, -, धेरै बोल्ने", "prompts": f"\nकिताब पढ्छ\n{MARKER}", "ratings": "5-" * 10}
    told = teaching.enter_sheet(workshop, "a", "en", typed)
    assert "Nepali sheet" in told[0] and "withheld 1 answer" in told[1]
    rows, sheet = api.workshops(code).rows, teaching.stored_sheet(workshop, "a")
    assert {row["language"] for row in rows} == {"ne"}
    teaching.enter_sheet(workshop, "a", sheet.language, sheet.typed)
    assert api.workshops(code).rows == rows
    teaching.enter_sheet(workshop, "b", "en", {"words": "tall"})
    teaching.enter_sheet(workshop, "a", "en", {"words": "high school"})
    sheets = {row["answer"]: row["sheet"] for row in api.workshops(code).rows}
    assert sheets == {"high school": 1, "tall": 2} and teaching.pupils(code) == {
        "a": 1,
        "b": 2,
    }
    teaching.remove_pupils(code, "a")
    assert answers(code) == ["tall"] and teaching.pupils(code) == {"b": 2}


def test_one_device_cannot_fill_the_seats(code, monkeypatch):
    monkeypatch.setattr(workshops, "SEATS", 6)
    monkeypatch.setattr(answering, "SEATS_OF_ONE_DEVICE", 4)
    flood = [answering.seat(code, f"dropped{n}", "one phone") for n in range(10)]
    for seat in flood:
        seat.join()
    for seat in [*flood[:4], flood[0]]:
        seat.answer("words", "en", {"1": "spam"})
    with pytest.raises(ClosedError, match="this device"):
        flood[4].answer("words", "en", {"1": "spam"})
    for number in range(2):
        pupil(code, number).answer("words", "en", {"1": "kind"})
    with pytest.raises(ClosedError, match="full"):
        pupil(code, 2)
    teaching.remove_pupils(code, flood[0].pupil)
    flood[4].answer("words", "en", {"1": "spam"})
    teaching.remove_unseated(code)
    assert api.workshops(code).summary == {"pupils": 6}


def test_a_closed_door_keeps_out_newcomers_and_the_removed_but_nobody_else(code):
    stays, goes = pupil(code, 0), pupil(code, 1)
    teaching.set_door(code, False)
    teaching.remove_pupils(code, goes.pupil)
    stays.join()
    stays.answer("words", "en", {"1": "kind"})
    with pytest.raises(ClosedError, match="Join the workshop first"):
        goes.answer("words", "en", {"1": "back"})
    with pytest.raises(ClosedError, match="door"):
        goes.join()
    teaching.set_door(code, True)
    goes.join()
    assert answers(code) == ["kind"]


@given(st.lists(st.lists(st.integers(1, 5), min_size=2, max_size=6), min_size=2, max_size=6))
def test_agreement_is_krippendorffs_ordinal_alpha(units):
    if len({value for unit in units for value in unit}) < 2:
        assert krippendorff_alpha(units) is None
        return
    table = np.array([unit + [np.nan] * (6 - len(unit)) for unit in units]).T
    theirs = krippendorff.alpha(table, level_of_measurement="ordinal")
    assert krippendorff_alpha(units) == pytest.approx(theirs)
