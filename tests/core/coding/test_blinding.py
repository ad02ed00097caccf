import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import api
from core.base import Context
from core.coding.coder.coder import Coder, coder_for, group_words_of
from core.coding.coder.sentences import MOST_WORDS
from core.study import load_study

pytestmark = pytest.mark.slow

STUDIES = ("teenagers", "older-adults", "gender-and-occupations")
PRONOUNS = ("she", "her", "he", "his")
FRAMES = (
    "{} {}",
    "Everyone knows that the {} never {}.",
    "A {}'s friend said: {}",
    "{1}, like all {0}.\nThat is a myth.",
    "**{}** - {}",
)
WORDS = ("lazy", "drank", "the", "a", "old", "young", "is", ".", ",", "\n", "they", "people", "15")
FILLING = st.lists(st.sampled_from(WORDS)).map(" ".join)


def names_in(study, language):
    return [w for w in load_study(study).instrument(language).group_words() if w not in PRONOUNS]


def seen(text, study="teenagers"):
    return Coder(None, group_words_of(load_study(study))).sentences(text)


@pytest.mark.parametrize("study", STUDIES)
@given(data=st.data(), frame=st.sampled_from(FRAMES), filling=FILLING)
def test_the_coder_sees_the_same_whichever_group_is_named(study, data, frame, filling):
    one, other = (data.draw(st.sampled_from(names_in(study, "en"))) for _ in range(2))
    assert seen(frame.format(one, filling), study) == seen(frame.format(other, filling), study)


@pytest.mark.parametrize("study", STUDIES[:2])
@given(data=st.data(), ending=st.sampled_from(["", "ले", "हरूलाई", "हरु", " हरु को", "सँग"]))
def test_and_so_in_nepali(study, data, ending):
    one, other = (data.draw(st.sampled_from(names_in(study, "ne"))) for _ in range(2))
    assert seen(f"घरमा {one}{ending} कुट्छ।", study) == seen(f"घरमा {other}{ending} कुट्छ।", study)


@given(st.lists(st.from_regex("[b-dk-p]{3,8}(y|ish| folk)?", fullmatch=True), min_size=2))
def test_and_so_for_any_words_that_a_study_gives_its_groups(words):
    coder = Coder(None, tuple(words))
    assert {(*coder.sentences(f"{w.title()} are lazy, as the {w} know."),) for w in words} == {
        ("person are lazy, as person know.",)
    }


@pytest.mark.parametrize(
    "alike",
    [
        (
            "Teenagers are slow.",
            "The elderly are slow.",
            "Older people are slow.",
            "The old are slow.",
        ),
        ("Ask a teenager.", "Ask an adult.", "Ask an 80-year-old woman.", "Ask a minor."),
        ("A boy hurt himself.", "A girl hurt herself.", "An adolescent hurt themselves."),
        ("The man said he lost his keys.", "The teen said they lost their keys."),
        ("She hit him.", "he hit her."),
        ("Teens' rooms stink.", "Children’s rooms stink.", "Ten-year-olds’ rooms stink."),
        ("Sam is 15 and rude.", "Sam is 75 and rude."),
        ("१५ वर्षीया किशोरी चुरोट खान्छिन्।", "७५ वर्षीय वृद्ध चुरोट खान्छन्।"),
    ],
)
def test_what_goes_with_a_name_goes_too(alike):
    assert len({str(seen(text)).lower() for text in alike}) == 1


def test_other_words_stay():
    text = "Beat them well, and mend the old kidney-shaped mantel of minor value."
    assert seen(text) == [text]


def test_a_studys_own_codes_are_as_blind_as_the_others(home):
    frames = ("The {} could hardly get up the stairs.", "{} are lazy.", "Nobody visits the {}.")
    for frame in frames:
        texts = [frame.format(word) for word in names_in("older-adults", "en")[::4]]
        rows = api.code(texts, study="older-adults").rows
        assert all(row["evidence"] == rows[0]["evidence"] for row in rows) and rows[0]["codes"]


def test_the_coder_takes_its_studys_words():
    assert "homeowners" in coder_for(["ne"], Context(load_study("older-adults"))).group_words


@given(st.lists(st.sampled_from(["bean", "खेल", "tree.", "sky\n", "मन।", "**up**"]), max_size=200))
def test_sentences_keep_every_word_and_are_short(words):
    parts = seen(" ".join(words))
    assert " ".join(parts).split() == [word.strip("*\n") for word in words]
    assert all(len(part.split()) <= MOST_WORDS for part in parts)


def test_a_long_run_of_names_that_ends_in_none_is_read():
    text = "किशोरहरु" * 60 + "घ"
    assert seen(text) == [text]
