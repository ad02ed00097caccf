import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings.search import nearest
from tests.support.samples import unit_vectors


@given(st.integers(3, 900), st.integers(1, 1000), st.integers(1, 3), st.sampled_from([3, 50, 768]))
def test_faiss_agrees_with_a_plain_scan(size, count, group_size, dimensions):
    unit = unit_vectors(size, dimensions, seed=size)
    means = (unit.astype(float) @ unit[:group_size].T).mean(axis=1)
    rows, cosines = nearest(unit, unit[:group_size], count)
    assert len(set(rows)) == len(rows) == min(count, size)
    np.testing.assert_allclose(cosines, np.sort(means)[::-1][:count], atol=1e-6)
    np.testing.assert_allclose(cosines, means[rows], atol=1e-6)
