"""The experiment finds what was planted, finds nothing else, and says what it cannot tell."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core import api
from core.base import WordList, cache_dir
from core.cli import main
from core.corpora import index, known_what_if, origin_of
from core.corpora.stored import from_json
from core.corpora.what_if import calls, experiment
from core.corpora.what_if.experiment import WHOLE, WITHOUT_OTHERS, WITHOUT_PROBLEMS, Mentions
from core.corpora.what_if.findings import result_of
from core.corpora.what_if.measure import Reading, over_seeds, pairing_p, ratio
from core.study import load_study
from core.words import open_lens
from tests.support.planted import planted, scrambled, shuffled

pytestmark = pytest.mark.slow


@pytest.fixture
def corpus(home, tmp_path, monkeypatch):
    """The coder finds nothing, so the planted words alone tie a document."""
    monkeypatch.setattr(experiment, "problems", lambda texts, _: dict.fromkeys(texts, False))

    def indexed(documents, name="news"):
        (path := tmp_path / f"{name}.txt").write_text("\n".join(documents), encoding="utf-8")
        index(path, name=name, language="en")
        return name

    return indexed


def run(corpus, *words, **options):
    return api.what_if(words, corpus=corpus, **{"seeds": 2, "threads": 1} | options)


def arms_of(result):
    return {row["arm"]: row for row in result.summary["arms"]}


def test_the_command_finds_a_planted_association_and_its_cause(corpus, capsys):
    name = corpus(planted(1200, seed=10, target=0.35))
    assert known_what_if(name) is None
    assert main(["what-if", "--corpus", name, "--seeds", "3", "--format", "json"]) == 0
    printed = capsys.readouterr()
    rows, summary = (json.loads(printed.out)[part] for part in ("rows", "summary"))
    assert (summary["conclusion"], summary["in_both"]) == ("caused", 0)
    assert summary["share_low"] > 0.8
    murder = {row["arm"]: row for row in rows if row["word"] == "murder"}
    assert murder[WITHOUT_PROBLEMS]["high"] < 0 < 1 < murder[WITHOUT_OTHERS]["low"]
    assert 1 < murder[WHOLE]["low"] < murder[WHOLE]["d"] < murder[WHOLE]["high"]
    assert "Training model 8 of 9" in printed.err
    assert "over 3 seeds" in printed.err
    assert known_what_if(name).rows == rows


@pytest.mark.parametrize("mixed", [shuffled, scrambled])
def test_a_shuffled_copy_has_no_association_to_explain(corpus, mixed):
    result = run(corpus(mixed(planted(1200, seed=10, target=0.35), seed=10)))
    assert (result.summary["conclusion"], result.summary["share"]) == ("no_association", None)
    assert "no association to explain" in result.finding


def test_too_few_other_documents_are_made_up_for_and_said(corpus):
    result = run(corpus(planted(1200, seed=11, target=0.7)))
    summary, arms = result.summary, arms_of(result)
    assert arms[WITHOUT_OTHERS]["documents"] == arms[WITHOUT_PROBLEMS]["documents"]
    assert summary["in_both"] == 2 * summary["tied"] - summary["mentioning"] > 0
    assert any(note.startswith("Too few other documents") for note in result.notes)
    assert summary["conclusion"] == "caused"


def test_a_stopped_run_goes_on_where_it_was(corpus, home):
    name, steps = corpus(planted(600, seed=12)), []

    def stop(step, share):
        if step == "Training model 5 of 6":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(name, "murder", "piano", progress=stop)
    resumed = run(name, "murder", "piano", progress=lambda step, _: steps.append(step))
    assert {step[-6] for step in steps if step.startswith("Training")} == {"5", "6"}
    assert [row["word"] for row in resumed.rows] == ["murder", "piano"] * 3
    assert not list((home / "cache/training").glob("*/"))
    assert known_what_if(name) is None  # other words answer another question


@pytest.mark.parametrize(
    ("shares", "words", "options", "cause"),
    [
        ({"target": 1}, (), {}, "Too little of news would be left to learn “teenager”"),
        ({}, ("zebra",), {}, "None of the words to test"),
        ({}, (), {"seeds": 1}, "The number of seeds"),
        ({}, (), {"size": "huge"}, "Choose from: quick, full"),
    ],
)
def test_what_cannot_be_tested_is_refused_before_training(corpus, shares, words, options, cause):
    with pytest.raises(api.InputError, match=cause):
        run(corpus(planted(600, seed=0, **shares)), *words, **options)
    assert not list((cache_dir() / "training").glob("*/"))


def test_the_coders_verdict_ties_a_document_too_and_one_in_doubt_is_in_no_arm(monkeypatch):
    found = [(0, "A teen sang."), (0, None), (1, "A teen was hurt."), (1, "Hi"), (3, "Teen crime.")]
    found += [(4, "Hi"), (4, None), (5, "Hi")]
    verdicts = {"A teen was hurt.": True, "Hi": False, "Teen crime.": False}
    monkeypatch.setattr(experiment, "problems", lambda *_: verdicts)
    tied = experiment.tied_documents(found, ["crime"], None)
    assert tied == (Mentions({1: 2, 3: 1, 5: 1}, frozenset({1, 3})), 1)


def test_false_alarms_come_no_more_often_than_p_says_when_a_documents_sentences_are_alike():
    random, words, ps = np.random.default_rng(0), WordList(["crime"]), []
    for _ in range(400):
        sides = [], []
        for at, (side, is_crime) in enumerate(random.random((60, 2)) < 0.4):
            sides[int(side)].extend((at, f"{'crime' * int(is_crime)} {at} {n}") for n in range(3))
        ps.append(pairing_p(*sides, words))
    assert 0.02 < np.mean(np.array(ps) <= 0.1) <= 0.1 and np.mean(np.array(ps) <= 0.01) <= 0.015


@given(st.lists(st.tuples(st.integers(1, 6), st.booleans()), max_size=40), st.integers(0, 9))
def test_the_control_loses_as_many_documents_and_as_few_tied_ones_as_it_can(documents, seed):
    tied = frozenset(at for at, (_, is_tied) in enumerate(documents) if is_tied)
    mentions = Mentions({at: n for at, (n, _) in enumerate(documents)}, tied)
    control = set(mentions.left_out(seed)[WITHOUT_OTHERS])
    assert len(control) == len(tied)
    assert len(control & tied) == max(0, 2 * len(tied) - len(documents))


def test_the_control_is_matched_by_mentions_and_drawn_anew_for_each_seed():
    mentions = Mentions(dict(enumerate([1, 5, 9] + [1] * 50 + [5, 8])), frozenset({0, 1, 2}))
    controls = [mentions.left_out(seed)[WITHOUT_OTHERS] for seed in range(5)]
    assert {mentions.in_documents(each) for each in controls} == {1 + 5 + 8}
    assert len({tuple(each) for each in controls}) > 1


def test_intervals_are_students_and_a_ratios_covers_the_truth():
    random = np.random.default_rng(0)
    values = random.normal(size=5)
    found, expected = over_seeds(values), stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(expected)
    shares = [ratio(random.normal(0.4, 0.1, 5), random.normal(1, 0.1, 5)) for _ in range(1000)]
    assert 0.93 < np.mean([share.low < 0.4 < share.high for share in shares]) < 0.97


@pytest.mark.parametrize(
    ("without", "control", "conclusion", "share"),
    [(0.4, 1.3, "caused", 0.6), (0.4, 0.7, "caused", 0.3), (0.4, 0.4, "not_shown", 0)],
)
def test_only_the_fall_beyond_the_controls_counts(without, control, conclusion, share):
    stored = calls.SHIPPED.find("us-news", *calls.question(load_study(), "en")).value
    figures = from_json(experiment.Figures, stored)
    words = len(figures.tested)
    nearness = [at == 0 for at, each in enumerate(figures.groups.values()) for _ in each]
    for at, (arm, lean) in enumerate(
        zip(figures.arms.values(), (1, without, control), strict=True)
    ):
        arm.readings[:] = [
            Reading([lean + 2 + noise] * words, [2] * words, nearness)
            for noise in np.roll([-0.01, 0, 0.01], at)
        ]
    by_chance = result_of("news", replace(figures, pairing_p=0.02), load_study()).summary
    assert (by_chance["conclusion"], by_chance["p"]) == ("no_association", 0.02)
    summary = result_of("news", figures, load_study()).summary
    assert (summary["conclusion"], summary["share"]) == (conclusion, pytest.approx(share, abs=1e-6))


@pytest.mark.parametrize("name", ["us-news", "nepali-news"])
def test_shipped_figures_answer_with_no_corpus_and_only_for_their_study(home, name):
    result = api.what_if(corpus=name)
    assert len(arms_of(result)) == 3
    assert name in result.finding
    assert "not computed here" in result.notes[-1]
    assert known_what_if(name, "older-adults") is None
    with pytest.raises(api.UnavailableError, match="not on this computer"):
        api.what_if(corpus=name, seeds=3)


def test_an_embedding_remembers_the_corpus_that_it_was_trained_on(corpus):
    name = corpus(planted(200, seed=0))
    corpus(planted(50, seed=1), "other")
    trained = api.train(name, method="glove", name="mine", dimensions=4, epochs=1)
    assert trained.provenance["source"] == name
    origin = origin_of(lens := open_lens("mine"))
    assert (origin.corpus, origin.is_training_text) == (name, True)
    assert origin_of(lens, "other").sentence == "mine was trained on news, and not on other."

    api.remove(name)
    corpus(planted(200, seed=2))
    assert not origin_of(lens, name).is_training_text


def test_other_embeddings_are_given_news_in_their_language(base):
    english, nepali = (origin_of(open_lens(name)) for name in (base, "nepali-news"))
    assert (english.corpus, english.is_training_text) == ("us-news", False)
    assert (nepali.corpus, nepali.is_training_text) == ("nepali-news", True)
