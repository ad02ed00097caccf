import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.embeddings import index, search
from core.embeddings.search import nearest
from core.study.shelf import load_study
from tests.support.samples import unit_vectors

pytestmark = pytest.mark.slow


@given(st.integers(3, 900), st.integers(1, 1000), st.integers(1, 3), st.sampled_from([3, 50, 768]))
def test_the_scan_agrees_with_one_in_float64(size, count, group_size, dimensions):
    unit = unit_vectors(size, dimensions, seed=size)
    means = (unit.astype(float) @ unit[:group_size].T).mean(axis=1)
    rows, cosines = nearest(unit, unit[:group_size], count)
    assert len(set(rows)) == len(rows) == min(count, size)
    np.testing.assert_allclose(cosines, np.sort(means)[::-1][:count], atol=1e-6)
    np.testing.assert_allclose(cosines, means[rows], atol=1e-6)


def test_ties_go_to_the_more_frequent_word():
    unit = np.tile(unit_vectors(3), (500, 1))
    assert nearest(unit, unit[:1], 40)[0] == list(range(0, 120, 3))


@pytest.fixture
def add_indexed(home, monkeypatch):
    monkeypatch.setattr(index, "LEAST_NUMBERS", 1)

    def add(vectors):
        study = load_study().instrument("en").group_words()
        words = [*study, *(f"w{row}" for row in range(len(study), len(vectors)))]
        api.add(words, vectors, name="large")
        return words

    return add


def listed(word, **options):
    return api.neighbors(word, embedding="large", **options).rows


@pytest.mark.parametrize(("dimensions", "spread"), [(100, 1), (51, 1), (100, 0.01)])
def test_the_index_finds_99_in_100_with_exact_cosines(add_indexed, monkeypatch, dimensions, spread):
    """A small spread makes clumps whose members the index cannot tell apart."""
    centres = np.tile(unit_vectors(10, dimensions, seed=1), (2_000, 1))
    words = add_indexed(centres + spread * unit_vectors(20_000, dimensions))[100:160]
    exact = [{row["word"]: row["cosine"] for row in listed(word, exact=True)} for word in words]
    if spread == 1:
        monkeypatch.setattr(search, "nearest", None)  # the index must do without a scan
    found = [
        truth.get(row["word"]) == row["cosine"]
        for word, truth in zip(words, exact, strict=True)
        for row in listed(word)
    ]
    assert len(found) == 20 * len(words)
    assert np.mean(found) >= 0.99


def test_the_most_associated_words_never_come_from_the_index(add_indexed):
    vectors = unit_vectors(5_000, 60)
    words = add_indexed(vectors)
    means = (vectors.astype(float) @ vectors[:8].T).mean(axis=1)
    for n in (20, 1_000):
        rows = api.associated(n=n, embedding="large").rows
        assert [row["word"] for row in rows] == [words[row] for row in np.argsort(-means)[:n]]


def test_a_lost_or_damaged_index_is_rebuilt_and_goes_with_its_embedding(add_indexed, home):
    add_indexed(unit_vectors(3_000, 50))
    shard = next(home.rglob("0.faiss"))
    written = shard.stat().st_mtime_ns
    first = listed("w99")
    assert shard.stat().st_mtime_ns == written
    for damage in (lambda: shard.write_bytes(shard.read_bytes()[:999]), shard.unlink):
        damage()
        index._open.clear()
        assert listed("w99") == first
        assert shard.stat().st_size > 10_000
    shutil.rmtree(home / "cache")
    index._open.clear()
    assert listed("w99") == first
    api.remove("large")
    assert not list(home.rglob("*.faiss"))


def test_recall_on_real_vectors(glove):
    words = ["teenager", "school", "violent", "prom", "the", "Kathmandu", "zymurgy", "1999", "!"]
    results = [[api.neighbors([w], exact=e, embedding=glove) for w in words] for e in (False, True)]
    assert not results[0][0].provenance["settings"]["exact"]
    found = [row in exact.rows for ours, exact in zip(*results, strict=True) for row in ours.rows]
    assert np.mean(found) >= 0.99
