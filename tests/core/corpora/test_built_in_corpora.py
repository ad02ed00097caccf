import gzip
import json

import pytest

from core import api
from core.cli import main
from core.corpora import corpus_names, open_corpus
from core.corpora.built_in import BUILT_IN
from tests.support.corpora import MARKER, indexed
from tests.support.fake_hub import zipped

pytestmark = pytest.mark.usefixtures("home")


def serve(fake_hub, name, *contents):
    for (repository, commit), files in zip(
        BUILT_IN[name].repositories.items(), contents, strict=True
    ):
        top = f"{repository.partition('/')[2]}-{commit}"
        archive = zipped({f"{top}/{path}": content for path, content in files.items()})
        fake_hub.files[f"/{repository}/archive/{commit}.zip"] = archive


def article(name, text):
    fields = {
        "ID": name,
        "source": "Herald",
        "date": "2019-05-01",
        "topic": "arts",
        "title": "Song",
    }
    return json.dumps(fields | {"content_original": text, "content": "not this"}, indent=4)


def listed():
    return {row["name"]: row for row in api.models().rows}


def test_us_news_is_fetched_on_request_with_its_terms(fake_hub, home, capsys):
    files = {
        "data/jsons/b.json": article("b", f"Kids ran. A teen {MARKER}."),
        "data/jsons/a.json": article("a", "A teen sang."),
        "data/jsons/c.json": "{",
        "README.md": "Not an article.",
    }
    serve(fake_hub, "us-news", files)
    with pytest.raises(api.UnavailableError, match="fetch corpus:us-news"):
        api.passages("teen", corpus="us-news")
    assert not fake_hub.requests and not listed()["us-news"]["ready"]

    fake_hub.drop_after = [300]
    assert main(["fetch", "us-news"]) == 0
    assert "130 MB to download. Licence: the collection is Apache" in capsys.readouterr().err
    assert list(open_corpus("us-news").stream()) == [(0, ["A teen sang."]), (1, ["Kids ran."])]
    assert (
        api.passages("sang", corpus="us-news")
        .rows[0]["about"]
        .startswith("Herald · 2019-05-01 · arts")
    )
    assert listed()["us-news"]["ready"] and not list(home.rglob("*.zip"))
    api.remove("us-news")
    assert corpus_names() == []


def test_nepali_news_is_gathered_from_its_repositories(fake_hub):
    texts = [f"किशोरहरूले {deed} ।" for deed in ("गीत गाए", "खेल खेले", "चित्र कोरे")]
    first, second, third = (" ".join([text] * 12) for text in texts)
    crawled = f'{{"status": "failed"}}\n{json.dumps({"description": third})}\n'
    serve(
        fake_hub,
        "nepali-news",
        {"news.zip": zipped({"raw/1": first}), "stopwords.txt": "पनि\n" * 200, "app.py": first},
        {"Nepali_Corpus/art/1.txt": second, "Nepali_Corpus/art/2.txt": first},
        {"onlinekhabar/a.json.gz": gzip.compress(crawled.encode())},
    )
    [row] = api.fetch("corpus:nepali-news").rows
    assert (row["name"], row["kind"], row["ready"]) == ("corpus:nepali-news", "corpus", True)
    assert [own[0] for _, own in open_corpus("nepali-news").stream()] == texts
    assert listed()["nepali-news"]["kind"] == "embedding"
    api.remove("corpus:nepali-news")
    with pytest.raises(api.InputError, match="part of teenlens"):
        api.remove("nepali-news")


def test_a_source_that_has_changed_leaves_no_corpus(fake_hub, home):
    serve(fake_hub, "us-news", {"README.md": "The data has moved."})
    with pytest.raises(api.InputError, match="No article was found in ramybaly"):
        api.fetch("us-news")
    assert corpus_names() == [] and not list(home.rglob("*.zip"))


def test_where_a_model_has_the_name_it_is_the_model_that_is_meant(tmp_path, base):
    indexed(tmp_path, ["A teen sang."], base)
    assert [listed()[name]["kind"] for name in (base, f"corpus:{base}")] == ["embedding", "corpus"]
    api.remove(base)
    assert listed()[base]["kind"] == "corpus"
