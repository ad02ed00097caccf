import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from core import api
from core.stats.robustness import frequency_matched
from core.study.editing import with_theme
from core.study.shelf import load_study
from core.words import known
from core.words.lens import open_lens
from tests.support.samples import glove_text, unit_vectors

WORDS = [f"w{number}" for number in range(300)]
A, B = WORDS[:5], WORDS[5:10]


@pytest.fixture
def made(add_text):
    vectors = unit_vectors(len(WORDS))
    vectors[:5, 0] += 1.5
    vectors[5:10, 1] += 1.5
    add_text(glove_text(WORDS, vectors), language="en")
    return {"embedding": "mine", "a": A, "b": B}


def shortened(made):
    for side in "ab":
        for word in made[side]:
            yield word, made | {side: [each for each in made[side] if each != word]}


def test_a_words_checks_are_those_of_running_the_test_again(made):
    (row,) = api.robustness("words", "w20", **made).rows
    without = {word: api.weat("w20", **less).rows[0]["d"] for word, less in shortened(made)}
    moved = max(without, key=lambda word: abs(without[word] - row["d"]))
    assert (row["moved_most_by"], row["d_without_it"]) == (moved, pytest.approx(without[moved]))
    below = sum(each["d"] < row["d"] for each in api.weat(WORDS, **made).rows)
    assert row["percentile"] == pytest.approx(100 * below / len(WORDS), abs=0.4)
    assert -2 < row["low"] < row["d"] < row["high"] < 2


def test_a_scans_checks_are_those_of_scanning_again(made):
    result = api.robustness("scan", **made)
    again = [{r["word"] for r in api.exclusive(**less).rows} for _, less in shortened(made)]
    survivors = {row["word"] for row in result.rows if row["survives"]}
    assert survivors == set.intersection(*again, {row["word"] for row in result.rows})
    assert 0 < len(survivors) < len(result.rows) == result.summary["baselines"][0]["hits"]
    q = false_discovery_control([row["p"] for row in api.weat(WORDS, **made).rows])
    assert [row["q"] for row in result.rows] == pytest.approx(
        [q[WORDS.index(row["word"])] for row in result.rows]
    )
    floored = [row["word"] for row in api.exclusive(min_cosine=0.3, **made).rows]
    assert floored == [row["word"] for row in result.rows if row["mean_cosine"] >= 0.3]
    assert 0 < len(floored) < len(result.rows)


def test_a_scan_with_no_hits_can_be_checked(made):
    assert api.robustness("scan", min_d=2, **made).summary["survivors"] == 0


@given(st.lists(st.integers(0, 9_999), min_size=1, max_size=8))
def test_random_targets_are_about_as_frequent_as_the_real_one(ranks):
    drawn = frequency_matched(ranks, 10_000, 20, seed=0)
    assert drawn.min() >= 0 and drawn.max() < 10_000
    assert (abs(drawn - ranks) <= np.maximum(np.array(ranks) / 5, 50)).all()


def test_the_share_has_a_range_baselines_and_an_agreement_with_the_authors(glove, published):
    result = api.robustness("share", embedding=glove, published=published)
    teenager, child, *_, random = result.rows
    assert teenager["share"] == api.associated(embedding=glove).summary["social_problems"]
    assert child["high"] < teenager["low"] < teenager["share"] < teenager["high"]
    assert random["share"] < teenager["low"]
    assert result.summary["agreement"]["words"] > 950
    assert result.summary["agreement"]["kappa"] > 0


def test_a_words_theme_can_be_set():
    before = api.associated(language="ne")
    word = next(row["word"] for row in before.rows if row["theme"] == "school")
    after = api.associated(language="ne", study=with_theme(load_study(), "ne", word, "crime"))
    gain = after.summary["social_problems"] - before.summary["social_problems"]
    assert gain == pytest.approx(0.001)
    assert any(word in note for note in after.notes)


def test_doubtful_group_words_are_named_with_their_neighbours(english):
    rows = {row["word"]: row for row in api.robustness("groups", language="ne").rows}
    assert "duplicated" in rows["परिपक्व"]["warnings"] and "rare" in rows["पौढ"]["warnings"]
    assert (rows["बालबालिका"]["warnings"], len(rows["बालबालिका"]["neighbors"])) == ([], 6)
    own = api.robustness("groups", a="cat,dog,horse,treaty,qzx", b="red,blue", embedding=english)
    doubts = {row["word"]: row["warnings"] for row in own.rows if row["warnings"]}
    assert doubts == {"treaty": ["off topic"], "qzx": ["missing"]}


def test_ratings_get_a_baseline_for_each_group(english):
    rows = api.robustness("ratings", embedding=english).rows
    assert [row["group"] for row in rows][::4] == ["teenager", "random groups"]
    assert all(-1 < row["low"] < row["r"] < row["high"] < 1 for row in rows)


def test_axes_are_differences_of_mean_cosines(english):
    axes = [("teenager", "older adult"), ("girl", ["boy", "son"])]
    result = api.clusters(n=30, axes=axes, embedding=english)
    lens, row = open_lens(english), result.rows[7]

    def cosine(words):
        return (
            lens.unit(known(lens, words).rows) @ lens.unit(known(lens, [row["word"]]).rows).T
        ).mean()

    groups = lens.instrument.groups
    x, y = (
        cosine(groups["teenager"]) - cosine(groups["older_adult"]),
        cosine(["girl"]) - cosine(["boy", "son"]),
    )
    assert (row["x"], row["y"]) == pytest.approx((x, y), abs=1e-6)
    with pytest.raises(api.InputError, match="Both ends"):
        api.clusters(n=30, axes=[("girl", "girl"), axes[0]], embedding=english)


def test_embeddings_are_compared_within_and_across_languages(english, glove):
    result = api.compare([english, glove, "nepali-news"], words="violent")
    for row in result.rows:
        alone = api.associated(embedding=row["embedding"])
        assert row["social_problems"] == alone.summary["social_problems"]
    shared, distinct = result.summary["shared"]["en"], result.summary["distinct"][english]
    assert "teen" in [row["word"] for row in shared] and len(shared) + len(distinct) == 1_000
    effects = result.summary["effects"]
    assert [row["word"] for row in effects] == ["violent", "violent", "हिंसा"]
    assert effects[1]["weakest_d"] == pytest.approx(1.0736, abs=1e-4)
    with pytest.raises(api.InputError, match="two to four"):
        api.compare([english, english])
