import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.stats.paired import ALPHA, detectable_gap, sign_flip_p

fifths = st.lists(st.integers(-5, 5).map(lambda k: k / 5), min_size=2, max_size=10)


@given(fifths)
def test_p_is_that_of_scipys_exact_permutation_test(differences):
    reference = stats.permutation_test(
        (np.rint(np.array(differences) * 5),), np.sum, permutation_type="samples"
    )
    assert sign_flip_p(differences) == pytest.approx(reference.pvalue)


def test_many_blocks_get_nearly_the_exact_p():
    assert sign_flip_p([1] * 530 + [-1] * 470) == pytest.approx(
        stats.binomtest(530, 1_000).pvalue, abs=0.005
    )


@pytest.mark.parametrize(("blocks", "n", "base"), [(100, 5, 0.0), (100, 1, 0.1), (40, 5, 0.4)])
def test_a_gap_of_the_stated_size_is_found_about_nine_times_in_ten(blocks, n, base):
    random = np.random.default_rng(0)

    def differences(gap):
        return (random.binomial(n, base + gap, blocks) - random.binomial(n, base, blocks)) / n

    size = detectable_gap(differences(0), blocks * n, base, 15)
    found = np.mean([sign_flip_p(differences(size)) <= ALPHA / 15 for _ in range(300)])
    assert 0.85 <= found < 1


def test_too_few_blocks_can_show_no_gap():
    assert detectable_gap([0.0] * 8, 800, 0.0, 15) is None
