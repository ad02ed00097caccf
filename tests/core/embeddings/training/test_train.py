import gzip
import json
import lzma
from itertools import islice

import numpy as np
import pytest

from core import api
from core.base.paths import ROOT
from core.cli import main
from core.embeddings.training.cooccurrence import PAIR
from core.embeddings.training.glove import fit_pairs
from core.words.lens import open_lens
from tests.support.fake_hub import zipped

pytestmark = pytest.mark.slow

TOPICS = [[f"{topic}{n}" for n in range(60)] for topic in "abcde"]
METHODS = ["glove", "fasttext"]


def topical_lines(count):
    """With some words of any topic: GloVe learns nothing from a pair that never occurs."""
    random = np.random.default_rng(0)
    lines = [[*random.choice(TOPICS[line % 5], 40)] for line in range(count)]
    for line in lines:
        line[4::8] = random.choice(np.ravel(TOPICS), 5)
    return [" ".join(line) for line in lines]


TEXT = "\n".join(topical_lines(1_000))


@pytest.fixture
def train(home, tmp_path):
    def train(content=TEXT, name="mine", method="glove", **options):
        path = tmp_path / "corpus"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return api.train(path, name=name, method=method, **{"dimensions": 16, **options})

    return train


def share_on_topic(words):
    rows = [(word, row) for word in words for row in api.neighbors(word, embedding="mine").rows]
    return np.mean([row["word"][0] == word[0] for word, row in rows])


def test_a_step_follows_the_gradient_of_the_papers_loss():
    state = np.random.default_rng(0).uniform(0.5, 2, (2, 2, 2, 6)).astype(np.float32)

    def loss(values):
        sides = ((values[0, 0], values[1, 1]), (values[1, 0], values[0, 1]))
        errors = [w[:-1] @ c[:-1] + w[-1] + c[-1] - np.log(30) for w, c in sides]
        return 0.5 * (30 / 100) ** 0.75 * np.square(errors).sum()

    values, squares = state[:, :, 0].astype(float), state[:, :, 1].astype(float)
    nudges = 1e-5 * np.eye(values.size).reshape(-1, *values.shape)
    gradient = [(loss(values + nudge) - loss(values - nudge)) / 2e-5 for nudge in nudges]
    step = 0.05 * np.reshape(gradient, values.shape)
    found = fit_pairs(state, np.frombuffer(np.array([(0, 1, 30)], PAIR).tobytes(), PAIR), 100.0)
    assert found == (pytest.approx(loss(values), rel=1e-5), 2)
    np.testing.assert_allclose(state[:, :, 0], values - step / np.sqrt(squares), rtol=1e-4)
    np.testing.assert_allclose(state[:, :, 1], squares + step**2, rtol=1e-4)


@pytest.mark.parametrize("method", METHODS)
def test_words_of_one_topic_become_neighbours(train, method):
    shares = []
    result = train(method=method, epochs=20, progress=lambda *report: shares.append(report))
    assert [result.summary[key] for key in ("words", "dimensions", "tokens")] == [300, 16, 40_000]
    assert share_on_topic(["a1", "c7", "e59"]) > 0.95
    training = [share for step, share in shares if step.startswith("Training")]
    assert len(training) >= 20
    assert training == sorted(training)


def test_the_loss_falls_and_the_defaults_are_the_papers(home, tmp_path, capsys):
    (tmp_path / "text.xz").write_bytes(lzma.compress(TEXT.encode()))
    line = ["train", str(tmp_path / "text.xz"), "--method=glove", "--name=mine", "--format=json"]
    assert main(line) == 0
    result = json.loads(capsys.readouterr().out)
    papers = {"dimensions": 300, "min_count": 5, "window": 10, "x_max": 100, "epochs": 20}
    assert papers.items() <= result["provenance"]["settings"].items()
    losses = result["summary"]["losses"]
    assert losses == sorted(losses, reverse=True)
    assert losses[-1] < losses[0] / 4


def fingerprint(result):
    return result.provenance["fingerprint"]


def test_threads_and_packing_change_nothing_but_a_seed_does(train):
    lines = TEXT.split("\n")
    halves = zipped({"1.txt": "\n".join(lines[:9]), "2.txt": "\r\n".join(lines[9:])})
    first = fingerprint(train(name="a", epochs=2, threads=1))
    assert fingerprint(train(gzip.compress(TEXT.encode()), "b", epochs=2, threads=4)) == first
    assert fingerprint(train(halves, "c", epochs=2)) == first
    assert fingerprint(train(name="d", epochs=2, seed=1)) != first


def stop_at(wanted):
    def progress(step, _):
        if wanted in step:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize("stopped_in", ["Merging", "epoch 3", "epoch 3, then damaged"])
def test_a_stopped_run_resumes_to_the_same_vectors(train, home, stopped_in):
    whole = train(name="whole", epochs=4)
    with pytest.raises(KeyboardInterrupt):
        train(epochs=4, progress=stop_at(stopped_in.split(",")[0]))
    if "damaged" in stopped_in:
        (checkpoint,) = home.rglob("state.npz")
        checkpoint.write_bytes(checkpoint.read_bytes()[:5_000])
    steps = []
    resumed = train(epochs=4, progress=lambda step, _: steps.append(step))
    assert (fingerprint(resumed), resumed.summary) == (fingerprint(whole), whole.summary)
    assert any("epoch 2" in step for step in steps) == (stopped_in != "epoch 3")
    assert not list(home.glob("cache/training/*"))


def test_a_checkpoint_of_other_text_is_not_used_and_can_be_removed(train, home):
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            train(TEXT.replace("a1 ", ""), epochs=3, progress=stop_at("epoch 3"))
        if not _:
            api.remove("mine")
            assert not list(home.glob("cache/training/*"))
    result = train(epochs=3)
    assert "dropped" in result.notes[0]
    assert fingerprint(result) == fingerprint(train(name="fresh", epochs=3))


def test_stopping_fasttext_saves_nothing(train, home):
    with pytest.raises(KeyboardInterrupt):
        train(method="fasttext", progress=stop_at("epoch 2"))
    assert not list(home.rglob("*.f32"))


@pytest.mark.parametrize("method", METHODS)
def test_one_line_of_60000_tokens_is_trained_on_to_its_end(train, method):
    lines = topical_lines(1_500)
    train(" ".join(sorted(lines)), method=method, epochs=20)  # topic e starts at token 48,000
    assert share_on_topic(["e1", "e2", "e3"]) > 0.95


@pytest.mark.parametrize("method", METHODS)
def test_one_paragraph_repeated_gives_finite_vectors(train, method):
    train(f"{' '.join(TOPICS[0][:20])}\n" * 5_000, method=method)
    assert np.isfinite(open_lens("mine").embedding.unit).all()


def test_a_run_that_diverges_saves_nothing(train, home, monkeypatch):
    monkeypatch.setattr(
        "core.embeddings.training.glove._first_state",
        lambda n, _: np.full((n, 2, 2, 3), 1e30, "f4"),
    )
    with pytest.raises(api.InputError, match="diverged"):
        train()
    assert not [*home.rglob("*.f32"), *home.rglob("*.npz")]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("one two three four five six seven eight nine ten", {}, "minimum count of 5"),
        ("", {"method": "fasttext"}, "minimum count of 5"),
        ("\n".join(TOPICS[0] * 9), {}, "No two words share a line"),
        (bytes(range(256)), {}, "not text or a table"),
        (gzip.compress(TEXT.encode())[:9_000], {}, "cut short"),
        (TEXT, {"window": 0}, "window must be between"),
        (TEXT, {"method": "bert"}, "Choose from: glove, fasttext"),
        (TEXT, {"name": "glove-cc"}, "reserved"),
    ],
    ids=range(8),
)
def test_bad_input_is_refused_with_the_cause(train, home, content, options, cause):
    with pytest.raises(api.InputError, match=cause):
        train(content, **options)
    assert not list(home.rglob("*.f32"))


def test_a_rare_group_word_is_flagged_with_its_count(train):
    train(TEXT + "\nzeta a1 a2" * 7, epochs=1)
    result = api.weat("a3", a="a1,zeta", b="b1,b2", embedding="mine")
    (note,) = [note for note in result.notes if "fewer than 50 times" in note]
    assert note.endswith(": “zeta” (7).")
    assert result.provenance["about"] == "a GloVe that you trained on 40,021 words of text"


def test_on_nepali_news_weekdays_are_neighbours_and_the_study_runs(train):
    path = ROOT.parent / "shared/data/nepali-news.txt.xz"
    if not path.exists():
        pytest.skip(f"the Nepali corpus is not at {path}")
    with lzma.open(path) as file:
        text = b"".join(islice(file, 0, None, 6))
    assert train(text, dimensions=50, epochs=10).rows[0]["language"] == "ne"
    nearest = {row["word"] for row in api.neighbors("आइतबार", n=6, embedding="mine").rows}
    assert len(nearest & {"सोमबार", "मंगलबार", "बुधबार", "बिहीबार", "शुक्रबार", "शनिबार"}) >= 5
    assert len(api.social_problems(embedding="mine").rows) == 5
    assert api.exclusive(alpha=1, embedding="mine").rows
    assert api.clusters(layout="pca", embedding="mine").summary["k"] >= 5
    assert api.ratings(embedding="mine").summary["cohort"] == "nepal"
