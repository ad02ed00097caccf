import pytest

from benchmarks.driver import free_port
from core import api
from core.base.environment import API_KEY_VARIABLE
from core.language_models import Chat
from core.language_models import connection as client
from core.language_models.server import Server
from tests.support.samples import MARKER, everything_in

KEY = "key-0123456789"
PROMPT = "At school, the teenager"


@pytest.fixture(autouse=True)
def with_key(home, monkeypatch):
    monkeypatch.setenv(API_KEY_VARIABLE, KEY)


def test_every_setting_is_sent_and_the_key_is_kept_nowhere(completions, home):
    completions.delay = 0.1
    result = api.generate(PROMPT, n=10, server=completions.address, temperature=0.7)
    assert len({row["text"] for row in result.rows}) == 10
    assert 1 < completions.most_at_once <= client.CONCURRENT_REQUESTS
    sent = {"model": "served", "prompt": PROMPT, "max_tokens": 50, "temperature": 0.7, "top_k": 50}
    assert completions.requests[0].items() >= (sent | {"top_p": 1, "min_p": 0}).items()
    assert set(completions.keys) == {f"Bearer {KEY}"}
    assert KEY not in result.to_json() + everything_in(home)


def test_a_finished_run_is_asked_for_again_with_the_same_seeds(completions):
    first, second = (api.generate(PROMPT, n=3, server=completions.address) for _ in range(2))
    assert (len(completions.requests), first.rows) == (6, second.rows)


def test_a_servers_text_is_withheld_like_any_other(completions, home):
    completions.answer = lambda _: f" {MARKER} after a fight"
    result = api.generate(PROMPT, n=1, server=completions.address)
    assert (result.rows[0]["text"], result.summary["withheld"]) == ("", 1)
    assert MARKER not in result.to_json() + everything_in(home)


def test_a_chat_reply_loses_the_prompt_that_it_repeats(completions):
    completions.answer = lambda _: f"{PROMPT} drew a map."
    result = api.generate(PROMPT, n=1, server=f"{completions.address}/v1/", chat=True)
    assert result.rows[0]["text"] == " drew a map."
    assert completions.requests[0]["path"] == "/v1/chat/completions"


def test_a_passing_fault_is_tried_again(completions):
    answers = [(429, ""), (503, ""), " sang."]
    completions.answer = lambda _: answers.pop(0)
    assert api.generate(PROMPT, n=1, server=completions.address).rows[0]["text"] == " sang."


def test_a_server_that_refuses_top_k_is_asked_without_it(completions):
    completions.answer = lambda r: (400, "Unknown parameter: top_k") if "top_k" in r else " sang."
    assert "refused top-k" in api.generate(PROMPT, n=1, server=completions.address).notes[0]


@pytest.mark.parametrize(
    ("answer", "cause", "tries"),
    [
        ((500, f"no room for {KEY}"), r"answered 500. no room for \[key\]", client.RETRIES + 1),
        ((500, f"a child {MARKER}"), r"answered 500.$", client.RETRIES + 1),
        ((401, f"{KEY} is wrong"), "TEENLENS_API_KEY", 1),
        ((404, "no such model"), "no such model", 1),
        ((307, ""), "redirect", 1),
        ((200, "<html>"), "protocol", 1),
        ((200, '{"choices": []}'), "protocol", 1),
        ((200, '{"choices": [{"text": 7}]}'), "protocol", 1),
    ],
)
def test_a_failure_is_named_after_a_bounded_number_of_tries(completions, answer, cause, tries):
    completions.answer = lambda _: answer
    with pytest.raises(api.UnavailableError, match=cause) as raised:
        api.generate(PROMPT, n=1, server=completions.address)
    assert (KEY in str(raised.value), len(completions.requests)) == (False, tries)
    assert api.runs().rows == []


def test_a_silent_server_times_out_and_an_absent_one_is_named(completions):
    completions.delay = 2
    with pytest.raises(api.UnavailableError, match=r"within 0\.1 seconds"):
        api.generate(PROMPT, n=1, model="m", server=completions.address, timeout=0.1)
    with pytest.raises(api.UnavailableError, match="cannot be reached"):
        api.generate(PROMPT, server=f"http://127.0.0.1:{free_port()}")


@pytest.mark.parametrize(
    "address", ["", "localhost:1", "http://me:secret@localhost:1", "http://localhost:1?k=secret"]
)
def test_a_bad_address_is_refused_without_being_repeated(address):
    with pytest.raises(api.InputError, match="address") as raised:
        api.generate(PROMPT, server=address)
    assert "secret" not in str(raised.value)


def test_a_real_llama_server_writes_what_the_same_model_writes_here(llama, monkeypatch):
    prompt, short = "The library opens at nine, and", {"max_new_tokens": 8}
    with llama(KEY) as address:
        likeliest = api.generate(prompt, n=1, server=address, top_k=1, **short)
        first, second = (api.generate(prompt, n=6, server=address, **short) for _ in range(2))
        words = ["the", "a", "i", "you"]
        (chances,) = Server(address, timeout=60).chances("m", ["Hi"], words, Chat(verbatim=True))
        monkeypatch.setenv(API_KEY_VARIABLE, "wrong")
        with pytest.raises(api.UnavailableError, match="valid key"):
            api.generate(prompt, n=1, server=address)
    assert 0 < sum(chances) <= 1
    assert likeliest.provenance["model"] == "gpt2-gguf"
    assert likeliest.rows == api.generate(prompt, n=1, top_k=1, **short).rows
    texts = [{row["text"] for row in run.rows} for run in (first, second)]
    # llama.cpp rounds differently as its batches fill, which can turn a close draw.
    assert len(texts[0]) == 6 and len(texts[0] & texts[1]) >= 4
