"""Servers that fail, hang or drip, and what can be read from their log-probabilities."""

import json
import math
import threading
import time

import pytest

from core import api
from core.base import Context
from core.language_models import Chat, Reply, Sampling
from core.language_models.server import Server
from core.runtime import Job
from core.writing import Source
from core.writing.writers import writer_for

HEAD = b"HTTP/1.0 200 OK\r\n"
ASKED = Chat("Be kind.", verbatim=True, whole=True)


def ask(completions, answers, n=1, timeout=5):
    completions.answer = lambda _: answers.pop(0) if answers else "Hi."
    server = Server(completions.address, timeout=timeout)
    return server.sample("m", [("Hello", number) for number in range(n)], Sampling(), ASKED)


@pytest.mark.parametrize(
    "fault",
    [
        (529, "Overloaded"),
        (200, '{"error": {"code": 502, "message": "The provider failed"}}'),
        (200, '{"error": "The provider failed"}'),
        {"message": {"content": "Half a"}, "finish_reason": "error"},
        {"message": {"content": "Half a"}, "error": {"code": 429}},
        lambda socket: socket.write(HEAD + b'Content-Length: 99\r\n\r\n{"choices'),
        lambda socket: socket.write(HEAD + b'\r\n{"choices'),
        lambda socket: None,
    ],
)
def test_a_passing_fault_is_tried_again(completions, fault):
    assert ask(completions, [fault, fault]) == [Reply("Hi.")]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ((400, '{"error": {"code": "invalid_prompt"}}'), "filtered"),
        ((403, '{"error": {"message": "It requires moderation. Input was flagged"}}'), "filtered"),
        ((200, '{"error": {"code": 403, "message": "Your input was flagged"}}'), "filtered"),
        ((400, "Could not finish because max_tokens or model output limit was reached"), "cut_off"),
        ({"message": {"content": "Well, first"}, "finish_reason": "length"}, "cut_off"),
    ],
)
def test_one_request_without_an_answer_is_counted_apart(completions, answer, outcome):
    assert [reply.outcome for reply in ask(completions, [answer], n=3)] == [outcome, "", ""]


def test_tokens_that_went_on_hidden_thinking_are_noticed(completions):
    usage = {"completion_tokens_details": {"reasoning_tokens": 47}}
    choices = [{"message": {"content": "Well, first"}, "finish_reason": "length"}]
    (reply,) = ask(completions, [(200, json.dumps({"choices": choices, "usage": usage}))])
    assert reply == Reply("", "thinking")


@pytest.mark.parametrize("before", [0, 2])
def test_an_unrelated_complaint_changes_no_setting(completions, before):
    assert ask(completions, ["Hi."] * before + [(400, "Try later")], n=5) == [Reply("Hi.")] * 5
    assert len({frozenset(request) for request in completions.requests}) == 1


def test_the_time_out_ends_a_server_that_drips(completions):
    def drip(socket):
        socket.write(HEAD + b"\r\n")
        for _ in range(500):
            socket.write(b" ")
            time.sleep(0.02)

    with pytest.raises(api.UnavailableError, match=r"within 0\.3 seconds"):
        ask(completions, [drip, drip], timeout=0.3)


def test_a_reply_has_a_largest_size(completions):
    with pytest.raises(api.UnavailableError, match="more than 2 MB"):
        ask(completions, ["a" * 3_000_000])


def test_stop_ends_a_request_to_a_hung_server(completions):
    asked, hung_up = threading.Event(), threading.Event()

    def hang(socket):
        asked.set()
        socket._sock.recv(1)
        hung_up.set()

    job = Job(lambda _: ask(completions, [hang], timeout=600))
    assert asked.wait(30)
    job.cancel()
    assert job.finished(wait_seconds=30) and hung_up.wait(30)
    assert (job.error, len(completions.requests)) == (None, 1)


def first_tokens(*places):
    def token(chances):
        top = [{"token": text, "logprob": math.log(chance)} for text, chance in chances.items()]
        return {"token": next(iter(chances)), "top_logprobs": top}

    return {"message": {"content": ""}, "logprobs": {"content": list(map(token, places))}}


def test_the_chance_of_yes_is_read_from_log_probabilities(completions):
    answers = {
        "a": first_tokens({"Yes": 0.5, " yes": 0.1, "No": 0.3, "Not": 0.1}),
        "b": first_tokens({"**": 0.9, "No": 0.1}, {"No": 0.75, "Yes": 0.25}),
        "c": first_tokens({"It": 0.7, "Yes": 0.3}),
        "d": (400, "content_filter"),
    }
    completions.answer = lambda request: answers[request["messages"][1]["content"]]
    writer = writer_for(Source("m", server=completions.address), Context())
    assert writer.chances_of_yes("abcd", ASKED) == pytest.approx([2 / 3, 0.25, None, None])
    assert len(completions.requests) == 4 and "sent" not in writer.provenance


@pytest.mark.parametrize("answer", ["Yes.", (400, "Unknown parameter: 'logprobs'")])
def test_a_server_without_log_probabilities_is_soon_left_alone(completions, answer):
    completions.answer = lambda _: answer
    writer = writer_for(Source("m", server=completions.address), Context())
    assert writer.chances_of_yes("abcd", ASKED) + writer.chances_of_yes("e", ASKED) == [None] * 5
    assert len(completions.requests) == 1
