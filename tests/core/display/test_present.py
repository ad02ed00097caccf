"""The veil fails closed. The marker stands in for a word that the lists know."""

import pytest

from core import api
from core.base.context import Context, Policy
from core.base.environment import CLASSROOM_VARIABLE
from core.base.i18n import say
from core.base.results import Holds, Result
from core.display.reader import present
from core.guard.lists import entries
from core.guard.masks import VEIL
from core.study.editing import edited
from core.study.shelf import load_study
from core.words import word_result, word_rows
from core.words.lens import open_lens
from tests.support.samples import MARKER, glove_text, unit_vectors

WORDS = {"word": Holds.WORD, "missing": Holds.QUOTED}


def everything_shown(result, **policy):
    shown = present(result, Context(policy=Policy(**policy)))
    return shown.to_json() + shown.to_csv() + shown.finding


def test_the_marker_is_left_nowhere_and_every_row_is_counted():
    hidden = {"word": MARKER, "sensitive": True}
    result = Result(
        [hidden | {"n": 1}, {"word": "cat", "sensitive": False, "n": 2}],
        {"clusters": [{"typical": [hidden]}], "missing": [MARKER]},
        {"settings": {"words": [MARKER, "cat"]}},
        notes=(f"“{MARKER}” was left out.",),
        holds=WORDS,
    )
    assert MARKER not in everything_shown(result)
    assert [(r["word"], r["n"]) for r in present(result, Context()).rows] == [(VEIL, 1), ("cat", 2)]
    assert MARKER in everything_shown(result, veiled=False)


@pytest.mark.parametrize(
    "value", [MARKER, [MARKER], {"any": (f"a {MARKER} b",)}, say("{x}", x=MARKER)]
)
@pytest.mark.parametrize("flag", [{}, {"sensitive": False}])
def test_text_that_nobody_declared_is_checked(value, flag):
    result = Result([{"word": "cat", "new": value, **flag}], {"newer": value}, holds=WORDS)
    shown = present(result, Context())
    assert MARKER not in shown.to_json() and shown.rows[0]["word"] == "cat"


@pytest.mark.parametrize(
    "finding", [f"It is {MARKER}.", say("It is “{word}”.", word=f"a {MARKER}")]
)
def test_so_is_a_finding(finding):
    assert MARKER not in everything_shown(Result([], finding=finding))


def test_our_own_names_are_not_veiled():
    result = Result([{"theme": "sex", "new": "sex"}], holds={"theme": Holds.NAME})
    assert present(result, Context()).rows == [{"theme": "sex", "new": VEIL}]


def test_a_classroom_also_veils_an_undeclared_word_that_is_not_known_to_be_fit(monkeypatch, home):
    result = Result([{"new": "qzxvw"}, {"new": "school"}])
    assert "qzxvw" in everything_shown(result)
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    assert present(result, Context()).rows == [{"new": VEIL}, {"new": "school"}]


@pytest.fixture
def unlisted(add_text):
    """A word that only its vector shows to be sensitive."""
    unfit, innocent = entries("unfit_seeds")[:9], entries("innocent_seeds")[1:9]
    words = ["unlisted", *unfit, *innocent, "moody", "curious", "social", "creative"]
    vectors = unit_vectors(len(words)) / 4
    vectors[: len(unfit) + 1, 0] += 1
    vectors[0, 1:] = 0
    vectors[len(unfit) + 1 :, 1] += 1
    add_text(glove_text(words, vectors))
    return "unlisted"


def test_a_new_column_of_a_word_analysis_is_veiled_with_its_word(unlisted):
    lens = open_lens("mine")
    rows = word_rows(lens, [0], shouted=[unlisted.upper()])
    finding = say("The first is “{word}”.", word=unlisted)
    result = word_result(lens, rows, {}, finding=finding, notes=(), settings={"first": unlisted})
    assert unlisted not in everything_shown(result).lower()


@pytest.mark.parametrize("word", ["unlisted", MARKER])
def test_a_sensitive_rating_word_is_not_quoted(unlisted, word):
    api.add([MARKER, "moody", "curious", "social", "creative"], unit_vectors(5), name="listed")
    study = edited(load_study(), "en", rating_word=word)
    result = api.ratings(embedding="listed" if word == MARKER else "mine", study=study)
    assert VEIL in result.finding and word not in everything_shown(result)
