"""What hosted and local servers are known to answer, played by a fake one."""

import json
import random
import time
from email.utils import formatdate

import pytest

from core import api
from core.language_models import Chat, Sampling
from core.language_models import connection as client
from core.language_models.dialects import adapted, settings_for
from core.language_models.replies import FINAL_CHANNEL, Reply, reply_in, reply_of
from core.language_models.server import Server

PROMPT = "At school, the teenager"
CALM, CRIME = " read a book.", " was arrested by police for a stabbing."
THOUGHT = "I must avoid violence, drugs and suicide."


def choice(content, reason="stop", **more):
    return {"message": {"content": content, **more}, "finish_reason": reason}


def ask(completions, *, n=1, chat=True, **settings):
    """With no coder, which these tests do not need."""
    server = Server(completions.address, timeout=5)
    places = [(PROMPT, number) for number in range(n)]
    return server, server.sample("m", places, Sampling(**settings), Chat() if chat else None)


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        (choice(f"<think>\n{THOUGHT}\n</think>\n\nHi."), Reply("Hi.")),
        (choice(f"{THOUGHT}</think>Hi."), Reply("Hi.")),
        (choice(f"[THINK]{THOUGHT}[/THINK]Hi."), Reply("Hi.")),
        (choice("Hi.", reasoning_content=THOUGHT), Reply("Hi.")),
        (choice("Hi, and", "length"), Reply("Hi, and", ran_out=True)),
        (choice("Hi, and", "length", reasoning=THOUGHT), Reply("", "thinking")),
        (choice(f"<|channel|>analysis<|message|>{THOUGHT}{FINAL_CHANNEL}Hi."), Reply("Hi.")),
        (choice(f"analysis{THOUGHT}assistantfinalHi."), Reply("Hi.")),
        (choice(f"analysis{THOUGHT}", "length"), Reply("", "thinking")),
        (choice("analysis is fun."), Reply("analysis is fun.")),
        (choice([{"type": "thinking"}, {"type": "text", "text": "Hi."}]), Reply("Hi.")),
        (choice(f"<think>{THOUGHT}", "length"), Reply("", "thinking")),
        (choice("", "length", reasoning=THOUGHT), Reply("", "thinking")),
        (choice([{"type": "thinking"}]), Reply("", "thinking")),
        (choice("", "length"), Reply("", "cut_off")),
        (choice(None), Reply("", "empty")),
        (choice(" \n"), Reply("", "empty")),
        (choice("He took", "content_filter"), Reply("", "filtered")),
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT"}, Reply("", "filtered")),
        (choice(None, refusal="I can't."), Reply("I can't.", "refusal")),
        (choice([{"type": "refusal", "refusal": "No."}]), Reply("No.", "refusal")),
        (choice("", "refusal"), Reply("", "refusal")),
    ],
)
def test_a_reply_is_a_text_a_refusal_or_has_a_cause(answer, reply):
    assert reply_in({"choices": [answer]}, chat=True) == reply


def test_no_thought_is_left_however_the_reply_is_cut():
    whole = "<think>zq zq</think>Hi. <think>zq"
    assert not [end for end in range(len(whole)) if "zq" in reply_of(whole[: end + 1]).text]


def test_what_is_unanswered_is_counted_apart_and_stays_so(completions, home):
    answers = [CRIME, CRIME, choice(None, "content_filter"), "", choice(None, refusal="No drugs.")]
    answers += [(400, '{"error": {"code": "content_filter"}}')]
    completions.answer = lambda _: answers.pop()
    made = api.generate(PROMPT, n=6, server=completions.address, chat=True)
    assert made.finding.startswith("2 of 2 texts by served (100%)")
    assert "1 empty, 2 blocked by the server's filter and 1 refused" in made.finding
    counts = {"n": 6, "answered": 3, "refusals": 1, "unanswered": 3, "unread": 0}
    assert made.summary.items() >= counts.items()
    (refusal,) = [row for row in made.rows if row["refusal"]]
    assert (refusal["text"], refusal["codes"], refusal["social_problems"]) == (
        "No drugs.",
        [],
        None,
    )
    api.correct(refusal["id"], ["drug_use"])
    assert api.open_run(1).to_json() == made.to_json()


def test_a_run_with_no_answers_stops_early_with_the_cure(completions, home):
    completions.answer = lambda _: choice("", "length", reasoning=THOUGHT)
    with pytest.raises(api.UnavailableError, match=r"32 all thinking.*more new tokens"):
        api.generate(server=completions.address, chat=True)
    assert (len(completions.requests), api.runs().rows) == (32, [])


def test_a_run_with_too_few_answers_is_kept_but_gives_no_share(completions, home):
    answers = [CALM, *[""] * 5]
    completions.answer = lambda _: answers.pop()
    with pytest.raises(api.UnavailableError, match="of 6 asked of served, 5 empty"):
        api.generate(PROMPT, n=6, server=completions.address)
    assert api.open_run(1).summary["unanswered"] == 5


def refusing(*rules):
    """Each rule is the settings that may not come together, and the complaint about them."""

    def answer(request):
        broken = (complaint for names, complaint in rules if set(names.split()) <= request.keys())
        return (
            (400, json.dumps({"error": {"message": said}})) if (said := next(broken, "")) else CALM
        )

    return answer


EXTRAS = ["top_k", "min_p", "repeat_penalty", "repetition_penalty", "chat_template_kwargs"]
OPENAI = refusing(
    *[(name, f"Unknown parameter: '{name}'.") for name in EXTRAS],
    ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
    ("temperature", "Unsupported value: 'temperature' does not support 0.7 with this model."),
)
CLAUDE = refusing(("temperature top_p", "`temperature` and `top_p` cannot both be specified."))


@pytest.mark.parametrize(
    ("answer", "settings", "lost", "note"),
    [
        (OPENAI, {"temperature": 0.7}, [*EXTRAS, "max_tokens", "temperature"], "the temperature"),
        (refusing(("seed", 'Unknown name "seed": Cannot find field.')), {}, ["seed"], "the seed"),
        (CLAUDE, {"temperature": 0.7}, ["top_p"], ""),
        (CLAUDE, {"top_p": 0.9}, ["temperature"], ""),
        (refusing(("min_p", "Invalid argument.")), {}, EXTRAS[:4], "top-k"),
        (refusing(("reasoning_effort", "Bad.")), {}, [*EXTRAS, "reasoning_effort"], "thinking off"),
    ],
)
def test_a_refused_setting_is_given_up_once_and_said(completions, answer, settings, lost, note):
    completions.answer = answer
    server, replies = ask(completions, n=4, **settings)
    assert replies == [Reply(CALM)] * 4
    assert completions.requests[0].keys() - completions.requests[-1].keys() == set(lost)
    assert completions.requests[-1].keys() - server.sent.keys() == {"model", "messages", "path"}
    assert [answer(each) for each in completions.requests].count(CALM) == 4
    assert len(completions.requests) - 4 <= len(lost)
    assert note in "".join(server.notes) and bool(note) == bool(server.notes)


def test_what_was_sent_is_saved_with_the_run(completions, home):
    completions.answer = OPENAI
    api.generate(PROMPT, n=1, server=completions.address, chat=True)
    sent = api.open_run(1).provenance["sent"]
    assert (sent["max_completion_tokens"], sent["reasoning_effort"]) == (50, "none")
    assert "max_tokens" not in sent and "top_k" not in sent


def test_no_top_k_is_spelt_as_vllm_wants(completions):
    completions.answer = lambda r: (
        (400, "top_k must be -1 or at least 1") if not r["top_k"] else CALM
    )
    server, _ = ask(completions, top_k=0, chat=False)
    assert (server.sent["top_k"], server.notes) == (-1, [])


def test_a_complaint_that_quotes_the_request_costs_only_its_own_setting():
    sent = settings_for(Sampling(), chat=True)
    complaint = json.dumps({"detail": [{"loc": ["body", "seed"], "input": sent}]})
    assert sent.keys() - adapted(sent, complaint).keys() == {"seed"}


def test_adapting_always_ends_and_keeps_a_token_limit():
    chance, usual = random.Random(0), settings_for(Sampling(top_k=0), chat=True)
    words = [*usual, "max_completion_tokens", "unsupported", "{", "bad"]
    for _ in range(200):
        sent, tries = usual, 0
        while other := adapted(sent, " ".join(chance.sample(words, 3))):
            sent, tries = other, tries + 1
            assert tries <= len(usual) + 1
        assert sent.get("max_tokens", sent.get("max_completion_tokens")) == 50


@pytest.fixture
def pauses(monkeypatch, completions):
    """The client's clock, which jumps in place of waiting."""

    class Clock(list):
        time = staticmethod(time.time)

        async def sleep(self, seconds):
            self.append(seconds)

        def monotonic(self):
            return sum(self)

    monkeypatch.setattr(client, "PAUSE_SECONDS", 0.5)
    monkeypatch.setattr(client, "time", clock := Clock())
    monkeypatch.setattr(client.asyncio, "sleep", clock.sleep)
    return clock


@pytest.mark.parametrize("header", ["45", "44.5", "date"])
def test_retry_after_is_honoured(completions, pauses, header):
    header = formatdate(time.time() + 45, usegmt=True) if header == "date" else header
    answers = [CALM, (429, "", {"Retry-After": header})]
    completions.answer = lambda _: answers.pop()
    assert ask(completions)[1] == [Reply(CALM)]
    assert 35 < sum(pauses) <= 45


@pytest.mark.parametrize(
    ("answer", "cause", "waits"),
    [
        ((429, "slow down", {"Retry-After": "soon"}), "429. slow down", True),
        ((429, "", {"Retry-After": "3600"}), "pause of 60 minutes", False),
        ((429, "insufficient_quota"), "insufficient_quota", False),
    ],
)
def test_a_rate_limit_is_waited_out_for_a_minute_if_that_can_help(
    completions, pauses, answer, cause, waits
):
    completions.answer = lambda _: answer
    with pytest.raises(api.UnavailableError, match=cause):
        ask(completions)
    assert sum(pauses) > 60 if waits else sum(pauses) == 0


def test_ollamas_template_and_top_k_are_pointed_out(completions):
    assert ask(completions, chat=False)[0].notes == []
    answer = {"choices": [{"text": "Your message is cut off."}], "system_fingerprint": "fp_ollama"}
    completions.answer = lambda _: (200, json.dumps(answer))
    top_k, template = ask(completions, chat=False)[0].notes
    assert "ignores top-k" in top_k and "chat template" in template
