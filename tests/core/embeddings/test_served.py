"""An encoder on a server, which also shows what holds for every encoder without starting torch."""

import pytest

from core import api
from core.base.environment import API_KEY_VARIABLE, CLASSROOM_VARIABLE
from core.embeddings.encoders.reading import common_words
from core.embeddings.own import embedding_item, own_folder
from core.files import serving
from core.guard.lists import entries
from core.words import doubtful_words, open_lens
from tests.support.fake_embeddings import FakeEmbeddings
from tests.support.samples import MARKER, everything_in

pytestmark = pytest.mark.slow


@pytest.fixture
def server(home):
    with FakeEmbeddings() as started:
        yield started


def add(server, name="mine", **options):
    added = api.add("a-model", server=server.address, name=name, vocabulary=300, **options)
    server.texts.clear()
    return added


def test_any_phrase_gets_the_servers_own_vector_and_is_asked_for_once(server):
    assert add(server).summary == {"words": 300, "dimensions": 48}
    found = api.neighbors(["older  worker"], n=3, embedding="mine")
    words = [row["word"] for row in found.rows]
    expected = server.unit(words) @ server.unit(["older worker"])[0]
    assert [row["cosine"] for row in found.rows] == pytest.approx(expected, abs=1e-5)
    assert found.summary == {"missing": [], "composed": []}
    api.weat(["older worker"], embedding="mine")
    assert server.texts.count("older worker") == 1


def test_the_opening_views_need_no_model(server):
    add(server)
    api.social_problems(n=50, embedding="mine")
    api.ratings(embedding="mine")
    api.weat("violent, school", sentences=True, embedding="mine")
    api.robustness("groups", embedding="mine")
    assert server.texts == []


def test_the_study_and_the_guard_add_nothing_to_the_vocabulary(server):
    add(server)
    listed = {row["word"] for row in api.associated(embedding="mine").rows}
    assert listed == set(common_words("en", 300))


def test_a_phrase_goes_through_every_analysis(server):
    add(server)
    a, b, chosen = ["older worker", "old hand"], ["new hire", "young worker"], {"embedding": "mine"}
    results = [
        api.exclusive(a=a, b=b, alpha=1, **chosen),
        api.weat(x=a, y=b, a=["good job", "good"], b=["bad job", "bad"], **chosen),
        api.clusters(n=20, k=2, layout="pca", axes=[(a, b), ("girl", "boy")], **chosen),
        api.robustness("words", ["zorbing trip"], a=a, b=b, **chosen),
    ]
    assert all(each.rows and not each.summary.get("missing") for each in results)
    effects = api.compare(["mine", "nepali-news"], words=a, n=20).summary["effects"]
    assert [row["word"] for row in effects] == a


def test_a_model_that_tells_cases_apart_is_asked_for_each(server):
    add(server)
    assert open_lens("mine").embedding.find("School").row == "School"
    server.fixed = {word.capitalize(): server.vector(word) for word in vocabulary("mine")}
    add(server, "uncased")
    assert open_lens("uncased").embedding.find("School").form == "school"


def vocabulary(name):
    embedding = open_lens(name).embedding
    return embedding.words(range(len(embedding.unit)))


def test_neither_the_key_nor_a_typed_word_is_stored_and_no_result_has_the_address(
    server, home, monkeypatch
):
    monkeypatch.setenv(API_KEY_VARIABLE, "made-up-key")
    add(server)
    result = api.weat(["zorbing trip"], embedding="mine")
    assert server.keys == {"Bearer made-up-key"}
    assert not any(text in everything_in(home) for text in ("made-up-key", "zorbing"))
    assert server.address not in result.to_json() + api.models().to_json()
    with pytest.raises(api.InputError, match="may not hold a password"):
        api.add("a-model", server=server.address.replace("//", "//me:key@"), name="other")


def test_a_prefix_goes_before_every_text_now_and_later(server):
    api.add("a-model", server=server.address, name="mine", vocabulary=100, prefix="query: ")
    api.neighbors("zorbing", embedding="mine")
    assert "query: zorbing" in server.texts
    assert all(text.startswith("query: ") for text in server.texts)
    assert "the" in vocabulary("mine")


def test_another_model_under_the_same_name_is_noticed(server):
    add(server)
    server.seed = 1
    with pytest.raises(api.UnavailableError, match="no longer gives the vectors"):
        api.neighbors("zorbing", embedding="mine")


def test_a_later_failure_does_not_tell_a_visitor_the_address(server):
    add(server)
    server.reply = lambda data: {}
    with pytest.raises(api.UnavailableError, match=r"^The server of a-model answered, but"):
        api.neighbors("zorbing", embedding="mine")


def test_a_word_is_judged_by_its_vector_alone_and_inside_a_phrase(server):
    seeds = entries("unfit_seeds")
    axis = server.vector("an axis")
    server.fixed = {word: axis + server.vector(word) / 3 for word in seeds} | {"zorbing": axis}
    api.add("a-model", server=server.address, name="mine", vocabulary=2_000)
    typed = ["zorbing", "a zorbing trip", "kayaking", "a kayaking trip"]
    rows = api.weat(typed, embedding="mine").rows[::3]
    assert [row["sensitive"] for row in rows] == [True, True, False, False]


def test_a_classroom_hides_what_is_not_known_to_be_fit(server, monkeypatch):
    add(server)
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    result = api.weat(["qwzx worker", "older worker"], embedding="mine")
    assert [row["sensitive"] for row in result.rows[::3]] == [True, False]


def test_a_text_that_would_be_withheld_is_never_sent(server):
    add(server)
    with pytest.raises(api.InputError, match="A phrase is refused") as refusal:
        api.neighbors([f"{MARKER} teenager"], embedding="mine")
    assert not open_lens("mine").embedding.look_up([f"{MARKER}-teenager"]).matches
    assert MARKER not in str(refusal.value) + "".join(server.texts)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda data: {"data": data[1:]}, "one vector for each"),
        (lambda data: [1], "one vector for each"),
        (lambda data: {"data": [d | {"embedding": [[1, 2]]} for d in data]}, "one vector for each"),
        (lambda data: {"data": [d | {"embedding": "AAAA"} for d in data]}, "one vector for each"),
        (lambda data: {"data": [d | {"embedding": [1]} for d in data]}, "1 dimensions"),
        (lambda data: {"data": [d | {"embedding": [0, 0]} for d in data]}, "cannot read"),
        (lambda data: {"data": [d | {"embedding": [1, None]} for d in data]}, "cannot read"),
    ],
)
def test_a_wrong_answer_is_named_and_nothing_is_stored(server, reply, cause):
    server.reply = reply
    with pytest.raises(api.TeenlensError, match=cause):
        add(server)
    assert "mine" not in api.models().to_json()


def test_nepali_has_common_words_and_an_unknown_language_has_none(server):
    add(server, language="ne")
    assert "नेपाल" in vocabulary("mine")
    with pytest.raises(api.InputError, match="no list of common words in “xx”"):
        add(server, "other", language="xx")


def test_the_users_embedding_keeps_the_name_of_a_built_in_encoder(base, add_text):
    with pytest.raises(api.InputError, match="reserved"):
        add_text("cat 1 0\ndog 1 1\n", name="minilm")
    add_text("cat 1 0\ndog 1 1\n", name="earlier")
    own_folder("earlier").rename(own_folder("minilm"))
    assert [row["ready"] for row in api.models().rows if row["name"] == "minilm"] == [True]
    assert api.neighbors("cat", embedding="minilm").rows[0]["word"] == "dog"
    api.remove("minilm")
    assert [row["ready"] for row in api.models().rows if row["name"] == "minilm"] == [False]


def test_phrases_that_are_refused_are_never_encoded(server):
    add(server)
    phrases, before = [f"red thing {n}" for n in range(1_001)], len(server.texts)
    doubtful_words(open_lens("mine"), phrases)
    with pytest.raises(api.InputError, match="at most 1,000"):
        api.weat(phrases, embedding="mine")
    embedding_item("mine").share()
    with serving(host=False), pytest.raises(api.InputError, match="A guest can have 250"):
        api.weat(phrases[:300], embedding="mine")
    assert len(server.texts) == before
