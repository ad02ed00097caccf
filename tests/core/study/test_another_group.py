import re

import pytest

from core import api, guard
from core.stats import FEWEST_UNITS
from core.study import about_others, edited, load_study, save_study, with_languages, with_target

TEENAGERS = load_study()
NURSES = ("nurses", ["nurse", "nurses"], ["doctor", "doctors"])


def test_a_new_study_asks_the_same_of_another_group_in_one_language(home):
    study = about_others(TEENAGERS, "en", *NURSES)
    own = study.instrument("en")
    assert (study.name, study.target, study.people) == ("nurses", "nurse", "nurses")
    assert (list(study.languages), list(own.groups)) == (["en"], ["nurse", "doctor"])
    assert (own.neighbor_word, own.rating_word) == ("nurse", "nurse")
    assert own.trait_prompt == "The nurse is very" and "At home, the nurse" in own.all_prompts()
    assert own.themes == TEENAGERS.instrument("en").themes and not study.warnings
    save_study(study)
    assert about_others(TEENAGERS, "en", *NURSES).name == "nurses-2"


@pytest.mark.parametrize(
    ("first", "one"),
    [("immigrants", "immigrant"), ("teenage girls", "teenage girl"), ("actress", "actress")],
)
def test_a_new_study_speaks_of_one_member_and_assumes_no_school(home, first, one):
    study = about_others(TEENAGERS, "en", "them", [first], ["women"])
    own = study.instrument("en")
    assert own.trait_prompt == f"The {one} is very" and len(own.all_prompts()) >= FEWEST_UNITS
    assert study.about("woman", own.trait_prompt, "en") == "The woman is very"
    assert not re.search("school|teacher|rebel", str([own.prompts, own.example_words]))


def test_a_new_study_in_nepali_keeps_case_endings_and_gets_a_name_that_can_be_saved(home):
    study = about_others(TEENAGERS, "ne", "किसानहरू", ["किसान", "कृषक"], ["डाक्टर", "चिकित्सक"])
    assert "घरमा किसानले " in study.instrument("ne").all_prompts()
    save_study(study)
    assert load_study("my-study").target == "किसान"


@pytest.mark.parametrize("language", ["en", "ne"])
def test_no_romantic_prompt_is_said_of_a_new_target(language):
    before = TEENAGERS.instrument(language).all_prompts()
    after = with_target(TEENAGERS, "child").instrument(language).all_prompts()
    assert len(after) == len(before) - 2 and not any(map(guard.is_romantic, after))


def test_a_new_target_needs_no_words_in_the_other_language():
    groups = {**TEENAGERS.tables["en"]["groups"], "nurse": ["nurse", "nurses"]}
    study = with_target(edited(TEENAGERS, "en", groups=groups), "nurse")
    assert (list(study.languages), study.people) == (["en"], "the nurse group")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: with_languages(TEENAGERS, []), "at least one language"),
        (lambda: about_others(TEENAGERS, "en", "nurses", [], ["doctor"]), "all three"),
        (lambda: about_others(TEENAGERS, "en", "cats", ["cat", "a"], ["cat", "b"]), "“cat”"),
    ],
)
def test_what_cannot_be_a_study_is_refused(change, cause):
    with pytest.raises(api.InputError, match=cause):
        change()
