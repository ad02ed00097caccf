import pytest

from core.base.environment import CLASSROOM_VARIABLE
from core.display.glosses import gloss
from core.display.reader import glossed
from core.guard.masks import masked
from core.words import likely_spellings, open_lens
from tests.support.default_words import nepali_words_on_show


def test_the_studies_words_and_the_default_views_are_glossed():
    words = nepali_words_on_show()
    assert len(words) > 1_000 and not [word for word in words if not gloss(word)]


def test_a_gloss_does_without_endings_and_leaves_markup_as_text():
    assert gloss("विद्यालयहरूमा") == "school" and gloss("school") == ""
    assert glossed("<b>घर") == '&lt;b&gt;<abbr lang="ne" title="home">घर</abbr>'


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kishor", "किशोर"),
        ("Kishori", "किशोरी"),
        ("yuva", "युवा"),
        ("yuwa", "युवा"),
        ("bidyalaya", "विद्यालय"),
        ("saathi", "साथी"),
        ("sathee", "साथी"),
        ("pariwar", "परिवार"),
        ("himsa", "हिंसा"),
    ],
)
def test_a_romanised_word_suggests_the_devanagari_one(typed, meant):
    assert meant in likely_spellings(open_lens("nepali-news"), typed)[:2]


def test_no_gloss_of_a_readable_word_is_one_that_a_classroom_veils(monkeypatch):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    readable = [word for word in nepali_words_on_show() if masked(word) == word]
    assert [gloss(word) for word in readable if masked(gloss(word)) != gloss(word)] == []
