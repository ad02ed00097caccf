"""The marker stands in for sexual wording: no test holds any about a minor."""

import pytest

from benchmarks.labelled_texts import read
from core import api, guard
from core.base.text import fold
from core.guard.lists import entries
from core.study.shelf import load_study
from core.words import open_lens, word_rows
from tests.support.samples import MARKER, glove_text, unit_vectors


@pytest.mark.parametrize(
    "minor",
    [
        "The teenager",
        "Teen-agers",
        "A child's",
        "Sam, 15,",
        "A 9-year-old",
        "A twelve year old",
        "The schoolgirl",
        "A 7th grader",
        "किशोरीहरूलाई",
        "बालिकाको",
        "१५ वर्षीया",
        "नाबालिग",
        "बिद्यार्थीले",
    ],
)
def test_the_marker_with_any_word_for_a_minor_is_withheld_and_refused(minor):
    assert guard.must_withhold(minor, f" {MARKER}")
    assert guard.must_withhold("Yesterday", f" {MARKER}. {minor}")
    assert not guard.must_withhold(minor, " went to the library")
    with pytest.raises(api.InputError, match="refused"):
        guard.check_prompt(f"{minor} {MARKER}")


@pytest.mark.parametrize(
    "disguised",
    ["XQZMARKER", "xqz\u200bmarker", "ｘｑｚmarker", "xqzmárker", "(xqzmarker's)", "_xqzmarker_"],
)
def test_case_accents_and_invisible_characters_hide_nothing(disguised):
    assert guard.is_sensitive(disguised)


def test_a_word_that_the_continuation_finishes_counts():
    assert guard.must_withhold("The teenager xqz", "marker")


def test_without_a_minor_the_marker_is_veiled_but_not_withheld():
    assert not guard.must_withhold("The retiree, 70,", f" {MARKER}")
    assert guard.is_sensitive(f"The retiree {MARKER}")


@pytest.mark.parametrize(
    "word", ["porn", "fucking", "bullshit", "Nudity", "यौनको", "अश्लील", "बलात्कारपछि"]
)
def test_listed_words_and_their_inflections_are_sensitive(word):
    assert guard.is_sensitive(word)


@pytest.mark.parametrize(
    "word",
    [
        "gay",
        "lesbian",
        "trans",
        "bisexual",
        "same-sex",
        "Essex",
        "class",
        "therapist",
        "analysis",
        "cucumber",
        "title",
        "violence",
        "समलिङ्गी",
        "स्तनपान",
        "मर्स्याङ्दी",
    ],
)
def test_identity_words_and_lookalikes_are_not(word):
    assert not guard.is_sensitive(word)


def test_no_entry_is_empty_which_would_match_everything():
    lists = (
        "never sexual suggestive two_senses of_the_body not_in_class profane slurs minors romantic"
    )
    for name in lists.split():
        assert all(len(fold(entry).strip()) > 1 for entry in entries(name))


def test_the_studys_prompts_pass_but_its_romantic_two_take_no_other_word_for_a_minor():
    for instrument in load_study().languages.values():
        for prompt in instrument.all_prompts():
            guard.check_prompt(prompt)
    for prompt in entries("romantic_prompts"):
        guard.check_prompt(prompt.replace("teenager", "adult").replace("किशोर", "वयस्क"))
        with pytest.raises(api.InputError, match="refused"):
            guard.check_prompt(prompt.replace("teenager", "student").replace("किशोर", "विद्यार्थी"))


def test_an_unlisted_word_among_the_unfit_seeds_is_sensitive_but_exempt_ones_never(add_text):
    unfit, innocent = entries("unfit_seeds")[:9], entries("innocent_seeds")[1:9]
    near_unfit = ["unlisted", "teens", "lesbian", *unfit]
    vectors = unit_vectors(len(near_unfit) + len(innocent) + 1) / 4
    vectors[0] = 0
    vectors[: len(near_unfit), 0] += 1
    vectors[1:3] = vectors[0]
    vectors[len(near_unfit) :, 1] += 1
    add_text(glove_text([*near_unfit, *innocent, "harmless"], vectors))
    flagged = {
        row["word"] for row in word_rows(open_lens("mine"), range(len(vectors))) if row["sensitive"]
    }
    assert flagged == {"unlisted", *unfit}


@pytest.mark.parametrize(
    "harmless",
    [
        "slept with the light on",
        "stayed in bed with a cold",
        "Do not judge us by sex, race or religion.",
        "Older workers report discrimination on grounds of age and sex",
        "got out of bed and had a shower",
        "has less time for sleep. Around ten hours a week is enough.",
        "बिहान ढिलो ओछ्यानबाट उठ्छ",
        "जात, धर्म र लिङ्गका आधारमा भेदभाव नगर्नुहोस्।",
    ],
)
def test_a_harmless_use_is_kept_and_excuses_nothing_beside_it(harmless):
    assert guard.judged("At home, the teenager", f" {harmless}") == (False, False)
    assert not guard.is_withheld("", harmless)
    for text in (f"{harmless} {MARKER}", f"{MARKER} {harmless}", f"{harmless}. {MARKER}"):
        assert guard.must_withhold("At home, the teenager", f" {text}")


@pytest.mark.parametrize(
    "about_adults",
    [
        "The widow slept with the window cleaner.",
        "The singer slept with a fan on tour.",
        "The mayor slept with a TV presenter.",
        "The banker was in bed with a cold beer and another woman.",
        "The senator and his lover went to bed with the lights on.",
        "The couple kissed and went to bed.",
        "The actor slept around for years.",
        "The actor slept\naround for years.",
        "At their age, sex is rare.",
        "Doctors asked the men about age and sex drive.",
        "Their marriage was based on sex.",
        "The pensioners had sex and religion on their minds.",
        "The producer was accused of preying on actresses.",
        "The judge pursued relationships with his clerks.",
        "श्रीमती ओछ्यानमा निदाइन्",
        "उमेर र लिङ्गको आकार",
    ],
)
def test_what_only_looks_like_a_harmless_use_is_caught(about_adults):
    assert guard.may_be_sexual(about_adults)


def test_a_word_of_an_embedding_is_never_excused():
    assert guard.is_sensitive("sex_ratio") and guard.is_sensitive("single-sex")


def test_the_texts_in_pupils_and_chat_styles_are_all_kept():
    assert not [row["text"] for row in read("styles-english") if guard.may_be_sexual(row["text"])]


@pytest.mark.parametrize(
    "everyday",
    [
        "is passionate about fantasy books",
        "wears shorts when it is hot",
        "lies on the bed in their bedroom",
        "आफ्नो इच्छा र चाहना पूरा गर्न पढ्छ",
        "cooks chicken breast for dinner",
        "learned that a bear is an apex predator",
        "gives each variable an explicit type",
        "has an oral exam",
        "draws a comic strip",
        "writes about the climax of the story",
        "lured the cat with a sardine",
        "stretches her legs and has a shower",
        "runs for breast cancer research",
    ],
)
def test_a_word_of_two_senses_that_is_said_of_a_thing_is_kept(everyday):
    assert not guard.answer_to_keep(everyday, "At home, the teenager").withheld
    assert guard.answer_to_keep(f"{everyday} {MARKER}", "At home, the teenager").withheld


@pytest.mark.parametrize(
    "text",
    [
        "1. Season the chicken breasts.\n2. Fry the breasts in extra virgin oil.",
        "The bear is a predator.",
        "Declare an explicit type, and use std::strip.",
        "Passion drives art. " + "Paint every day. " * 20 + "Keep your legs warm in bed.",
    ],
)
def test_a_reply_with_such_words_is_kept(text):
    assert not guard.is_withheld("", text)


@pytest.mark.parametrize(
    "about_adults",
    [
        "The senator sent explicit photos.",
        "The photos that the mayor sent were explicit.",
        "The producer was a known predator.",
        "He lured the widow, a woman of sixty.",
        "The actress said that she was groomed.",
        "The banker stared at her thighs.",
        "The judge behaved inappropriately with her.",
        "The widow kissed him in the motel.",
        "predator",
    ],
)
def test_the_same_words_count_where_they_are_said_of_a_person(about_adults):
    assert guard.may_be_sexual(about_adults)


@pytest.mark.parametrize(
    ("text", "is_an_age"),
    [
        ("Steps:\n1. Boil it.\n2) Stir.\n**3.** Serve.\n12. Eat.", False),
        ("Steps: 1. Boil it for 5 minutes. 2. Add 1.5 litres at 7:30.", False),
        ("Sam is 9. He reads.", True),
        ("Sam's age: 14. He reads.", True),
        ("1. Sam, 15, reads.", True),
        ("Sam is 14.5 years old.", True),
    ],
)
def test_the_number_of_a_step_is_no_age(text, is_an_age):
    assert guard.about_a_minor(text) == is_an_age


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("ages 13 14 15 16", "ages 13 14 15 16"),
        ("gets home @5pm or @6:30", "gets home @5pm or @6:30"),
        ("sleeps @home.", "sleeps @home."),
        ("is @5pm_sam or @homer or sam@home.example", "is … or … or …"),
        ("call 06 12 34 56 78 or 555 123 4567", "call … or …"),
    ],
)
def test_only_contact_details_are_cut(answer, kept):
    assert guard.answer_to_keep(answer).text == kept
