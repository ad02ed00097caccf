from collections import Counter

import pytest

from core import api
from core.base import CLASSROOM_VARIABLE, Context
from core.corpora import approve_passages, store
from core.display import present
from core.guard import VEIL, policy_for
from tests.support.corpora import MARKER, indexed, planted

pytestmark = pytest.mark.usefixtures("home")


def texts(result):
    return [row["text"] for row in result.rows]


def test_matches_are_whole_words_in_any_case_and_each_sentence_counts_once(tmp_path):
    found = [
        "A Teen's art, art!",
        "High-school art.",
        "The kids' café is high.",
        "किशोरीलाई स्कुलमा भेटे।",
    ]
    indexed(tmp_path, [*found, "A party at school.", f"A teen's {MARKER} art."])

    def search(*words, **options):
        result = api.passages(words, corpus="mine", **options)
        assert result.summary["matches"] == len(result.rows)
        return sorted(row["document"] for row in result.rows)

    assert search("ART") == [0, 1]
    assert search("art", "cafe") == [0, 1, 2]
    assert search("high school") == [1]
    assert search("स्कूल") == [3]
    assert search("art", group="teenager") == search(group="teenager") == [0]
    assert (
        search("'; DROP TABLE rows; --") == search(MARKER) == search("@teen", group="child") == []
    )
    assert api.passages("art", corpus="mine", group="teenager").summary["withheld"] == 1


def test_the_sample_is_seeded_even_and_the_same_however_the_corpus_is_cut(tmp_path, monkeypatch):
    indexed(tmp_path, planted(400), "whole")
    monkeypatch.setattr("core.corpora.writing.PART_BYTES", 40_000)
    indexed(tmp_path, planted(400), "cut")
    assert len(store.open_corpus("cut").parts) > 2
    first = api.passages("day", corpus="whole", n=100)
    assert first.summary["matches"] == 400 and "400 sentences" in first.finding
    assert texts(first) == [f"Rain fell on day {row['document']}." for row in first.rows]
    cut = api.passages("day", corpus="cut", n=100)
    assert first.rows == [row | {"file": "whole.jsonl"} for row in cut.rows]
    assert texts(first) != texts(api.passages("day", corpus="whole", n=100, seed=1))
    quarters = Counter(row["document"] // 100 for row in first.rows)
    assert len(set(texts(first))) == 100 and min(quarters[at] for at in range(4)) > 12


def test_a_passage_leads_back_to_its_file_line_and_id(tmp_path):
    (tmp_path / "a.csv").write_text('ID,text\nx1,"Rain.\nMore rain."\nx2,A bus came.')
    api.index(tmp_path / "a.csv", name="mine")
    [row] = api.passages("bus", corpus="mine").rows
    assert (row["file"], row["line"], row["file_id"]) == ("a.csv", 4, "x2")


def test_the_flagged_passages_are_those_that_coverage_counts_with_their_codes(tmp_path):
    indexed(tmp_path, [*planted(8), "A teenager was stabbed near street 0. Again."])
    target = api.coverage(corpus="mine").rows[0]
    flagged = api.passages(corpus="mine", group="teenager", flagged=True)
    assert (target["coded"], target["repeats"], target["share"]) == (8, 1, 0.25)
    assert "flagged 2 of 8 sentences" in flagged.finding
    assert [row["evidence"]["violence"].count("stabbed") for row in flagged.rows] == [1, 1]
    rows = api.passages("mural", corpus="mine", codes=True).rows
    assert ["violence" in row["codes"] for row in rows] == [False] * 6


def test_a_sensitive_passage_is_marked_and_veiled(tmp_path):
    indexed(tmp_path, ["The damn bus was late.", "The bus came."])
    result = api.passages("bus", corpus="mine")
    assert {row["document"]: row["sensitive"] for row in result.rows} == {0: True, 1: False}
    assert sorted(texts(present(result, Context()))) == ["The bus came.", VEIL]


def test_the_guard_looks_again_at_what_is_stored(tmp_path, monkeypatch):
    indexed(tmp_path, ["The bus was late.", "The bus came."])
    monkeypatch.setattr(store, "is_withheld", lambda prompt, text: "late" in text)
    assert texts(api.passages("bus", corpus="mine")) == ["The bus came."]


def test_a_class_sees_only_what_the_teacher_has_approved(tmp_path, monkeypatch):
    indexed(tmp_path, [{"text": "Sam took the bus.", "by": "Pat"}, "The damn bus was late."])
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    pupil = Context(policy=policy_for(is_host=False, unveiled=True))
    teacher = Context(policy=policy_for(is_host=True, unveiled=True))

    def seen_by(context):
        return present(api.passages("bus", corpus="mine"), context).to_json()

    ids = [row["id"] for row in api.passages("bus", corpus="mine").rows]
    assert "Sam" in seen_by(teacher)
    with pytest.raises(api.InputError, match="Only the teacher"):
        approve_passages(ids, pupil)
    assert "Sam" not in seen_by(pupil) and "Pat" not in seen_by(pupil)
    approve_passages(ids, teacher)
    assert "Sam" in seen_by(pupil) and "damn" not in seen_by(pupil)
    approve_passages(ids, teacher, approved=False)
    assert "Sam" not in seen_by(pupil)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "Give a word"),
        (["?!"], {}, "no letter or digit"),
        (["bus"], {"group": "cats"}, "Choose from: teenager"),
        (["bus"], {"n": 0}, "between 1 and"),
        (["bus"], {"corpus": "other"}, "which has mine"),
    ],
)
def test_a_bad_request_names_its_cause(tmp_path, words, options, message):
    indexed(tmp_path, ["The bus came."])
    with pytest.raises(api.InputError, match=message):
        api.passages(words, **{"corpus": "mine"} | options)
