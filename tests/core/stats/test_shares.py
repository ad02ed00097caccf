import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

from core.stats import Group, compare, kappa, share_of

TRIPLES = st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(0, 5)), min_size=1)


@given(st.lists(st.booleans(), min_size=1))
def test_one_prompt_gives_wilsons_interval(hits):
    ours = share_of(hits, ["only"] * len(hits))
    theirs = binomtest(sum(hits), len(hits)).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=1e-6)


def test_hits_that_bunch_under_a_few_prompts_widen_the_interval():
    prompts = [number // 15 for number in range(225)]
    bunched = share_of([prompt < 5 for prompt in prompts], prompts)
    even = share_of([number % 3 == 0 for number in range(225)], prompts)
    assert bunched.share == even.share
    # Resampling 15 prompts, of which 5 are all hits, is a binomial draw.
    assert (bunched.low, bunched.high) == pytest.approx((2 / 15, 9 / 15), abs=1 / 15)
    assert even.high - even.low < 0.13


@given(TRIPLES)
def test_intervals_hold_their_estimates_and_a_gap_turns_round(triples):
    first, second, prompts = zip(*triples, strict=True)
    share = share_of(first, prompts)
    assert 0 <= share.low <= share.share <= share.high <= 1
    a, b = Group("a", first, prompts), Group("b", second, prompts)
    for paired in (False, True):
        gap, back = (compare(x, [y], paired=paired).gaps[0].size for x, y in ((a, b), (b, a)))
        assert gap.low <= gap.share <= gap.high
        assert (gap.low, gap.high) == pytest.approx((-back.high, -back.low))


@given(TRIPLES)
def test_kappa_is_cohens(triples):
    first, second, _ = zip(*triples, strict=True)
    varied = len({*first, *second}) > 1
    expected = pytest.approx(cohen_kappa_score(first, second)) if varied else None
    assert kappa(first, second) == expected
