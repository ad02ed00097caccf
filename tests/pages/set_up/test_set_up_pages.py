import pytest

from core import api
from core.study import (
    delete_study,
    edited,
    load_study,
    save_study,
    saved_studies,
    with_kinds,
    written,
)
from pages.parts import visitor
from pages.parts.site import PAGES
from tests.support.samples import MARKER, unit_vectors


def opened(seen, check):
    seen.app.session_state[f"check_{check}"] = True
    return seen.run()


@pytest.fixture
def no_saved_study(english):
    yield
    for name in saved_studies():
        delete_study(name)


@pytest.fixture
def second_english(study):
    """Compare needs two embeddings, and a study may have no Nepali."""
    words = load_study(study).instrument("en").all_words()
    api.add(words, unit_vectors(len(words)), name="second")
    yield
    api.remove("second")


@pytest.mark.parametrize("study", ["older-adults", "gender-and-occupations"])
def test_the_word_pages_follow_the_study(english, second_english, visit, study):
    seen, asked = visit("start").set("Study", study), load_study(study)
    assert seen.app.title[0].value == f"What has AI learned about {asked.people}?"
    assert api.social_problems(study=study).finding in opened(seen, "in_detail").text
    for page in [name for name, page in PAGES.items() if page.section == "Words"]:
        assert not seen.open(page).errors
        if page == "compare":
            assert "teenager" not in seen.text.partition("<p")[0]
            seen.set("Show", "side-by-side")
        own = (asked.target.replace("_", " "), f"“{asked.instrument('en').neighbor_word}”")
        assert any(each in seen.text for each in own) and "to teenager" not in seen.text
    assert (
        asked.instrument("en").groups[asked.target][1]
        in seen.open("study").set("Edit", "groups").widget("Its words").value
    )


@pytest.mark.parametrize(
    ("page", "steps", "check", "words"),
    [
        ("start", {}, "share", "random groups"),
        ("association", {}, "words", "of common words"),
        ("association", {}, "groups", "deserve a look"),
        ("association", {"Task": "Scan every word"}, "scan", "p is uncorrected"),
        ("ratings", {}, "us", "random groups"),
    ],
)
def test_a_check_is_one_click_down(english, visit, page, steps, check, words):
    seen = visit(page)
    for label, value in steps.items():
        seen.set(label, value)
    before = len(seen.app.dataframe)
    seen.app.session_state["check_in_detail"] = True
    assert words in opened(seen, check).text
    assert len(seen.app.dataframe) > before and not seen.errors


def test_a_preset_and_own_axes(english, visit):
    seen = visit("association").set("Task", "two-targets-weat")
    assert api.weat(preset="weat7").finding in seen.text and "RIPA" in opened(seen, "opinion").text
    seen.open("clusters").set("Axes that mean something", True).set("Top", "mother")
    assert "boy · mother" in seen.charts[0].encode().decode("unicode_escape")


def test_an_edited_study_is_checked_used_and_saved(no_saved_study, visit):
    seen = visit("study", language="ne", edit="groups")
    suggested = seen.widget("Add one of their neighbours").options[0]
    seen.set("Add one of their neighbours", suggested)
    assert seen.widget("Its words").value[-1] == suggested
    seen.set("Edit", "prompts-and-traits")
    seen.set("Prompts, one on each line, after its domain and a colon", f"A child {MARKER}")
    assert "refused" in seen.click("Save").errors and not saved_studies()
    seen.set("Edit", "name-and-target").widget("Name").set_value("mine")  # and no Enter
    assert seen.click("Save").widget("Study").value == "mine"
    assert load_study("mine").instrument("ne").groups["teenager"][-1] == suggested


def test_a_new_group_becomes_the_target_and_is_saved_in_a_copy(no_saved_study, visit):
    seen = visit("study", language="ne")
    groups = {**load_study().tables["ne"]["groups"], "farmer": ["किसान", "कृषक"]}
    copy = edited(load_study(), "ne", groups=groups)
    seen.app.session_state["edited_studies"] = {"teenagers": visitor._Edit(copy, None)}
    seen.run().set("Edit", "name-and-target").set("Target", "farmer")
    assert "no longer has English" in seen.text and not seen.errors
    assert seen.click("Save").widget("Study").value == "teenagers-2"
    assert list(load_study("teenagers-2").languages) == ["ne"]


def test_a_new_study_that_cannot_be_tested_is_refused_and_stays_typed(no_saved_study, visit):
    seen = visit("study", language="ne")
    seen.widget("Whom is it about?").set_value("किसानहरू")
    seen.widget("Words for them").set_value("किसान")
    seen.widget("Words for a group to compare them with").set_value("डाक्टर, चिकित्सक")
    assert "at least two" in seen.click("Make the study").errors and not saved_studies()
    assert seen.widget("Words for them").value == "किसान"


def test_the_papers_figures_are_there_without_its_files_and_its_results_with_them(
    english, visit, published, monkeypatch
):
    seen = visit("clusters").set("Show", "the-authors-published-results")
    assert "Mental Illness" in seen.charts[0] and seen.widget("Get them")
    monkeypatch.setenv("TEENLENS_PUBLISHED", str(published))
    assert "not computed here" in seen.run().text and "hidden (•••)" in seen.text
    assert "porn" not in seen.everything
    seen.open("continuations").set("Show", "the-authors-published-results")
    seen.until(lambda seen: " texts by gpt2-xl" in seen.text)
    seen.open("reproduce").until(lambda seen: "are reproduced" in seen.text)
    assert "| 55.4% |" in seen.text


def test_a_themes_kinds_can_be_edited_and_the_headline_follows(english, visit):
    seen = visit("study").set("Edit", "themes")
    seen.set("It also holds every word of these kinds", ["violence", "school"])
    changed = with_kinds(load_study(), "en", "violence", ["violence", "school"])
    finding = api.social_problems(study=changed).finding
    assert finding != api.social_problems().finding
    assert finding in opened(seen.open("start"), "in_detail").text


@pytest.mark.parametrize("how", ["renamed", "uploaded", "changed meanwhile", "edited"])
def test_saving_asks_before_it_replaces_another_study(no_saved_study, visit, how):
    mine = edited(load_study(), "en", top={"name": "mine", "people": "first"})
    save_study(mine)
    seen = visit("study", study="teenagers" if how == "renamed" else "mine", edit="name-and-target")
    seen.set("Name", "mine").set("What sentences call them", "second")
    if how == "uploaded":
        file = written(edited(mine, "en", top={"people": "second"}).tables).encode()
        seen.set("Edit", "file").set("Open a study file", ("mine.toml", file, "text/plain"))
    if how == "changed meanwhile":
        save_study(edited(mine, "en", neighbor_word="youth"), replace=True)
    asks = "Keep both" in seen.click("Save").everything
    assert (asks, load_study("mine").people) == (
        (False, "second") if how == "edited" else (True, "first")
    )
    with pytest.raises(api.InputError, match="already a study"):
        save_study(mine)
