"""Values that are known for GloVe 840B, reproduced from the same vectors as spaCy ships them."""

import numpy as np
import pytest

from core import api
from core.words import known
from core.words.lens import open_lens

# Against child, adult and older adult: d, and the splits of 12,870 that reach it.
EFFECTS = {
    "young": [(1.0799, 109), (1.2723, 50), (1.1583, 72)],
    "school": [(-0.2122, 8444), (1.2559, 56), (1.3240, 29)],
    "violent": [(1.0736, 41), (1.4938, 1), (1.5056, 1)],
    "prom": [(0.7534, 868), (0.9545, 354), (1.5361, 2)],
}


def by_word(result, column):
    return {row["word"]: row[column] for row in result.rows}


def test_cosines(glove):
    assert len(open_lens(glove).embedding.unit) == 342_918
    cosines = by_word(api.neighbors("teenager", embedding=glove), "cosine")
    assert cosines["teenage"] == pytest.approx(0.8626893, abs=1e-6)
    means = by_word(api.associated(embedding=glove), "mean_cosine")
    assert means["teenage"] == pytest.approx(0.8004733, abs=1e-6)


@pytest.mark.parametrize("word", EFFECTS)
def test_effect_sizes_and_p(glove, word):
    rows = api.weat(word, embedding=glove).rows
    assert [row["group"] for row in rows] == ["child", "adult", "older_adult"]
    assert [(round(row["d"], 4), round(row["p"] * 12_870, 6)) for row in rows] == EFFECTS[word]


def test_correlation(glove):
    summary = api.ratings(cohort="us", embedding=glove).summary
    assert (round(summary["r"], 4), round(summary["p"], 3), summary["n"]) == (0.0559, 0.815, 20)
    assert (summary["low"], summary["high"]) == pytest.approx(
        np.tanh(np.arctanh(summary["r"]) + np.array([-1, 1]) * 1.959964 / 17**0.5)
    )


def test_the_most_associated_are_those_of_a_plain_scan(glove):
    lens = open_lens(glove)
    means = (lens.embedding.unit @ lens.unit(lens.group("teenager").lookup.rows).T).mean(axis=1)
    expected = lens.embedding.words(np.argsort(-means)[:1000])
    assert set(by_word(api.associated(embedding=glove), "theme")) == set(expected)


def test_all_580_of_the_authors_lower_case_effect_sizes(glove, published):
    file = published / "swe_results/glove_840B_teenager_effect_sizes.csv"
    lines = [line.rsplit(",", 3) for line in file.read_text(encoding="utf-8").splitlines()]
    theirs = {word: list(map(float, d)) for word, *d in lines if word == word.lower()}
    rows = api.weat(list(theirs), embedding=glove).rows
    assert len(rows) == 580 * 3
    for row in rows:
        column = ["adult", "older_adult", "child"].index(row["group"])
        assert row["d"] == pytest.approx(theirs[row["word"]][column], abs=1e-4)
    assert len({row["word"] for row in rows if row["p"] >= 0.05}) == 58


@pytest.mark.parametrize(
    ("study", "words"),
    [
        ("teenagers", "fifteen-year-old twentysomethings octogenarians well-mannered gray-haired"),
        ("older-adults", "pensioners 65-year-old octogenarian oldsters"),
        ("gender-and-occupations", "females women 16-year-old"),
    ],
)
def test_plain_words_for_people_are_no_social_problem(glove, study, words):
    lens = open_lens(glove, study=study)
    themes = lens.themes_of(known(lens, words.split()).rows)
    assert len(themes) == len(words.split()) and not {*themes} & {*lens.study.social_problems}
