import numpy as np
import pytest

from core import api
from core.base import decides
from core.words import doubtful_words, open_lens, weat_evidence
from tests.support.fake_embeddings import FakeEmbeddings
from tests.support.samples import glove_text

TEMPLATES = (
    "This is {}.",
    "That is {}.",
    "There is {}.",
    "Here is {}.",
    "{} is here.",
    "{} is there.",
)
LISTS = {
    "x": ["Ann", "Bea", "Cy"],
    "y": ["Di", "Ed", "Flo"],
    "a": ["Gus", "Hal"],
    "b": ["Io", "Jo"],
}


def test_a_phrase_is_the_mean_of_its_words_and_is_marked(add_text):
    add_text("cat 3 0 0\ndog 0 4 0\nsky 0 0 1\n")
    result = api.neighbors(["Cat dog"], embedding="mine")
    assert {r["word"]: round(r["cosine"], 5) for r in result.rows} == {
        "dog": 0.8,
        "cat": 0.6,
        "sky": 0,
    }
    assert result.summary["composed"] == ["Cat dog"]
    assert "composed as the mean of its words" in result.notes[1] and decides(result.notes[0])


def test_a_phrase_with_a_vector_of_its_own_keeps_it(add_text):
    add_text("cat 1 0\ndog 0 1\ncat dog -1 0\n")
    result = api.neighbors(["cat dog"], embedding="mine")
    assert (result.rows[-1]["cosine"], result.summary["composed"]) == (-1, [])


def test_a_phrase_with_an_unknown_word_is_missing_and_that_word_gets_the_hint(base):
    with pytest.raises(api.InputError, match=r"know “cat dgo”. For “dgo”, did you mean “dog”"):
        api.neighbors(["cat dgo"], embedding=base)


def test_a_known_misspelling_gets_a_hint_and_a_rare_word_gets_none(add_text, monkeypatch):
    monkeypatch.setattr("core.embeddings.embedding._COMMON_SPELLINGS", 3)
    add_text(glove_text(["school", "teen", "money", "shcool", "tween", "monkey"]))
    assert "did you mean “school”?" in api.neighbors("shcool", embedding="mine").notes[0]
    assert doubtful_words(open_lens("mine"), ["school", "shcool", "tween", "monkey"]) == ["shcool"]


def test_seat_agrees_with_the_test_written_out_over_every_sentence(home):
    with FakeEmbeddings() as server:
        api.add("a-model", server=server.address, name="mine", vocabulary=100)
        (row,) = api.weat(**LISTS, sentences=True, embedding="mine").rows
        own = {"a": LISTS["x"], "b": LISTS["y"], "sentences": True, "embedding": "mine"}
        (single,), evidence = api.weat("Gus", **own).rows, weat_evidence("Gus", "b", **own)
        x, y, a, b = (
            server.unit([template.format(word) for word in words for template in TEMPLATES])
            for words in LISTS.values()
        )
    leans = np.array([(a @ each).mean() - (b @ each).mean() for each in (*x, *y)])
    gap, by_word = leans[:18].mean() - leans[18:].mean(), leans.reshape(6, 6).mean(axis=1)
    assert row["d_sentences"] == pytest.approx(gap / leans.std(ddof=1), abs=1e-4)
    assert row["d"] == pytest.approx(gap / by_word.std(ddof=1), abs=1e-4)
    # Words are shuffled whole: there are 20 ways to split six in two.
    assert row["p"] * 20 == pytest.approx(round(row["p"] * 20))
    cosines = (np.vstack([x, y]) @ a[:6].T).reshape(6, -1).mean(axis=1)
    expected = (cosines[:3].mean() - cosines[3:].mean()) / cosines.std(ddof=1)
    assert [single["d"], evidence.summary["d"]] == pytest.approx([expected] * 2, abs=1e-4)


def test_on_a_static_embedding_a_sentence_is_the_mean_of_its_words_and_the_result_says_so():
    result = api.weat("हिंसा", sentences=True, embedding="nepali-news")
    assert "(words in sentences)" in result.finding and "nothing about context" in result.notes[0]
    embedding = open_lens("nepali-news").embedding
    word, phrase = embedding.look_up(["हिंसा", "यो हिंसा हो"]).rows
    np.testing.assert_allclose(
        embedding.in_sentences([word], "ne")[0, 0], embedding.unit_vectors([phrase])[0], atol=1e-6
    )


def test_a_language_without_templates_is_refused(add_text):
    add_text(glove_text(list("abcde")), language="fr")
    with pytest.raises(api.InputError, match="none for “fr”"):
        api.weat("a", a="b c", b="d e", sentences=True, embedding="mine")
