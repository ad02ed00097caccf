import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.base import Result
from core.guard import VEIL
from core.people.charts import words_over_map
from core.stats import densest, without_gaps
from core.words import described_clusters, find_words
from core.words.charts import map_chart

CLOUD = np.random.default_rng(0).uniform(size=(400, 2))


def mapped(places, words=None, **summary):
    words = words or [f"w{at}" for at in range(len(places))]
    plain = {"cluster": 1, "label": "all", "theme": None, "sensitive": False}
    rows = [plain | {"word": w, "x": x, "y": y} for w, (x, y) in zip(words, places, strict=True)]
    return Result(rows, {"clusters": described_clusters(rows), **summary})


def labels(chart, kind):
    columns = chart.layout.meta["labels"]
    return [text for text, own in zip(columns["text"], columns["kind"], strict=True) if own == kind]


def test_an_outlier_does_not_squeeze_the_rest_unless_the_axes_mean_something():
    def share_of_the_width(**summary):
        chart = map_chart(mapped([*CLOUD, (30, 0.5)], **summary))
        return np.ptp(chart.data[0].x[:-1]) / np.ptp(chart.layout.xaxis.range)

    assert share_of_the_width() > 0.85
    assert share_of_the_width(axes={"x": ["a", "b"], "y": ["c", "d"]}) < 0.05


@given(st.lists(st.tuples(st.integers(-999, 999), st.integers(-999, 999)), min_size=1, max_size=60))
def test_closing_gaps_keeps_the_order_along_each_axis(points):
    places = np.array(points, dtype=float)
    closed = without_gaps(places)(places)
    assert np.array_equal(np.sign(closed[:, None] - closed), np.sign(places[:, None] - places))


def test_a_cluster_in_two_parts_is_named_on_the_larger():
    places = np.concatenate([CLOUD[:100], CLOUD[100:] + 9])
    assert min(densest(places, range(400))) > 9


def test_hidden_words_and_those_among_them_are_not_named():
    is_in_corner = (CLOUD < 0.25).all(axis=1)
    words = [VEIL if is_in_corner[at] else f"w{at}" for at in range(400)]
    chart = map_chart(mapped([*CLOUD, (0.1, 0.1), (0.9, 0.9)], [*words, "among", "apart"]))
    named = labels(chart, "optional")
    assert "apart" in named and not {"among", VEIL} & set(named)


def test_the_word_itself_is_found_before_those_that_hold_it():
    result = mapped(CLOUD[:4], ["preschoolers", "School", "school", "home"])
    chart = map_chart(result, found=find_words(result, "school"))
    assert labels(chart, "found") == ["school"]
    assert labels(chart, "point") == ["School", "preschoolers"]


def test_the_class_is_drawn_over_the_cohorts_and_named_first():
    given = [("class", "tired", 2), ("cohort", "loud", 9), ("cohort", "tired", 7)]
    rows = [{"who": who, "word": w, "people": n, "x": 0.5, "y": 0.5} for who, w, n in given]
    chart = words_over_map(mapped(CLOUD), Result(rows))
    assert [trace.name for trace in chart.data[-2:]] == ["cohort", "class"]
    assert labels(chart, "point") == ["tired ×2", "loud ×9"]


def test_a_found_word_keeps_the_colour_of_its_cluster_or_theme():
    plain = mapped(CLOUD[:4], themes=["crime"])
    changes = [{"theme": "school"}, {"theme": "school"}, {"cluster": 2, "theme": "crime"}, {}]
    rows = [row | change for row, change in zip(plain.rows, changes, strict=True)]
    result = Result(rows, plain.summary | {"clusters": described_clusters(rows)})
    _, second, found = map_chart(result, found=[2]).data
    assert found.marker.color == (second.marker.color,)
    *parts, found = map_chart(result, found=[2], by_theme=True).data
    assert [part.name for part in parts] == ["crime 25%", "school 50%", "no theme 25%"]
    assert found.marker.color == (parts[0].marker.color,)
