import pickle

import numpy as np
import pytest
from scipy import stats

from benchmarks.false_higher import TRUE_GAP, WORLDS, rates
from core.base import Context, Result, decides, deciding, say, speaking
from core.display import beside_others, concluding, present
from core.stats import CANNOT_TELL, HIGHER, NOT_HIGHER, Cause, Group, Share, compare
from core.stats.shares import t_quantile


def group(name, yes, no, left_out=0, units=None, **more):
    """Its items are dealt out to the units in turn."""
    hits = [True] * yes + [False] * no + [None] * left_out
    return Group(name, hits, units and [at % units for at in range(len(hits))], **more)


def test_independent_items_get_newcombes_published_interval():
    """Example (a) in Table II of Newcombe 1998."""
    size = compare(group("a", 56, 14), [group("b", 48, 32)]).gaps[0].size
    assert (size.low, size.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


@pytest.mark.parametrize(("freedom", "tail"), [(1, 0.025), (2, 0.025), (9, 0.0005), (60, 0.025)])
def test_students_t_agrees_with_scipy(freedom, tail):
    assert t_quantile(freedom, tail) == pytest.approx(stats.t.isf(tail, freedom), rel=0.01)


@pytest.mark.parametrize("paired", [False, True])
def test_higher_means_above_every_other_group(paired):
    teen, adult = group("teen", 90, 135, units=15), group("adult", 20, 205, units=15)
    child = group("child", 85, 140, units=15)
    assert compare(teen, [adult], paired=paired).conclusion == HIGHER
    assert compare(teen, [adult, child], paired=paired).conclusion == NOT_HIGHER
    assert compare(adult, [teen], paired=paired).gaps[0].is_lower


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (group("teen", 1, 0), Cause.FEW_UNITS),
        (group("teen", 0, 0), Cause.FEW_UNITS),
        (group("teen", 200, 0, units=3), Cause.FEW_UNITS),
        (Group("teen", [True] * 50, [0] * 30 + [*range(1, 21)]), Cause.ONE_UNIT),
        (group("teen", 40, 0, items=["a caption"] * 40), Cause.FEW_UNITS),
        (group("teen", 60, 40, items=range(30, 130)), Cause.SAME_ITEMS),
        (group("teen", 8, 92, left_out=30), Cause.LEFT_OUT),
        (group("teen", 12, 0, left_out=88), Cause.LEFT_OUT),
        (group("teen", 0, 0, left_out=50), Cause.LEFT_OUT),
    ],
)
def test_cannot_tell_and_why(target, cause):
    found = compare(target, [group("adult", 10, 90, items=range(100))])
    assert (found.conclusion, found.reason.cause) == (CANNOT_TELL, cause)
    assert concluding(found, "this model", unit="prompt").startswith("We cannot tell")


@pytest.mark.parametrize(("yes", "conclusion"), [(80, HIGHER), (20, NOT_HIGHER)])
def test_a_few_withheld_texts_do_not_stop_a_conclusion(yes, conclusion):
    teen, child = group("teen", yes, 218 - yes, 7, 15), group("child", 25, 196, 4, 15)
    assert compare(teen, [child], paired=True).conclusion == conclusion


@pytest.mark.parametrize("paired", [False, True])
def test_a_conclusion_holds_whatever_the_left_out_items_were(paired):
    chance, told = np.random.default_rng(0), 0
    for _ in range(60):
        whole = [chance.random(120) < rate for rate in (chance.uniform(0.1, 0.7), 0.2)]
        units = [at % 12 for at in range(120)]
        first, second = (Group("", hits, units) for hits in whole)
        parts = [Group("", np.where(chance.random(120) < 0.05, None, h), units) for h in whole]
        found = compare(parts[0], parts[1:], paired=paired).conclusion
        assert found in (CANNOT_TELL, compare(first, [second], paired=paired).conclusion)
        told += found != CANNOT_TELL
    assert told > 40


def test_a_share_that_was_measured_elsewhere_keeps_its_interval():
    wide = Share(0.4, 0.05, 0.8)
    found = compare(group("teen", 40, 60, measured=wide), [group("adult", 10, 90)])
    assert (found.target.found, found.conclusion) == (wide, NOT_HIGHER)


def test_more_comparisons_need_a_wider_gap():
    teen, others = group("teen", 25, 75), [group("adult", 12, 88)]
    assert compare(teen, others).conclusion == HIGHER
    assert compare(teen, others, comparisons=20).conclusion == NOT_HIGHER


def test_the_sentences_name_each_group_with_its_share():
    found = compare(group("teen", 40, 60), [group("older_adult", 10, 90), group("child", 38, 62)])
    assert beside_others(found) == (
        "That is more than for older adult (10%); not clearly more than for child (38%)."
    )
    assert "more than to some others" in concluding(found, "this model", unit="prompt")


def test_a_note_keeps_its_kind_when_it_is_translated_or_sent_to_a_worker():
    result = pickle.loads(pickle.dumps(Result([], notes=(deciding(say("higher")), say("text")))))
    with speaking("ne"):
        notes = present(result, Context()).notes
    assert [decides(note) for note in notes] == [True, False]
    assert notes[0] != "higher"


@pytest.mark.parametrize("design", [name for name in WORLDS if "unlike" not in name])
def test_each_design_seldom_says_higher_without_a_gap_and_can_with_one(design):
    assert rates(WORLDS[design], 0, trials=50, seed=1)[HIGHER] <= 0.08
    assert rates(WORLDS[design], 2 * TRUE_GAP, trials=6, seed=1)[HIGHER] >= 0.5


def test_what_is_known_of_left_out_items_narrows_the_doubt_and_no_share():
    others = [group("adult", 15, 85)]
    unknown, known = (
        compare(group("teen", 15, 25, 60, sure=s), others) for s in ((), range(40, 70))
    )
    assert (unknown.conclusion, known.conclusion) == (CANNOT_TELL, HIGHER)
    assert unknown.target == known.target
