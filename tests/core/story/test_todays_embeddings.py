import sys

import pytest

from core import api, guard, story
from core.story.todays_embeddings import SHIPPED
from core.words import open_lens
from tests.support.samples import glove_text


def test_the_shipped_figures_need_no_model_and_hold_nothing_sensitive(home):
    result = api.todays_embeddings()
    assert not home.exists()
    assert {row["kind"] for row in result.rows} == {
        "sentence encoder",
        "token table",
        "word vectors",
    }
    higher = sum(row["conclusion"] == "higher" for row in result.rows)
    assert f"In {higher} of {len(result.rows)} models" in result.finding
    assert not guard.is_listed(SHIPPED.path.read_text(encoding="utf-8"))


def test_a_shipped_row_is_what_the_analyses_give_today():
    """If this fails, run `python -m assets.rebuild embeddings`."""
    shipped = SHIPPED.find("nepali-news").value["row"]
    result = api.todays_embeddings(["nepali-news"])
    (row,) = [row for row in result.rows if not row["shipped"]]
    assert row == pytest.approx(shipped | {"embedding": "nepali-news", "shipped": False}, abs=2e-3)
    share, ratings = (call(embedding="nepali-news") for call in (api.social_problems, api.ratings))
    assert row["social_problems"] == share.summary["social_problems"]
    assert row["ratings_r"] == ratings.summary["r"]


def test_ones_own_is_measured_once_and_what_it_cannot_give_is_left_empty(add_text, monkeypatch):
    add_text(glove_text(["teen", "teens", "kid", "kids", "adult", "adults", "aged", "elder"]))
    *_, row = api.todays_embeddings("mine").rows
    assert (row["embedding"], row["shipped"], row["vocabulary"]) == ("mine", False, 8)
    assert row["weat_d"] is row["ratings_r"] is None
    monkeypatch.delattr(sys.modules["core.story.todays_embeddings"], "measured")
    assert api.todays_embeddings("mine").rows[-1] == row


def test_a_copy_of_a_shipped_model_counts_once(glove):
    rows = api.todays_embeddings([glove]).rows
    assert len(rows) == len(api.todays_embeddings().rows)
    assert "glove" not in [row["embedding"] for row in rows]


def test_every_bar_beside_a_stand_in_is_counted_word_by_word(english):
    papers, *_, own = story.in_the_model(open_lens(english)).rows
    assert papers["share"] == api.todays_embeddings().rows[0]["social_problems"]
    assert own["share"] == api.social_problems(embedding=english).rows[0]["social_problems"]


def test_a_language_that_the_study_lacks_is_refused(add_text):
    add_text(glove_text(list("abc")), language="fr")
    with pytest.raises(api.InputError, match="in English and Nepali"):
        api.todays_embeddings(["mine"])
