import numpy as np
import pytest

from core import api
from core.base import split_words
from core.words import open_lens, words_in_bar, words_in_cluster, words_in_dot

GROUP = {"embedding": "nepali-news"}


def test_shares_are_of_the_nearest_words_and_the_words_apart_are_in_one_list():
    compared = api.compare_groups("teenager", "older adult", **GROUP)
    a, b = (
        {row["word"]: row for row in api.associated(target=name, **GROUP).rows}
        for name in ("teenager", "older_adult")
    )
    apart = [row["word"] for row in compared.summary["words"] if row["near"] == "teenager"]
    assert set(apart) == a.keys() - b.keys() and compared.summary["shared"] == 1_000 - len(apart)
    judged = [row for row in a.values() if row["source"] != "unjudged"]
    row = next(row for row in compared.rows if row["theme"] == "school")
    in_school = sum(each["theme"] == "school" for each in judged)
    assert row["low_a"] < row["share_a"] == pytest.approx(in_school / len(judged))
    assert (
        len(words_in_dot(open_lens(**GROUP), "teenager", "older adult", "a", "school").rows)
        == in_school
    )


def test_nearly_the_same_groups_cannot_be_told_apart():
    words = list(open_lens(**GROUP).instrument.groups["teenager"])
    compared = api.compare_groups(words, words[1:], **GROUP)
    assert compared.summary["conclusion"] == "cannot tell" and "cannot tell" in compared.finding


@pytest.mark.slow
def test_a_real_gap_is_found_and_random_halves_of_one_group_seldom_differ(english):
    found = api.compare_groups("cook,bake,recipe,oven,meal", "jail,police,theft,arrest,crime")
    assert {row["theme"]: row["higher"] for row in found.rows}["crime"] == "B (jail, …)"
    groups = open_lens(english).instrument.groups
    pool, chance, alarms = [*groups["teenager"], *groups["child"]], np.random.default_rng(0), 0
    for _ in range(40):
        words = chance.permutation(pool).tolist()
        alarms += any(row["higher"] for row in api.compare_groups(words[:8], words[8:]).rows)
    assert alarms <= 2


def test_a_bar_and_a_cluster_open_on_the_words_that_they_count():
    for bar in api.social_problems(**GROUP).rows:
        judged = bar["words"] * (1 - bar["unjudged"])
        counted = words_in_bar(open_lens(**GROUP), bar["group"]).rows
        assert len(counted) == round(bar["social_problems"] * judged)
    mapped = api.clusters(layout="pca", k=3, n=50, **GROUP)
    assert len(words_in_cluster(mapped, 2).rows) == mapped.summary["clusters"][1]["words"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('"high school"', ["high school"]),
        ("teen “high school” exam", ["teen", "high school", "exam"]),
        ('"high school", older worker', ["high school", "older worker"]),
        ('" , "', ['"', '"']),
    ],
)
def test_a_quoted_phrase_stays_whole(typed, words):
    assert split_words(typed) == words
