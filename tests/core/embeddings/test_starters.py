import time

import pytest

from core import api
from core.base.context import Context
from core.embeddings.starters import glove_top, nepali_news
from core.files import hub, web
from core.report.request import Request, html_report
from core.study.shelf import load_study
from core.words.lens import open_lens
from tests.support.fake_hub import GLOVE_PATH, glove_zip
from tests.support.samples import glove_text

pytestmark = pytest.mark.slow

ENGLISH = load_study().instrument("en").all_words()


def filler(count, prefix="w"):
    return [f"{prefix}{index}" for index in range(count)]


def test_glove_streams_200000_rows_and_on_to_the_last_study_word(home, fake_hub, monkeypatch):
    monkeypatch.setattr("core.embeddings.readers.text.BLOCK_BYTES", 1 << 16)
    head = [". . .", *ENGLISH[1:], *filler(200_500), ENGLISH[0]]
    rows = [
        f"{word} {i % 7 - 3}.5 {i % 11} 1\n" for i, word in enumerate(head + filler(900_000, "x"))
    ]
    archive = fake_hub.files[GLOVE_PATH] = glove_zip("".join(rows))
    fake_hub.drop_after = len(archive) // 2  # the rest must never be needed
    shares = []
    result = api.neighbors("teenager", progress=lambda _, share: shares.append(share))
    assert result.provenance["embedding"] == "glove-cc-top"
    assert open_lens().embedding.words(range(len(open_lens().embedding.unit))) == head
    assert len(shares) > 20
    assert shares == sorted(shares)
    assert fake_hub.requests == [GLOVE_PATH]


def test_glove_stops_at_its_row_limit_when_the_study_is_covered(home, fake_hub, monkeypatch):
    monkeypatch.setattr(glove_top, "ROWS", 500)
    archive = glove_zip(glove_text(ENGLISH + filler(3000)))
    fake_hub.files = {GLOVE_PATH: "/storage", "/storage": archive}  # the hub redirects large files
    assert len(open_lens().embedding.unit) == 500


@pytest.mark.parametrize("fault", ["404", "dropped", "web page", "empty", "silence"])
def test_a_failed_download_is_named_and_leaves_nothing(home, fake_hub, monkeypatch, fault):
    archive = glove_zip(glove_text(filler(9000)))
    bodies = {"web page": b"<html>Sign in to the network</html>", "empty": b"", "404": None}
    fake_hub.files[GLOVE_PATH] = bodies.get(fault, archive)
    fake_hub.obeys_range, fake_hub.drop_after = False, len(archive) * 3 // 4
    if fault == "silence":
        monkeypatch.setattr(web, "ANSWER_SECONDS", 0.2)
        fake_hub.answering.clear()
    with pytest.raises(api.UnavailableError, match=r"glove\.840B\.300d\.zip cannot be downloaded"):
        api.fetch("glove-cc-top")
    assert not list(home.rglob("*.f32"))


def test_glove_stops_at_the_cap_when_a_study_word_never_comes(home, fake_hub, monkeypatch):
    monkeypatch.setattr(glove_top, "ROWS", 500)
    monkeypatch.setattr(glove_top, "MOST_ROWS", 800)
    fake_hub.files[GLOVE_PATH] = glove_zip(glove_text(ENGLISH[1:] + filler(3000)))
    assert len(open_lens().embedding.unit) == 800


def test_glove_goes_on_after_a_break_at_once_or_on_the_next_call(home, fake_hub):
    words = ENGLISH + filler(3000)
    fake_hub.files[GLOVE_PATH] = [503, glove_zip(glove_text(words))]
    fake_hub.drop_after = [5_000, 4_000, 0, 0, 0]
    with pytest.raises(api.UnavailableError, match="broke off"):
        api.fetch("glove-cc-top")
    assert open_lens().embedding.words(range(len(words))) == words
    ranges = [headers.get("Range") for headers in fake_hub.request_headers]
    assert ranges == [None, None, "bytes=5000-", *["bytes=9000-"] * 4]
    assert not list(home.rglob("*.part"))


def test_a_damaged_start_of_glove_is_not_built_on(home, fake_hub):
    fake_hub.files[GLOVE_PATH] = [b"PK" + bytes(999), glove_zip(glove_text(ENGLISH))]
    with pytest.raises(api.UnavailableError, match="not that file"):
        api.fetch("glove-cc-top")
    assert api.fetch("glove-cc-top").rows[0]["ready"]


def test_gpt2_stands_in_and_glove_is_tried_again_ever_more_seldom(
    gpt2, home, fake_hub, monkeypatch
):
    result = api.neighbors("teenager", n=3)
    assert {row["word"] for row in result.rows} == {"teen", "teenage", "teenagers"}
    assert result.provenance["embedding"] == "gpt2-words"
    assert "stand-in" in result.notes[0]
    for _ in range(3):
        api.neighbors("school")
    assert fake_hub.requests == [GLOVE_PATH] * 2
    fake_hub.files[GLOVE_PATH] = glove_zip(glove_text(ENGLISH))
    in_an_hour = time.time() + 3_601
    monkeypatch.setattr(time, "time", lambda: in_an_hour)
    assert open_lens(may_download=False).name == "gpt2-words"
    assert api.neighbors("school").provenance["embedding"] == "glove-cc-top"


@pytest.mark.parametrize("name", [None, "glove-cc-top", "gpt2-words"])
def test_without_permission_no_embedding_is_downloaded(home, fake_hub, name):
    fake_hub.files[GLOVE_PATH] = glove_zip(glove_text(ENGLISH))
    with pytest.raises(api.UnavailableError, match="not on this computer"):
        html_report(Request(embedding=name), Context(may_download=False))
    assert fake_hub.requests == []
    assert open_lens(language="ne", may_download=False).name == "nepali-news"


def test_with_nothing_to_be_had_the_error_says_what_to_do(home, fake_hub, monkeypatch):
    monkeypatch.setattr(hub, "local_model", lambda _: None)
    with pytest.raises(api.UnavailableError, match=r"No embedding is ready.*404.*add"):
        api.neighbors("teenager")


def test_gpt2_words_holds_whole_words_and_the_study(english):
    words = open_lens(english).embedding
    assert words.look_up([*ENGLISH, "prom", "soc", "fem"]).missing == ("soc", "fem")
    assert words.words([0]) == ["the"]
    groups = load_study().instrument("en").group_words()
    assert len(set(groups) & set(words.composed)) == 11


def test_nepali_news_covers_the_study_and_says_what_it_composed():
    assert nepali_news.FILE.stat().st_size <= 15_000_000
    words = open_lens(language="ne").embedding
    assert words.look_up(load_study().instrument("ne").all_words()).missing == ()
    assert any(
        "पाठी" in note and "composed" in note for note in api.weat("घर", language="ne").notes
    )
    nearest = {row["word"] for row in api.neighbors("आइतबार", n=6, language="ne").rows}
    assert nearest == {"सोमबार", "मंगलबार", "बुधबार", "बिहीबार", "शुक्रबार", "शनिबार"}
