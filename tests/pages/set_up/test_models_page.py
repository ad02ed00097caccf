import gzip

from core import embeddings
from core.inventory import resource_called
from tests.support.fake_embeddings import FakeEmbeddings
from tests.support.samples import BASE, glove_text

FRENCH = "/fasttext/vectors-crawl/cc.fr.300.vec.gz"
PATH = "Its path, or its name on the hub"


def press(seen, key):
    seen.app.button(key=key).click()
    return seen.run()


def keys(seen):
    return {button.key for button in seen.app.button}


def test_a_download_shows_its_terms_then_stops_resumes_and_is_removed(base, fake_hub, visit):
    text = BASE + glove_text([f"w{i}" for i in range(999)], [[1, i, 0] for i in range(999)])
    fake_hub.files[FRENCH] = gzip.compress(text.encode())
    seen = visit("models").set("fastText in another language", "FR")
    assert "about 2.2 GB to download, 2.9 GB on disk · Public Domain" in seen.text
    assert fake_hub.requests == []

    fake_hub.drop_after = [999, 0, 0, 0]
    press(seen, "download_fasttext-fr").until(lambda seen: "broke off" in seen.errors)
    fake_hub.answering.clear()
    seen.click("Resume")
    assert "stop_fasttext-fr" in keys(visit("models"))  # as after a reload
    fake_hub.drop_after = [99]
    seen.click("Stop")
    fake_hub.answering.set()
    seen.until(lambda seen: "download_fasttext-fr" in keys(seen))
    assert not seen.errors
    seen.click("Resume").until(lambda seen: "fasttext-fr" in seen.widget("Embedding").options)
    assert "not the study's" in seen.set("Embedding", "fasttext-fr").text

    assert "You can download it again" in press(seen, "remove_fasttext-fr").text
    assert "fasttext-fr" in seen.widget("Embedding").options


def test_a_file_is_added_or_refused_with_its_line(base, visit, tmp_path):
    (path := tmp_path / "mine.txt").write_text(BASE + "fox 1\n")
    seen = visit("models")
    assert "either a path or an upload" in seen.click("Add").errors
    for label, value in ((PATH, f'"{path}"'), ("A name for it", "mine")):
        seen.widget(label).set_value(value)
    seen.click("Add").until(lambda seen: "line 5" in seen.errors)
    path.write_text(BASE)
    seen.click("Add").until(lambda seen: "mine" in seen.widget("Embedding").options)


def test_a_servers_encoder_is_added(base, visit, monkeypatch):
    monkeypatch.setenv("TEENLENS_API_KEY", "for-another-server")
    monkeypatch.setitem(embeddings.add.__kwdefaults__, "vocabulary", 100)
    seen = visit("models").set("From", "server")
    assert "model's name on the server" in seen.click("Add").errors
    seen.widget("The model's name there").set_value("a-model")
    assert "looks like http://" in seen.click("Add").until(lambda seen: seen.errors).errors
    with FakeEmbeddings() as server:
        for label, value in (("Its address", server.address), ("A name for it", "mine")):
            seen.widget(label).set_value(value)
        seen.click("Add").until(lambda seen: "the encoder a-model, on a server" in seen.text)
        assert server.keys == {None}


def test_a_visitor_from_elsewhere_can_change_nothing(base, visit, monkeypatch):
    monkeypatch.setattr("pages.parts.visitor.is_host", lambda: False)
    seen = visit("models")
    assert "glove-cc" in seen.text and "Add your own" not in seen.everything
    assert [each.key for each in (*seen.app.button, *seen.app.text_input)] == ["other_language"]


def test_an_embedding_may_have_the_name_of_something_that_is_fetched(add_text, visit):
    add_text("cat 1 0\ndog 1 1\n", name="published")
    assert visit("models").app.button(key="remove_own_published")
    assert resource_called("published").kind != "embedding"
