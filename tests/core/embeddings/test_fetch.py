"""The published archives, from a loopback server that misbehaves."""

import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from core import api, inventory
from core.base.paths import ROOT
from core.cli import main
from core.embeddings.built_in import BUILT_IN
from core.study.shelf import load_study
from tests.support.fake_hub import GLOVE_PATH, SocksProxy, glove_zip, zipped
from tests.support.samples import BASE, glove_text

NEPALI = "/fasttext/vectors-crawl/cc.ne.300.vec.gz"
STANFORD = "/data/glove.840B.300d.zip"


def vec_text(language, prefix="w"):
    words = [*load_study().instrument(language).all_words(), *(f"{prefix}{i}" for i in range(900))]
    return f"{len(words)} 12\n" + glove_text(words).replace("\n", " \n")


ARCHIVE = gzip.compress(vec_text("ne").encode())
HALF = len(ARCHIVE) // 2


@pytest.fixture
def server(home, fake_hub):
    fake_hub.files[NEPALI] = ARCHIVE
    return fake_hub


@pytest.fixture
def publish(monkeypatch):
    """Make a small archive's checksum the published one."""

    def publish(name, **archives):
        sums = {field: hashlib.sha256(data).hexdigest() for field, data in archives.items()}
        model = BUILT_IN[name]
        monkeypatch.setitem(BUILT_IN, name, replace(model, origin=replace(model.origin, **sums)))

    return publish


def is_ready(name):
    return any(row["name"] == name and row["ready"] for row in api.models().rows)


def ranges(server):
    return [headers.get("Range") for headers in server.request_headers]


def test_fetch_names_size_and_licence_first_and_becomes_the_default(server, home, capsys):
    assert main(["fetch", "fasttext-ne"]) == 0
    first, second, *_ = capsys.readouterr().err.splitlines()
    assert "GB to download" in first
    assert "CC BY-SA 3.0" in first
    assert second.startswith("Downloading cc.ne.300.vec.gz")
    assert api.neighbors("युवा", language="ne").provenance["embedding"] == "fasttext-ne"
    assert not list(home.rglob("*.gz*"))
    api.fetch("fasttext-ne")
    assert server.requests == [NEPALI]
    api.remove("fasttext-ne")
    assert api.neighbors("युवा", language="ne").provenance["embedding"] == "nepali-news"


def test_naming_a_large_embedding_starts_no_download(server):
    with pytest.raises(api.UnavailableError, match=r"fetch glove-cc` gets it: about 2\.2 GB"):
        api.neighbors("cat", embedding="glove-cc")
    assert server.requests == []


def test_a_dropped_connection_is_resumed_at_once(server):
    server.drop_after = HALF - 9
    api.fetch("fasttext-ne")
    assert ranges(server) == [None, f"bytes={HALF - 9}-", f"bytes={2 * HALF - 18}-"]


def test_a_server_that_ignores_range_is_read_from_the_start(server):
    server.obeys_range, server.drop_after = False, [HALF]
    assert api.fetch("fasttext-ne").rows[0]["ready"]
    assert ranges(server) == [None, f"bytes={HALF}-"]


@pytest.mark.parametrize("first", [[503, 429], [0]], ids=["busy", "hung up"])
def test_a_server_that_is_busy_at_first_is_asked_again(server, first):
    server.files[NEPALI] = [*first, ARCHIVE]
    assert api.fetch("fasttext-ne").rows[0]["ready"]
    assert len(server.requests) == len(first) + 1


def test_no_network_costs_one_try(home, monkeypatch):
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    with pytest.raises(api.UnavailableError, match="cannot be reached"):
        api.fetch("fasttext-ne")
    assert not any(pauses)


def test_progress_goes_forward_over_restarts_steps_and_several_models(server):
    server.obeys_range, server.drop_after = False, [HALF, 9]
    server.files[NEPALI.replace(".ne.", ".fr.")] = ARCHIVE
    steps = []
    api.fetch("fasttext-ne", "fasttext-fr", progress=lambda *step: steps.append(step))
    shares = [share for _, share in steps]
    assert shares == sorted(shares)
    last = {" ".join(step.split()[:2]).rstrip(":"): share for step, share in steps}
    assert len(set(last.values())) == len(last) == 4  # so the bar does not merely stand still


def test_a_socks_proxy_is_used(server, monkeypatch):
    monkeypatch.setenv("TEENLENS_MIRROR", f"http://localhost:{server.server_port}")
    with SocksProxy(server) as proxy:
        environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        environment["ALL_PROXY"] = f"socks5h://127.0.0.1:{proxy.server_address[1]}"
        command = [sys.executable, "-m", "core", "fetch", "fasttext-ne"]
        subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    assert (proxy.asked, is_ready("fasttext-ne")) == (["localhost"], True)


@pytest.fixture
def broken_off(server):
    server.obeys_range, server.drop_after = False, HALF
    with pytest.raises(api.UnavailableError, match=r"broke off.*are kept: fetch it again"):
        api.fetch("fasttext-ne")
    assert len(server.requests) == 4
    assert not is_ready("fasttext-ne")
    server.obeys_range, server.drop_after = True, None
    server.request_headers.clear()
    return server


def test_what_has_arrived_outlasts_a_sign_in_page(broken_off):
    broken_off.files[NEPALI] = b"<!doctype html><title>Sign in</title>"
    with pytest.raises(api.UnavailableError, match="web page"):
        api.fetch("fasttext-ne")
    broken_off.files[NEPALI] = ARCHIVE
    assert api.fetch("fasttext-ne").rows[0]["ready"]
    assert ranges(broken_off) == [f"bytes={HALF}-"] * 2


def test_a_file_that_changed_meanwhile_is_not_spliced(broken_off):
    broken_off.files[NEPALI] = gzip.compress(vec_text("ne", "new").encode())
    api.fetch("fasttext-ne")
    assert api.neighbors("new7", embedding="fasttext-ne").rows


def test_an_unfinished_download_can_be_removed(broken_off):
    assert inventory.resource_called("fasttext-ne").bytes_so_far >= HALF
    api.remove("fasttext-ne")
    assert inventory.resource_called("fasttext-ne").bytes_so_far == 0


@pytest.mark.parametrize("step", ["Downloading", "Reading"])
def test_stopping_at_the_end_does_not_download_again(server, step):
    def stop(doing, _):
        if doing.startswith(step) and inventory.resource_called("fasttext-ne").bytes_so_far >= len(
            ARCHIVE
        ):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.fetch("fasttext-ne", progress=stop)
    server.drop_after = 0
    assert api.fetch("fasttext-ne").rows[0]["ready"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (404, "answered 404"),
        (b"<html>Blocked</html>", "web page"),
        (b"", "web page"),
        (ARCHIVE[:HALF], r"deleted, because .* line \d+: the file is cut short"),
    ],
    ids=["404", "page", "empty", "cut on the server"],
)
def test_a_failed_download_is_named_and_leaves_nothing(server, home, body, cause):
    server.files[NEPALI] = body
    with pytest.raises(api.UnavailableError, match=cause):
        api.fetch("fasttext-ne")
    assert not [path for path in home.rglob("*") if path.is_file() and path.suffix != ".lock"]
    assert not list(home.rglob("fasttext-ne"))


def test_a_gzip_file_that_the_server_calls_an_encoding_stays_packed(server):
    server.reply_headers["Content-Encoding"] = "gzip"
    assert api.fetch("fasttext-ne").rows[0]["ready"]


@pytest.mark.parametrize(
    ("name", "free", "asked"), [("glove-cc", 5e9, []), ("fasttext-ne", len(ARCHIVE), [NEPALI])]
)
def test_too_little_disk_is_said_before_anything_is_saved(server, monkeypatch, name, free, asked):
    usage = shutil.disk_usage(".")._replace(free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(api.TeenlensError, match=r"needs about .* is free.* set TEENLENS_HOME"):
        api.fetch(name)
    assert server.requests == asked
    assert inventory.resource_called(name).bytes_so_far == 0


def test_glove_must_match_the_published_checksum(server, publish):
    server.files[GLOVE_PATH] = archive = glove_zip(vec_text("en"))
    found = hashlib.sha256(archive).hexdigest()
    with pytest.raises(api.UnavailableError, match=f"{found}, not the published f47355dd"):
        api.fetch("glove-cc")
    assert inventory.resource_called("glove-cc").bytes_so_far < 100
    publish("glove-cc", hub_sha256=archive)
    api.fetch("glove-cc-top", "glove-cc")
    result = api.neighbors("teenager")
    assert (result.provenance["embedding"], result.notes) == ("glove-cc", ())


def test_stanford_stands_in_for_the_hub_and_never_sees_its_token(server, publish, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    server.files[STANFORD] = glove_zip(BASE)
    publish("glove-cc", sha256=server.files[STANFORD])
    api.fetch("glove-cc")
    assert server.requests == [GLOVE_PATH, STANFORD]
    tokens = [headers.get("Authorization") for headers in server.request_headers]
    assert tokens == ["Bearer hf_made_up", None]


def test_the_other_archives(server, publish):
    six_b = zipped({"glove.6B.50d.txt": "cat 1 0\nsea 0 1\n", "glove.6B.300d.txt": BASE})
    publish("glove-6b", hub_sha256=six_b)
    server.files |= {
        GLOVE_PATH.replace("840B.300d", "6B"): six_b,
        "/fasttext/vectors-english/crawl-300d-2M.vec.zip": zipped({"crawl-300d-2M.vec": BASE}),
        NEPALI.replace(".ne.", ".fr."): gzip.compress(BASE.encode()),
    }
    names = ["glove-6b", "fasttext-cc", "fasttext-fr"]
    assert [row["language"] for row in api.fetch(*names).rows] == ["en", "en", "fr"]
    for name in names:
        assert api.neighbors("cat", n=1, embedding=name).rows[0]["word"] == "dog"
    assert api.neighbors("cat", language="fr").provenance["embedding"] == "fasttext-fr"
    assert "“fr” words" in api.neighbors("cat", embedding="fasttext-fr", language="en").notes[0]
