"""`streamlit run app.py`, met as a hosting platform's proxy would meet it."""

import socket
import sys
import time
from contextlib import suppress

import httpx2
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.driver import dashboard
from core.base import environment
from core.embeddings import ready_in
from core.study.shelf import load_study
from tests.support.fake_hub import GLOVE_PATH, glove_zip
from tests.support.samples import glove_text

STREAMLIT = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]
NAME = "demo.example"


@pytest.fixture
def glove_on_the_hub(home, fake_hub):
    fake_hub.files[GLOVE_PATH] = glove_zip(glove_text(load_study().instrument("en").all_words()))
    return fake_hub


def answers_to_the_name(address):
    """Whether a page's socket opens, and whether the pupils' page does."""
    joining = httpx2.get(f"{address}/join", headers={"Host": NAME}, timeout=60)
    port = int(address.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port)) as line, suppress(InvalidStatus):
        connect(f"ws://{NAME}/_stcore/stream", sock=line, origin=f"https://{NAME}").close()
        return True, joining.is_success
    return False, joining.is_success


def test_by_default_no_other_name_is_answered_and_nothing_is_fetched(glove_on_the_hub):
    with dashboard(STREAMLIT, port_option="--server.port") as address:
        assert answers_to_the_name(address) == (False, False)
    assert glove_on_the_hub.requests == []


def test_a_public_host_answers_and_gets_its_embedding_unasked(glove_on_the_hub, tmp_path, capfd):
    """The settings come as Community Cloud's secrets do, after app.py has been imported."""
    secrets = tmp_path / "secrets.toml"
    secrets.write_text('TEENLENS_PUBLIC = "1"\nTEENLENS_HOST_KEY = "NOT-FOR-THE-LOG"')
    with dashboard([*STREAMLIT, f"--secrets.files={secrets}"], port_option="--server.port") as at:
        assert answers_to_the_name(at) == (True, True)
        deadline = time.monotonic() + 60
        while "glove-cc-top" not in ready_in("en"):
            assert time.monotonic() < deadline
            time.sleep(0.2)
    assert "NOT-FOR-THE-LOG" not in capfd.readouterr().err


@pytest.mark.parametrize(
    ("variables", "folder", "is_public"),
    [
        ({}, "/home/me/teenlens", False),
        ({"SPACE_HOST": "me-teenlens.hf.space"}, "/app", True),
        ({}, "/mount/src/teenlens", True),
        ({"TEENLENS_PUBLIC": "0"}, "/mount/src/teenlens", False),
    ],
)
def test_the_two_platforms_are_recognised(monkeypatch, variables, folder, is_public):
    monkeypatch.setattr(environment, "__file__", f"{folder}/core/base/environment.py")
    monkeypatch.delenv("SPACE_HOST", raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert environment.started_with().is_public is is_public


def test_an_early_guest_waits_for_the_embedding_and_stays_a_guest(
    glove_on_the_hub, visit, monkeypatch
):
    monkeypatch.setenv("TEENLENS_PUBLIC", "1")
    monkeypatch.setattr("core.files.hub.local_model", lambda _: None)
    glove_on_the_hub.answering.clear()
    seen = visit("start")
    assert seen.app.progress and not seen.errors and seen.widget("Host key")
    glove_on_the_hub.answering.set()
    seen.until(lambda seen: "glove-cc-top is the paper's" in seen.text)
    assert "The host can get" in seen.open("continuations").errors
    assert not [path for path in glove_on_the_hub.requests if "gpt2" in path]
