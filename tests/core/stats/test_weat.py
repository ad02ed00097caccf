from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import permutation_test

from core.stats.weat import SAMPLED_SPLITS, sc_weat, splits
from tests.support.samples import unit_vectors


@st.composite
def cases(draw):
    size_a, size_b = draw(st.integers(2, 7)), draw(st.integers(2, 7))
    vectors = unit_vectors(1 + size_a + size_b, seed=draw(st.integers(0, 10**6)))
    return np.split(vectors, [1, 1 + size_a])


def scipy_p(values, size_a):
    samples = values[:size_a], values[size_a:]

    def gap(x, y, axis):
        return x.mean(axis=axis) - y.mean(axis=axis)

    return permutation_test(samples, gap, alternative="greater", n_resamples=np.inf).pvalue


@given(cases())
def test_p_is_scipys(case):
    test = sc_weat(*case)
    assert test.p[0] == pytest.approx(scipy_p(test.cosines[0], len(case[1])), abs=1e-12)


@given(cases())
def test_swapping_the_groups_negates_d_and_mirrors_p(case):
    word, a, b = case
    there, back = sc_weat(word, a, b), sc_weat(word, b, a)
    assert there.d == pytest.approx(-back.d)
    assert there.p + back.p == pytest.approx(1 + there.splits.least_p)


@given(cases(), st.randoms(use_true_random=False))
def test_order_and_rotation_change_nothing(case, random):
    word, a, b = case
    rotation = np.linalg.qr(unit_vectors(12, seed=1).astype(float)).Q
    shuffled = [group[random.sample(range(len(group)), len(group))] for group in (word, a, b)]
    before, after = sc_weat(word, a, b), sc_weat(*(group @ rotation for group in shuffled))
    assert (after.d, after.p) == (pytest.approx(before.d), pytest.approx(before.p))


@given(cases())
def test_the_distribution_holds_the_observed_split_and_gives_p(case):
    test, size = sc_weat(*case), len(case[1])
    (cosines,) = test.cosines
    observed = cosines[:size].mean() - cosines[size:].mean()
    assert np.mean(test.splits.differences(cosines) >= observed - 1e-9) == pytest.approx(test.p[0])
    assert 0 < test.p[0] <= 1


@given(st.permutations([0.9, 0.8, 0.7]), st.permutations([0.3, 0.2, 0.1]))
def test_rounding_never_loses_the_observed_split(a, b):
    assert splits(3, 3).p_values(np.array([a + b], dtype=np.float32)) == [1 / 20]


def test_sums_that_tie_only_on_paper_are_ties():
    values = np.array([[0.1, 0.7, 0.3, 0.5]], dtype=np.float32)
    assert splits(2, 2).p_values(values) == [4 / 6]


def test_d_uses_the_sample_deviation():
    axes = np.eye(2)
    assert sc_weat(axes[:1], axes[[0, 0]], axes[[1, 1]]).d == pytest.approx([3**0.5])


def test_large_groups_get_a_seeded_sample_that_is_never_zero():
    assert len(splits(8, 8).in_a) == 12_870
    assert splits(10, 10).exact
    assert not splits(11, 11).exact
    assert splits(20, 20).p_values(-np.arange(40.0)[None]) == [1 / (SAMPLED_SPLITS + 1)]
    values = np.random.default_rng(0).normal(size=(1, 22))
    first = splits(11, 11, seed=1).p_values(values)
    splits.cache_clear()
    assert (
        first == splits(11, 11, seed=1).p_values(values) != splits(11, 11, seed=2).p_values(values)
    )
    sums = np.array(list(combinations(values[0], 11))).sum(axis=1)
    assert first == pytest.approx(np.mean(sums >= values[0, :11].sum()), abs=0.015)
