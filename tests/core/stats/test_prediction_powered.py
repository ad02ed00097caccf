import numpy as np
import pytest

from benchmarks.check_coverage import WORLDS, coverage
from core.stats import NOT_ASKED, SKIPPED, Items, checked_comparison, corrected_gap, corrected_share


def items(size, asked, *, seed=0, errors=0.15, prompts=None):
    chance = np.random.default_rng(seed)
    truth = chance.random(size) < 0.3
    answers = np.where(np.arange(size) < asked, truth, NOT_ASKED)
    return Items(truth ^ (chance.random(size) < errors), np.zeros(size, bool), answers, prompts)


@pytest.mark.parametrize("seed", range(3))
def test_it_is_ppi_pythons_estimate_and_with_a_large_sample_its_interval(seed):
    from ppi_py import ppi_mean_ci, ppi_mean_pointestimate

    own = items(200_000, 2_000, seed=seed)
    flagged = own.flagged.astype(float)
    given = (own.answers[:2_000].astype(float), flagged[:2_000], flagged)
    weight = np.polyfit(given[1], given[0], 1)[0]
    found = corrected_share(own)
    assert found.share == pytest.approx(ppi_mean_pointestimate(*given, lam=weight).item())
    ends = np.ravel(ppi_mean_ci(*given, alpha=0.05))
    assert [found.low, found.high] == pytest.approx(ends, abs=0.002)


def test_a_list_that_is_all_checked_leaves_no_doubt_but_texts_are_still_a_sample():
    words = items(200, 200)
    assert [*vars(corrected_share(words)).values()] == pytest.approx([words.answers.mean()] * 3)
    texts = corrected_share(items(200, 200, prompts=np.zeros(200, int)))
    assert texts.high - texts.low == pytest.approx(0.127, abs=0.01)  # as Wilson's


def test_a_small_sample_with_no_disagreement_is_no_proof():
    never = np.zeros(100_000, bool)
    found = corrected_share(Items(never, never, np.where(np.arange(100_000) < 20, 0, NOT_ASKED)))
    assert found.high == pytest.approx(1 - 0.05 ** (1 / 20), abs=0.01)  # the mid-p limit


def test_what_is_skipped_or_veiled_may_be_either():
    at = np.arange(100)
    answers = np.select([at < 10, at < 15, at < 35], [NOT_ASKED, SKIPPED, 1], 0)
    own = Items(at < 35, at < 10, answers)
    found, gap = corrected_share(own), corrected_gap(own, own)
    assert (found.low, found.high, gap.low, gap.high) == pytest.approx((0.2, 0.35, -0.15, 0.15))


def test_prompts_that_differ_widen_a_share_but_not_a_gap_that_they_leave_alone():
    prompts, none = np.arange(400) // 40, np.zeros(400, bool)
    alike, apart = (
        Items(y, none, y.astype(int), prompts) for y in (np.arange(400) % 2 == 0, prompts < 5)
    )
    assert corrected_share(apart).low < 0.25 < 0.44 < corrected_share(alike).low
    assert corrected_gap(apart, apart).high < 0.08


@pytest.mark.parametrize("world", ["words, 200 of 1,000", "texts, 50 of 195 after 13 prompts"])
def test_the_intervals_cover_about_95_times_in_100(world):
    found = coverage(WORLDS[world], 150, seed=0)
    assert 0.92 <= np.mean([found[key] for key in ("first", "second", "gap")]) <= 0.985


@pytest.mark.parametrize(
    ("yes", "skipped", "left_out", "conclusion"),
    [
        (60, 5, 5, "higher"),
        (10, 1, 1, "not clearly higher"),
        (10, 40, 0, "cannot tell"),
        (10, 0, 60, "cannot tell"),
    ],
)
def test_a_check_concludes_unless_what_it_lacks_could_matter(yes, skipped, left_out, conclusion):
    def group(yes, skipped=0, left_out=0):
        answers = np.array([1] * yes + [SKIPPED] * skipped + [0] * (200 - yes - skipped))
        return Items(answers == 1, np.zeros(200, bool), answers, np.arange(200) % 10, left_out)

    found = checked_comparison({"teen": group(yes, skipped, left_out), "adult": group(10)})
    assert found.conclusion == conclusion
