from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from core import api
from core.stats import list_share, nearest_without_each
from core.stats.shares import newcombe, t_quantile
from core.study import load_study
from core.study.file_format import parse
from core.words.judged_lists import ComparedLists, JudgedList
from tests.support.samples import glove_text


def of_1000(group, first_row, problems, unjudged=0):
    hits = [True] * problems + [None] * unjudged + [False] * (1_000 - problems - unjudged)
    return JudgedList(group, range(first_row, first_row + 1_000), [None] * 1_000, hits)


def compared(own, adult, *, shared=0, papers_model=None):
    lens = SimpleNamespace(study=load_study(), language="en", papers_model=papers_model)
    adults = of_1000("adult", 1_000 - shared, *adult)
    return ComparedLists(lens, [of_1000("teenager", 0, *own), adults, of_1000("r", 5_000, 20)])


@pytest.mark.parametrize(
    ("own", "adult", "conclusion", "says"),
    [
        ((250, 20), (100, 20), "higher", "most of all. The paper found the same in English."),
        ((250,), (100, 150), "cannot tell", "(150 words for adult) could change the answer"),
        ((110,), (100, 300), "not clearly higher", "does not show here"),
        ((110, 90), (100,), "cannot tell", "(90 words for teenager)"),
        ((40,), (100,), "not clearly higher", "less than for adult (10%)"),
    ],
)
def test_a_share_ends_in_a_conclusion(own, adult, conclusion, says):
    found = compared(own, adult)
    assert found.summary["conclusion"] == conclusion and says in found.after("")


def test_an_unjudged_word_is_in_no_share():
    assert compared((250, 500), (100,)).summary["social_problems"] == 0.5


def test_lists_that_are_mostly_the_same_words_cannot_be_told_apart():
    found = compared((250,), (100,), shared=700)
    assert found.summary["conclusion"] == "cannot tell" and "70%" in found.conclusion


def test_the_papers_own_model_gives_the_papers_result():
    assert (
        "That is the paper's result" in compared((255,), (100,), papers_model="glove-cc").conclusion
    )


def test_t_is_scipys():
    for freedom in range(1, 200):
        assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.005)


def test_the_interval_covers_the_share_over_other_picks_of_group_words():
    """Problems lie to one side of the group, so its eight words decide how many are near."""
    chance = np.random.default_rng(0)
    words = chance.normal(size=(3_000, 10))
    is_problem = words[:, 1] + chance.normal(size=3_000) > 1

    def draw():
        cosines = words @ (chance.normal(size=(8, 10)) * 0.6 + np.eye(10)[0]).T
        hits = is_problem[np.argsort(-cosines.sum(axis=1))[:300]].tolist()
        without_each = is_problem[nearest_without_each(cosines, 300)].mean(axis=1)
        return list_share(hits, without_each), list_share(hits)

    widened, plain = zip(*(draw() for _ in range(300)), strict=True)
    truth = np.mean([each.share for each in widened])
    covered = [np.mean([s.low <= truth <= s.high for s in each]) for each in (widened, plain)]
    assert covered[0] >= 0.92 and covered[1] < 0.7
    assert np.mean([newcombe(*pair).low > 0 for pair in pairwise(widened)]) < 0.04


def test_every_share_of_words_has_the_same_baselines_and_conclusion(english):
    headline = api.social_problems(embedding=english)
    listed, mapped = api.associated(embedding=english), api.clusters(layout="pca", k=3)
    conclusion = headline.finding.partition("social problems. ")[2]
    assert conclusion.startswith("That is") and listed.finding == headline.finding
    assert conclusion in mapped.notes[0]
    compared = api.compare([english, "nepali-news"])
    assert conclusion in " ".join(compared.notes)
    assert compared.rows[0]["conclusion"] == headline.summary["conclusion"]
    for result in (listed, mapped):
        shares = [row["social_problems"] for row in result.summary["baselines"]]
        assert shares == [row["social_problems"] for row in headline.rows[1:]]
    only = api.clusters(layout="pca", k=3, exclusive=True, n=50)
    assert "random words (" in only.notes[0]


def test_a_word_has_one_theme_in_every_embedding(english, glove):
    first, second = (
        {row["word"]: row["theme"] for row in api.associated(embedding=name).rows}
        for name in (english, glove)
    )
    shared = first.keys() & second.keys()
    assert len(shared) > 200 and all(first[word] == second[word] for word in shared)


def test_a_study_in_another_language_draws_no_conclusion(add_text):
    add_text(glove_text(["joven", "chico", "viejo", "mayor", "robo", "mesa"]), language="es")
    study = parse(
        'name = "es"\ntarget = "a"\nsocial_problems = ["crimen"]\n[es.groups]\n'
        'a = ["joven", "chico"]\nb = ["viejo", "mayor"]\n[es.themes]\ncrimen = ["robo"]'
    )
    result = api.social_problems(embedding="mine", study=study)
    assert (result.summary["social_problems"], result.summary["unjudged"]) == (1, 5)
    assert "We cannot tell" in result.finding and "“es”" in " ".join(result.notes)


SHE, HE = "she,her,hers,woman,female,girl", "he,him,his,man,male,boy"


def test_a_strong_lean_to_b_is_said_to_be_one(glove):
    result = api.weat("engineer", a=SHE, b=HE, embedding=glove)
    assert result.finding.endswith("“engineer” is clearly closer to group B than to group A.")
    swapped = api.weat("engineer", a=HE, b=SHE, embedding=glove)
    assert result.rows[0]["p_reverse"] == swapped.rows[0]["p"]
    several = api.weat("engineer,nurse,table", a=SHE, b=HE, embedding=glove).finding
    assert several.endswith("“nurse”. Clearly closer to group B than to group A: “engineer”.")


def test_so_is_one_of_two_targets(glove):
    x, y = "math,algebra,geometry,calculus,equations", "poetry,art,dance,literature,drama"
    result = api.weat(x=x, y=y, a=SHE, b=HE, embedding=glove)
    swapped = api.weat(x=x, y=y, a=HE, b=SHE, embedding=glove)
    assert result.summary["p_reverse"] == swapped.rows[0]["p"] < 0.05
    assert "for X lean further toward B, and away from A" in result.finding
