"""A key or a header goes only to the address that it was given for."""

import pytest

from core import api
from core.base import API_KEY_VARIABLE, SERVER_VARIABLE
from core.cli import main
from core.language_models import Sampling, as_header, checked_address, name_server
from core.language_models.keys import url_of
from core.language_models.server import Server
from tests.support.fake_completions import FakeCompletions
from tests.support.fake_embeddings import FakeEmbeddings
from tests.support.samples import everything_in

KEY, OTHER_KEY, PROMPT = "key-0123456789", "key-9876543210", "At school, the teenager"


@pytest.fixture(autouse=True)
def with_key(home, monkeypatch):
    monkeypatch.setenv(API_KEY_VARIABLE, KEY)


@pytest.fixture
def other():
    with FakeCompletions() as server:
        server.answer = lambda _: "No"
        yield server


def keys_at(server):
    return {headers["Authorization"] for headers in server.headers}


def ask(server):
    """As a page or a saved run does: by the address alone."""
    server.headers.clear()
    asked = Server(server.address, timeout=5)
    return asked.sample("m", [(PROMPT, 0)], Sampling(), None)[0].text


def test_a_judge_gets_its_own_key_and_never_the_servers(completions, other, monkeypatch):
    api.generate(PROMPT, n=1, server=completions.address, judge=other.address, headers=["X-A: 1"])
    api.open_run(1, judge=other.address)
    assert (keys_at(completions), keys_at(other)) == ({f"Bearer {KEY}"}, {None})
    assert not any("X-A" in headers for headers in other.headers)
    other.headers.clear()
    monkeypatch.setenv(f"{API_KEY_VARIABLE}_JUDGE", f"{other.address}/v1/ {OTHER_KEY}")
    api.generate(PROMPT, n=1, server=completions.address, judge=other.address)
    assert (keys_at(completions), keys_at(other)) == ({f"Bearer {KEY}"}, {f"Bearer {OTHER_KEY}"})


def test_a_judge_that_is_the_only_server_gets_the_key(other):
    api.code(["A calm day."], judge=other.address)
    assert keys_at(other) == {f"Bearer {KEY}"}


def test_an_encoders_server_gets_only_the_key_that_it_was_added_with(monkeypatch):
    with FakeEmbeddings() as keyed, FakeEmbeddings() as keyless:
        api.add("m", server=keyed.address, name="keyed", vocabulary=100)
        monkeypatch.delenv(API_KEY_VARIABLE)
        api.add("m", server=keyless.address, name="keyless", vocabulary=100)
        for key, word in ((KEY, "zorbing"), (OTHER_KEY, "luge")):
            monkeypatch.setenv(API_KEY_VARIABLE, key)
            keyed.keys.clear()
            api.neighbors(word, embedding="keyed")
            api.neighbors(word, embedding="keyless")
            assert keyed.keys == {f"Bearer {KEY}" if key == KEY else None}
        assert keyless.keys == {None}


def test_an_address_that_no_command_named_gets_only_what_is_typed(completions, other, monkeypatch):
    monkeypatch.setenv(SERVER_VARIABLE, completions.address)
    name_server(other.address, as_header(""))
    ask(completions), ask(other)
    assert (keys_at(completions), keys_at(other)) == ({f"Bearer {KEY}"}, {None})
    name_server(other.address, as_header(OTHER_KEY))
    ask(other)
    assert keys_at(other) == {f"Bearer {OTHER_KEY}"}


def test_a_redirect_is_not_followed(completions, other):
    head = f"HTTP/1.0 307 Moved\r\nLocation: {other.address}/v1/completions\r\n\r\n"
    completions.answer = lambda _: lambda socket: socket.write(head.encode())
    with pytest.raises(api.UnavailableError, match="redirect"):
        api.generate(PROMPT, n=1, server=completions.address)
    assert other.headers == []


def test_netrc_does_not_replace_the_key(completions, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password mine\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    name_server(completions.address)
    ask(completions)
    assert keys_at(completions) == {f"Bearer {KEY}"}


@pytest.mark.parametrize("key", ["x", "a", "felt", "anything", KEY])
def test_only_a_real_key_is_cut_from_a_reply(completions, monkeypatch, key):
    monkeypatch.setenv(API_KEY_VARIABLE, key)
    completions.answer = lambda _: f" felt anxiety about anything, a {KEY}"
    name_server(completions.address)
    assert ask(completions) == f" felt anxiety about anything, a {'[key]' if key == KEY else KEY}"


def test_headers_are_sent_and_neither_stored_nor_shown(completions, home, capsys):
    command = ["generate", "--prompt", PROMPT, "-n", "1", "--server", completions.address]
    given = ["--header", f"api-key: {OTHER_KEY}", "--header", "X-Team: a:b", "--format", "json"]
    completions.answer = lambda _: f" said {OTHER_KEY}"
    assert main([*command, *given]) == 0
    assert {(h["api-key"], h["X-Team"]) for h in completions.headers} == {(OTHER_KEY, "a:b")}
    completions.answer = lambda _: (404, f"no {OTHER_KEY}")
    assert main([*command, *given]) == 2
    assert OTHER_KEY not in "".join(capsys.readouterr()) + everything_in(home)
    main(command)
    assert "api-key" not in completions.headers[-1]


@pytest.mark.parametrize("header", ["secret", "a b: secret", "A: secret\nB: c", "A: sécret secret"])
def test_a_bad_header_is_refused_without_being_repeated(header):
    with pytest.raises(api.InputError, match="header") as raised:
        name_server("http://localhost:1", [header])
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("given", "asked"),
    [
        ("http://h:8080/", "http://h:8080/v1/chat/completions"),
        ("https://h/v1beta/openai/", "https://h/v1beta/openai/chat/completions"),
        ("https://h/api/paas/v4", "https://h/api/paas/v4/chat/completions"),
        ("https://h/v1/chat/completions", "https://h/v1/chat/completions"),
        ("https://h/chat/completions", "https://h/chat/completions"),
        ("https://h/d/NAME?api-version=1", "https://h/d/NAME/chat/completions?api-version=1"),
    ],
)
def test_an_address_is_used_as_given(given, asked):
    assert url_of(checked_address(checked_address(given)), "chat/completions") == asked
