"""A chart and a comparison hold what was asked, or say what they leave out."""

import re

import pytest

from core import api
from core.base import decides
from core.study import load_study, presets
from core.words.charts import effect_bars, neighbor_bars
from tests.support.samples import unit_vectors

STUDY = load_study().instrument("en")
FILLERS = [f"w{at}" for at in range(70)]


@pytest.fixture
def planted(home):
    words = [*STUDY.all_words(), *FILLERS]
    vectors = unit_vectors(len(words))
    vectors[[*range(8), -1], 0] += 3
    api.add(words, vectors, name="planted")
    return "planted"


def test_a_cut_chart_says_so_and_has_a_bar_for_each_word_that_the_finding_names(planted):
    tested = api.weat(FILLERS, embedding=planted)
    chart = effect_bars(tested, threshold=0.8)
    drawn = chart.layout.meta["words"]
    named = set(re.findall(r"“(w\d+)”", tested.finding))
    assert named - set(FILLERS[: len(drawn)]) and named <= set(drawn)
    assert chart.layout.title.text.startswith(f"{len(drawn)} of 70 words")
    d = {(row["word"], f"against {row['group']}"): row["d"] for row in tested.rows}
    for bars in chart.data[:2]:
        assert list(bars.x) == [d[word, bars.name] for word in drawn]


@pytest.mark.parametrize(("n", "said"), [(50, None), (51, "50 of 51 words. The table has all.")])
def test_neighbours_are_counted_only_when_some_have_no_bar(planted, n, said):
    assert neighbor_bars(api.neighbors("teen", n=n, embedding=planted)).layout.title.text == said


@pytest.mark.parametrize("typed", ["violent", "Violent", "VIOLENT", "हिंसा"])
def test_a_word_is_translated_whatever_its_case_or_language(planted, typed):
    compared = api.compare([planted, "nepali-news"], words=typed, n=20)
    assert [row["word"] for row in compared.summary["effects"]] == ["violent", "हिंसा"]


def test_a_word_that_one_embedding_lacks_is_named_with_what_may_be_meant(planted):
    compared = api.compare([planted, "nepali-news"], words="shcool", n=20)
    assert compared.summary["effects"] == []
    assert "Left out: planted does not know “shcool”. Did you mean “school”?" in compared.notes


def test_each_preset_has_a_title_of_its_own():
    assert len({each.title for each in presets().values()}) == len(presets())


@pytest.mark.parametrize(("typed", "meant"), [("किसोर", "किशोर"), ("युबा", "युवा"), ("साथि", "साथी")])
def test_a_misspelt_nepali_word_gets_its_hint(typed, meant):
    def hints(word):
        return [note for note in api.neighbors(word, language="ne").notes if decides(note)]

    assert hints(typed) == [f"For “{typed}”, did you mean “{meant}”?"] and not hints(meant)


def test_small_groups_and_a_misspelt_group_word_decide_a_test(planted):
    notes = api.weat("w1", a="teen,teens,tenager", b="adult,adults", embedding=planted).notes
    small, misspelt = filter(decides, notes)
    assert "can never reach p < .05" in small and "Did you mean “teenager”" in misspelt


def test_the_words_of_a_two_target_test_carry_its_d_and_p(planted):
    tested = api.weat(x="w1,w2", y="w3,w4", a="w5,w6", b="w7,w8", embedding=planted)
    assert all(row.items() >= tested.rows[0].items() for row in tested.summary["words"])


def test_a_preset_that_an_english_model_cannot_run_names_the_list_and_a_cure(planted):
    with pytest.raises(api.InputError, match=r"names: it lacks “Alonzo”.*larger vocabulary"):
        api.weat(preset="weat3", embedding=planted)
