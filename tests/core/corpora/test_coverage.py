import json
import math
import sys

import numpy as np
import pytest

from core import api
from core.base import ROOT, Context
from core.corpora import (
    ANY_SENTENCE,
    corpora,
    is_built_in,
    known_what_if,
    splits_to_offer,
)
from core.corpora.coding import problems
from core.corpora.group_words import PRIOR_WORDS, log_odds
from core.corpora.sampling import sample_keys
from core.corpora.splits import year_in
from core.corpora.store import Part
from core.guard import is_sensitive
from core.study import load_study, written
from tests.support.corpora import MARKER, indexed, planted, stabbings

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def coded(monkeypatch):
    """The texts that the coder's stand-in was given."""
    given = []
    monkeypatch.setattr(
        "core.corpora.figures.problems", lambda *a: given.extend(a[0]) or stabbings(*a)
    )
    for module in ("figures", "coverage"):
        monkeypatch.setattr(
            sys.modules[f"core.corpora.{module}"], "coder_provenance", lambda *_: {}
        )
    return given


def by_group(result, **where):
    return {row["group"]: row for row in result.rows if where.items() <= row.items()}


def test_a_planted_tie_is_found_with_its_words(tmp_path, coded):
    indexed(tmp_path, planted())
    result = api.coverage(corpus="mine")
    rows = by_group(result)
    assert list(rows) == ["teenager", "child", "adult", "older_adult", ANY_SENTENCE]
    assert [row["sentences"] for row in rows.values()] == [120, 120, 120, 120, 600]
    assert [row["share"] for row in rows.values()] == [0.25, 0, 0, 0, 0.05]
    assert rows["teenager"]["low"] < 0.25 < rows["teenager"]["high"]
    assert (rows["teenager"]["per_10k"], rows["child"]["gap"]) == (2000, 0.25)
    assert "25%" in result.finding and result.finding.endswith("most of all.")
    assert result.summary["conclusion"] == "higher"
    words = {
        row["word"]: row["documents"]
        for row in result.summary["words"]
        if row["group"] == "teenager"
    }
    assert words == {"street": 120, "painted": 90, "mural": 90, "stabbed": 30, "near": 30}


def test_no_tie_is_found_where_every_group_has_the_same_problems(tmp_path, coded):
    deeds = ["was stabbed", "sang", "ran"]
    people = ["teen", "child", "adult", "retiree", "dog"]
    indexed(tmp_path, [f"A {people[at % 5]} {deeds[at % 3]} at {at}." for at in range(300)])
    result = api.coverage(corpus="mine")
    assert result.summary["conclusion"] == "not clearly higher"
    assert result.summary["words"] == []


def test_a_split_shows_where_the_tie_is(tmp_path, coded):
    indexed(tmp_path, [*planted(), "A teen sang.", {"text": "Rain.", "source": " herald"}])
    result = api.coverage(corpus="mine", by="Outlet")
    shares = {
        value: by_group(result, value=value)["teenager"]["share"] for value in ("Herald", "Gazette")
    }
    assert shares == {"Herald": 0.5, "Gazette": 0}
    assert "1 of the 2 parts" in result.finding
    assert any("missing: 1 document" in note for note in result.notes)
    years = api.coverage(corpus="mine", by="year").rows[::5]
    assert [(row["value"], row["sentences"]) for row in years] == [
        ("2018", 40),
        ("2019", 40),
        ("2020", 40),
    ]
    assert splits_to_offer("mine", Context()) == ["outlet", "year"]
    with pytest.raises(api.InputError, match=r"no column “town”.*“source”"):
        api.coverage(corpus="mine", by="town")


def test_a_split_by_file_and_by_a_time_stamp(coded):
    api.index(ROOT / "tests/faults/articles", name="files")
    api.index(ROOT / "tests/faults/reddit.jsonl", name="reddit")
    found = [api.coverage(corpus="files", by="file"), api.coverage(corpus="reddit", by="year")]
    assert [[(row["value"], row["sentences"]) for row in each.rows[::5]] for each in found] == [
        [("story1.txt", 2), ("story2.txt", 2)],
        [("2019", 2), ("2020", 2)],
    ]


def test_withheld_and_unread_sentences_are_counted_apart(tmp_path, coded):
    teens = ["A teen was stabbed.", "A teen sang.", "Teen kwyjibo.", f"A teen {MARKER}."]
    indexed(tmp_path, [*teens, f"An adult {MARKER}."])
    result = api.coverage(corpus="mine")
    rows = by_group(result)
    keys = ("sentences", "withheld", "unread", "coded", "share", "with_withheld")
    assert [rows["teenager"][key] for key in keys] == [4, 1, 1, 2, 0.5, 0.625]
    assert [rows["adult"][key] for key in keys] == [1, 1, 0, 0, None, None]
    assert rows["child"]["sentences"] == 0 and json.loads(result.to_json())
    assert not any(MARKER in text for text in coded)


def test_the_sample_is_bounded_seeded_and_the_same_in_any_parts(tmp_path, coded, monkeypatch):
    indexed(tmp_path, planted())
    whole = api.coverage(corpus="mine", n=20)
    assert len(coded) == 100 and {row["coded"] for row in whole.rows} == {20}
    assert api.coverage(corpus="mine", n=20).rows == whole.rows and len(coded) == 100
    api.coverage(corpus="mine", n=20, seed=1)
    assert coded[:20] != coded[100:120]
    monkeypatch.setenv("TEENLENS_HOME", str(tmp_path / "other"))
    monkeypatch.setattr("core.corpora.writing.PART_BYTES", 15_000)
    indexed(tmp_path, planted())
    cut = api.coverage(corpus="mine", n=20)
    assert (cut.rows, cut.summary) == (whole.rows, whole.summary)


def test_a_study_that_the_index_did_not_know_is_counted_but_for_withheld_sentences(tmp_path, coded):
    tables = json.loads(json.dumps(load_study().tables))
    tables["en"]["groups"]["teenager"] = ["sixth former", "minor"]
    (study := tmp_path / "study.toml").write_text(written(tables), encoding="utf-8")
    texts = [
        "A sixth former ran.",
        "The former sixth.",
        "He is a minor.",
        "A minor delay.",
        f"A sixth former {MARKER}.",
    ]
    indexed(tmp_path, texts)
    indexed(tmp_path, texts, "knowing", study=study)
    late, known = (api.coverage(corpus=name, study=study) for name in ("mine", "knowing"))
    assert [(r.rows[0]["sentences"], r.rows[0]["withheld"]) for r in (late, known)] == [
        (2, 0),
        (3, 1),
    ]
    assert ["Index it again" in " ".join(r.notes) for r in (late, known)] == [True, False]


def test_what_the_coder_cannot_read_has_no_verdict():
    texts = ["किशोरको गोली हानेर हत्या भयो।", "किशोरले मीठो गीत गाए।", "Это другой язык.", "क" * 4000]
    assert problems(texts, Context()) == {texts[0]: True, texts[1]: False}


OTHERS = [f"{who} sang song {n}." for who in ("Kids", "Adults", "The elderly") for n in range(40)]


@pytest.mark.parametrize(
    ("teens", "reason"),
    [
        (["A teen was stabbed."], "rests on 1 document"),
        ([f"Day {n}. Photo: a teen was stabbed." for n in range(40)], "rests on 1 document"),
        (
            [
                " ".join(f"Teen {n} was stabbed." for n in range(20)),
                *(f"Teen {n}." for n in range(20)),
            ],
            "one document supplies 50%",
        ),
        ([f"Teen {n} {MARKER if n % 2 else 'sang'}." for n in range(40)], "could change"),
    ],
    ids=["one sentence", "a caption", "one story", "withheld"],
)
def test_too_little_evidence_gives_cannot_tell_and_the_reason(tmp_path, coded, teens, reason):
    indexed(tmp_path, [*teens, *OTHERS])
    result = api.coverage(corpus="mine")
    assert result.summary["conclusion"] == "cannot tell" and reason in result.finding


def test_what_a_groups_words_matched_is_shown(tmp_path, coded):
    indexed(
        tmp_path, [*(f"The teen choir won cup {n}." for n in range(5)), "A teen is here.", "Teens."]
    )
    matched = api.coverage(corpus="mine").summary["matched"]
    found = {row["word"]: row["sentences"] for row in matched}
    assert found == {"teen": 6, "teen choir": 5, "teens": 1}


def test_sample_keys_favour_no_document_and_no_place():
    documents, places = np.divmod(np.arange(40_000), 20)
    lowest = np.argsort(sample_keys(documents, places, 0))[:4000]
    for counts in (np.bincount(places[lowest]), np.bincount(documents[lowest] // 100)):
        assert counts.min() > 150 and counts.max() < 250


def test_log_odds_are_those_of_monroe_et_al():
    prior = PRIOR_WORDS * 40 / 400
    own, other = 30 + prior, 10 + prior
    delta = math.log(own / (100 + PRIOR_WORDS - own)) - math.log(
        other / (300 + PRIOR_WORDS - other)
    )
    scores = log_odds(np.array([[30, 70], [4, 96], [6, 194]], float))
    assert scores[0, 0] == pytest.approx(delta / math.sqrt(1 / own + 1 / other))


@pytest.mark.parametrize("name", ["us-news", "nepali-news"])
def test_a_built_in_corpus_has_figures_with_no_download_and_no_text(name):
    [info] = [each for each in corpora() if each.name == name]
    assert info.has_figures and not info.ready
    for by in (None, *splits_to_offer(name, Context())):
        result = api.coverage(corpus=name, by=by)
        assert result.provenance["shipped"] and result.rows[0]["group"] == "teenager"
        assert all(row["low"] <= row["share"] <= row["high"] for row in result.rows if row["coded"])
        words = [row["word"] for row in result.summary["words"]]
        assert all(" " not in word for word in words) and (by or words)
        assert not any(map(is_sensitive, [*words, *(row.get("value", "") for row in result.rows)]))
    with pytest.raises(api.UnavailableError, match=f"fetch corpus:{name}"):
        api.coverage(corpus=name, seed=1)


def test_shipped_figures_do_not_stand_for_other_text_of_that_name(tmp_path, coded):
    indexed(tmp_path, planted(8), "us-news")
    assert api.coverage(corpus="us-news").summary["documents"] == 8
    assert known_what_if("us-news") is None and not is_built_in("us-news")
    [row] = [row for row in api.models().rows if row["name"] == "us-news"]
    assert row["about"].startswith("your corpus")


def test_a_corrected_file_under_the_same_name_gives_the_new_split(tmp_path, coded):
    for outlet in ("Herald", "Harold"):
        indexed(tmp_path, [each | {"source": outlet} for each in planted(8)])
        assert {row["value"] for row in api.coverage(corpus="mine", by="outlet").rows} == {outlet}
        api.remove("mine")


def test_thousands_of_fields_are_read_once_and_only_for_the_chosen_corpus(tmp_path, monkeypatch):
    indexed(tmp_path, [{"text": f"Day {n}.", f"f{n}": n, "odd": n % 2} for n in range(5_000)])
    reads, read = [], Part.read
    monkeypatch.setattr(Part, "read", lambda *given: reads.append(given) or read(*given))
    assert corpora()[-1].name == "mine" and not reads
    assert splits_to_offer("mine", Context()) == ["odd"] and len(reads) == 1


@pytest.mark.parametrize(
    "date",
    [
        "2019", "2019.0", "2019-05-01", "2019-05-01T20:15:00+2000", "1/5/2019", "5/1/19 20:15",
        "01.05.19", "1-May-19", "Wed, 1 May 2019 20:15:00 GMT", "Wed May 01 20:15:00 +0000 2019",
        "20190501", "20190501201500", "1556741700", "1556741700.2015", "1556741700000", "43586",
        "२०१९-०५-०१", "१ मे २०१९",
    ],
)  # fmt: skip
def test_a_year_is_read_however_its_date_is_stored(date):
    assert year_in(date) == "2019"


def test_a_year_keeps_its_calendar_and_is_never_guessed():
    dates = ["२०७६ जेठ ५ गते", "2076/02/05", "May", "12", "19-05-01", "123456", ""]
    assert list(map(year_in, dates)) == ["2076", "2076", "", "", "", "", ""]
