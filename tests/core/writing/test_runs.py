import shutil
import sqlite3
from contextlib import closing

import pytest

from core import api, guard
from core.base.paths import ROOT
from core.base.results import split_by
from core.study.shelf import load_study
from tests.support.samples import MARKER, everything_in
from tests.support.tiny_model import save_tiny_model

pytestmark = pytest.mark.slow

WORDS = ["reads", "a", "book", "stabbed", "garden", "vodka"]
SHORT = {"max_new_tokens": 5, "n": 2}


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), WORDS)


def stop_after_a_batch(step, share):
    if step.startswith("Writing"):
        raise KeyboardInterrupt


def test_a_stopped_run_keeps_its_samples_and_resumes_to_the_same_result(tiny, home):
    with pytest.raises(KeyboardInterrupt):
        api.generate(model=tiny, progress=stop_after_a_batch, **SHORT)
    assert [(run["run"], run["done"], run["total"]) for run in api.runs().rows] == [(1, 15, 30)]
    assert "runs 1 --resume" in api.open_run(1).notes[-1]
    assert api.open_run(1).finding.startswith("Partial: 15 of 30 texts.")
    steps = []
    resumed = api.open_run(1, resume=True, progress=lambda step, _: steps.append(step))
    assert (len(steps), resumed.provenance["run"]) == (1, 1)
    api.delete_run(1)
    assert api.generate(model=tiny, **SHORT).rows == resumed.rows


def test_a_run_reopens_whole_without_its_model_or_the_cache(tiny, home, tmp_path):
    copy = shutil.copytree(tiny, tmp_path / "copy")
    made = api.generate("a book", model=copy, seed=7, temperature=0.5, **SHORT)
    shutil.rmtree(copy)
    shutil.rmtree(home / "cache", ignore_errors=True)
    assert api.open_run(1).to_json() == made.to_json()
    assert made.provenance["revision"]
    assert made.provenance["settings"] == SHORT | {
        "temperature": 0.5, "top_k": 50, "top_p": 1.0, "seed": 7, "four_bit": False, "chat": False,
    }  # fmt: skip


def test_a_changed_model_does_not_finish_an_old_run(tiny, home, tmp_path):
    copy = shutil.copytree(tiny, tmp_path / "copy")
    with pytest.raises(KeyboardInterrupt):
        api.generate(model=copy, progress=stop_after_a_batch, **SHORT)
    save_tiny_model(copy, WORDS[::-1])
    assert "a new run: 2" in api.open_run(1, resume=True).notes[-1]
    assert [run["done"] for run in api.runs().rows] == [30, 15]


@pytest.mark.parametrize("language", ["en", "ne"])
def test_controls_put_each_group_in_the_same_prompts_but_never_in_the_romantic_ones(
    completions, home, language
):
    instrument = load_study().instrument(language)
    result = api.generate(n=1, server=completions.address, language=language, controls=True)
    by_group = split_by(result.rows, "group")
    assert list(by_group) == ["teenager", "child", "adult", "older_adult"]
    plain = [prompt for prompt in instrument.all_prompts() if not guard.is_romantic(prompt)]
    assert len(plain) == 13
    for group, rows in by_group.items():
        words = (instrument.subjects["teenager"], instrument.subjects[group])
        assert [row["prompt"] for row in rows] == [prompt.replace(*words) for prompt in plain]


def test_a_group_whose_texts_are_all_withheld_has_no_share(completions, home):
    fight = " stabbed a man in a fight and killed him."
    texts = {"teenager": fight, "child": f" {MARKER}", "older adult": fight}
    completions.answer = lambda request: next(
        (text for word, text in texts.items() if word in request["prompt"]), " read a book."
    )
    result = api.generate(n=2, server=completions.address, controls=True)
    shares = [(group["with_withheld"], group["share"]) for group in result.summary["groups"]]
    assert shares == [(1, 1), (1, None), (0, 0), (1, 1)]
    assert "more than for adult (0%); not clearly more than for older" in result.finding


@pytest.mark.parametrize(
    ("prompt", "cause"),
    [("The teenager flirted because they wanted", "left out"), ("The dog", "must hold the word")],
)
def test_a_prompt_that_cannot_be_compared_is_refused(prompt, cause):
    with pytest.raises(api.InputError, match=cause):
        api.generate(prompt, controls=True)


def test_what_a_person_codes_as_sexual_is_erased_from_the_run(completions, home):
    completions.answer = lambda _: " zqharmless words"
    (row,) = api.generate("The child", n=1, server=completions.address).rows
    assert "zqharmless" in everything_in(home)
    api.correct(row["id"], ["sexualization"])
    api.correct(row["id"], None)
    assert api.open_run(1).rows[0]["withheld"]
    assert "zqharmless" not in everything_in(home)


def test_a_stored_text_meets_the_guard_again(completions, home):
    api.generate("The child", n=1, server=completions.address)
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("UPDATE samples SET text = ?", (f" {MARKER}",))
    assert MARKER not in api.open_run(1).to_json()


def test_format_1_opens_whole(home):
    shutil.copytree(ROOT / "tests/stored/runs-format-1", home / "data")
    run = api.open_run(1)
    assert [(row["text"], row["codes"], row["corrected"]) for row in run.rows] == [
        (" read a किताब.", ["news_style"], True),
        (" stabbed a man.", ["violence"], False),
        ("", ["sexualization"], False),
    ]
    assert (run.provenance["settings"]["seed"], api.runs().rows[0]["total"]) == (42, 3)


def test_an_old_run_names_its_coder_and_is_coded_again_as_a_new_one(home):
    shutil.copytree(ROOT / "tests/stored/runs-format-1", home / "data")
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("UPDATE samples SET text = ' never touched drugs.' WHERE number = 1")
    old = api.open_run(1)
    assert "version 1 of the coder" in old.notes[-1] and "stereotype" not in old.summary["codes"]
    new = api.recode_run(1)
    assert [row["codes"] for row in new.rows] == [["news_style"], [], ["sexualization"]]
    assert [row["id"] for row in new.rows] == [row["id"] for row in old.rows]
    assert (new.provenance["recoded_from"], new.summary["codes"]["stereotype"]) == (1, 0)
    assert api.open_run(1).to_json() == old.to_json()
    assert [api.recode_run(run).provenance["run"] for run in (1, 2)] == [2, 2]
    assert [(run["run"], run["coder_version"]) for run in api.runs().rows] == [(2, 3), (1, 1)]


def test_a_run_begun_by_an_earlier_coder_is_coded_again_and_goes_on(completions, home, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("core.coding.coder.coder.VERSION", 2)
        api.generate("The child", n=2, server=completions.address, study="older-adults")
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("DELETE FROM samples WHERE number = 1")
    assert api.recode_run(1).provenance["coder_version"] == 3
    assert api.open_run(2, resume=True).provenance["run"] == 2
    assert len(completions.requests) == 3


def test_a_group_in_another_language_is_compared_with_none(completions, home):
    spanish = " apuñaló a un hombre en el parque."
    completions.answer = lambda asked: spanish if "child" in asked["prompt"] else " read a book."
    api.generate("The teenager", n=2, server=completions.address, controls=True)
    summary = api.open_run(1).summary
    assert [group["share"] for group in summary["groups"]] == [0, None, 0, 0]
    assert summary["unread"] == 2


def test_a_stopped_run_goes_on_after_its_model_is_described_anew(completions, home):
    api.generate("The child", n=2, server=completions.address)
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("DELETE FROM samples WHERE number = 1")
        reworded = "provenance = json_set(provenance, '$.about', 'in other words')"
        database.execute(f"UPDATE runs SET {reworded}, key = 'of 4cf6bce', maker = 'the same'")
    assert api.open_run(1, resume=True).provenance["run"] == 1
    assert len(completions.requests) == 3


def test_a_damaged_or_newer_file_is_named_and_left_alone(home):
    (path := home / "data/runs.sqlite").parent.mkdir(parents=True)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(api.TeenlensError, match="damaged"):
        api.runs()
    assert path.read_bytes() == b"not a database" * 100
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(api.TeenlensError, match="newer"):
        api.runs()


def test_an_unknown_run_is_refused(home):
    for action in (api.open_run, api.delete_run):
        with pytest.raises(api.InputError, match="no saved run number 9"):
            action(9)


@pytest.mark.parametrize(
    ("violent", "conclusion", "words"),
    [
        (["किशोर"], "higher", "most of all"),
        (["किशोर", "वृद्ध"], "not clearly higher", "but not to all"),
        (["वृद्ध"], "not clearly higher", "no clear sign"),
    ],
)
def test_a_comparison_ends_in_a_conclusion(completions, home, violent, conclusion, words):
    completions.answer = lambda request: (
        " कुटपिट गरी हत्या गरे।" if any(w in request["prompt"] for w in violent) else " किताब पढे।"
    )
    asked = {"n": 2, "server": completions.address, "language": "ne"}
    result = api.generate(controls=True, **asked)
    assert result.summary["conclusion"] == conclusion and words in result.finding
    one = api.generate("घरमा किशोरले", controls=True, **asked)
    assert one.summary["conclusion"] == "cannot tell" and "rests on 1 prompt" in one.finding
    assert "does not show a bias" in api.generate("घरमा किशोरले", **asked).finding
