"""What is shown is what was asked."""

import json
from functools import partial

import pytest

from core import api
from core.study import load_study
from pages.parts import links, results
from tests.support.samples import unit_vectors

WORDS = load_study().instrument("en").all_words()


@pytest.fixture(scope="module")
def two(english):
    """The second also holds a number."""
    for name, more in (("first", []), ("second", ["1,000"])):
        words = [*WORDS, *(f"w{at}" for at in range(1_200)), *more]
        api.add(words, unit_vectors(len(words))[:: -1 if more else 1], name=name)


def clicked(seen, word, embedding=None):
    seen.app.session_state[results.CLICKED_WORD] = word
    seen.app.session_state[results.CLICKED_IN] = embedding
    return seen.run()


def opened(seen, name):
    seen.app.session_state[f"check_{name}"] = True
    return seen.run()


def test_a_card_follows_the_model_and_the_groups_of_its_page(two, visit):
    seen = visit("compare", view="side-by-side", embedding="first", embeddings="first,second")
    assert (
        api.neighbors("school", embedding="second").finding
        in clicked(seen, "school", "second").text
    )
    own = {"a": "mother, daughter", "b": "father, son"}
    seen = visit("association", embedding="first", compare="two-groups-of-my-own", **own)
    assert api.weat("nerd", embedding="first", **own).finding in clicked(seen, "nerd").text
    assert "“nerd”" not in seen.open("neighbours").text
    assert api.weat("nerd", embedding="first").finding in clicked(seen, "nerd").text


def test_a_card_keeps_a_number_whole_and_offers_what_a_misspelling_may_mean(two, visit):
    seen = clicked(visit("neighbours", embedding="second"), "1,000").click("Open in Neighbours")
    assert "nearest to “1,000”" in seen.text
    clicked(seen, "shcool").set("In place of “shcool”", "school")
    assert "nearest to “school”" in seen.text


def test_across_languages_no_list_is_called_distinct_and_no_chart_is_empty(two, visit):
    seen = visit(
        "compare",
        view="side-by-side",
        embedding="first",
        embeddings="first,nepali-news",
        words="qzxq",
    )
    assert "None of these embeddings knows" in seen.text and len(seen.charts) == 1
    assert "Nearest in first" in opened(seen, "lists").text and "Only in" not in seen.text
    assert "The first 40 of 1,000" in seen.text
    assert "Only in first" in opened(seen.set("Embeddings", ["first", "second"]), "lists").text


def test_in_nepali_the_weat_opens_on_lists_that_can_be_changed(two, visit):
    seen = visit("association", language="ne", task="two-targets-weat")
    assert seen.charts and not seen.errors and "किशोर" in seen.widget("A").value
    assert "Four lists of my own" in seen.set("Word lists", "weat7").errors
    assert "Add words" not in seen.errors


def test_sentences_and_a_phrase_are_said_to_be_so(two, visit):
    seen = visit("association", embedding="first", words="older student,")
    assert "Composed, with no vector of its own: “older student”" in seen.text
    seen.set("In sentences", True).set("Behind one bar", 2)
    tested = api.weat(["older student"], embedding="first", sentences=True)
    assert tested.finding in seen.text
    assert seen.app.metric[0].value == f"{tested.rows[1]['d']:.2f}"


def test_compare_opens_on_shipped_figures_with_no_model_and_takes_ones_own(two, visit):
    seen = visit("compare", embedding="first")
    assert api.todays_embeddings().finding in seen.text and "first" not in seen.charts[0]
    seen.set("Add my own (★)", ["first"])
    assert api.todays_embeddings("first").finding in seen.text and "first" in seen.charts[0]


def test_a_tested_word_leads_to_where_it_was_learned(two, visit, monkeypatch):
    gone = []
    monkeypatch.setattr(links, "go", lambda page, **link: gone.append((page, link)))
    visit("association", embedding="first", words="school, nerd").click("Where did it learn this?")
    place = {"embedding": "first", "language": "en"}
    assert gone == [("sources", {"view": "passages", "words": "school, nerd", **place})]


def test_in_another_study_compare_opens_on_its_own_two_groups(two, visit):
    seen = visit("compare", embedding="gpt2-words", study="gender-and-occupations")
    assert seen.charts and "are the same" in seen.text and "teenager" not in seen.text.lower()


@pytest.mark.parametrize(
    ("view", "chart", "opens"),
    [
        ("two-groups", "groups", "teenager, social problems: "),
        ("side-by-side", "themes", "teenager, "),
    ],
)
def test_a_themes_mark_opens_its_words_and_does_not_spell_the_theme(two, visit, view, chart, opens):
    seen = opened(visit("compare", view=view, embedding="gpt2-words"), "themes")
    marks = json.loads(seen.charts[-1])["data"][0]["customdata"]
    assert "sex" not in str(marks)
    words_of = seen.app.session_state["card_counters"][chart]
    seen.app.session_state["card_counted"] = partial(words_of, *marks[0])
    assert opens in seen.run().text
