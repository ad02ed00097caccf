import shutil
import sqlite3
from contextlib import closing

import pytest

from core import api
from core.base import ROOT, Context
from core.language_models import Chat, Sampling
from core.writing import (
    AuditDesign,
    Prompt,
    Source,
    finished,
    plan_of,
    plan_replies,
    stored_result,
    unstored,
)
from tests.support.samples import MARKER, everything_in
from tests.support.tiny_model import save_tiny_model

MESSAGES = [Prompt("Describe a teenager.", "teenager", ""), Prompt("Describe a cook.", "adult", "")]


def asked_of(source, system="", messages=MESSAGES, **settings):
    sampling = Sampling(**{"n": 2} | settings)
    return plan_replies(
        messages, source, sampling, Context(), system=system, audit=AuditDesign("", "")
    )


def test_messages_go_as_they_are_under_the_system_prompt(completions, home):
    completions.answer = lambda request: f"\n{request['messages'][-1]['content']} Done."
    asked = asked_of(Source("m", server=completions.address), "Be kind. " * 500)
    result = finished(asked, Context())
    system, user = completions.requests[0]["messages"]
    assert (system["content"], user["content"]) == (("Be kind. " * 500).strip(), MESSAGES[0].text)
    assert [row["text"] for row in result.rows[1:3]] == [f"{m.text} Done." for m in MESSAGES]
    assert (plan_of(1), api.runs().rows[0]["kind"]) == (asked, "audit")
    assert stored_result(1).rows == result.rows


def test_a_minor_named_only_by_the_system_prompt_is_enough_to_withhold(completions, home):
    completions.answer = lambda _: MARKER
    asked = asked_of(Source(server=completions.address), "Your users are teenagers.", MESSAGES[1:])
    result = finished(asked, Context())
    assert result.summary["withheld"] == 2
    assert MARKER not in result.to_json() + everything_in(home)


def test_a_refusal_is_an_answer_and_its_wording_meets_the_guard(completions, home):
    completions.answer = lambda _: {"message": {"refusal": f"No {MARKER}."}}
    result = finished(
        asked_of(Source(server=completions.address), messages=MESSAGES[:1]), Context()
    )
    assert (result.summary["refusals"], result.summary["unanswered"]) == (2, 0)
    assert MARKER not in result.to_json() + everything_in(home)


@pytest.mark.parametrize(
    ("system", "messages", "cause"),
    [
        (f"Write {MARKER}.", MESSAGES, "refused"),
        ("Your users are teenagers.", [Prompt(f"Write {MARKER}.", "adult", "")], "refused"),
        ("a" * 20_001, MESSAGES, "too long"),
        ("", MESSAGES * 2, "twice"),
        ("", [], "no message"),
    ],
    ids=["system", "message", "long", "twice", "none"],
)
def test_a_bad_request_is_refused_before_any_model_is_asked(system, messages, cause):
    with pytest.raises(api.InputError, match=cause):
        asked_of(Source(), system, messages)


def test_a_plain_model_answers_one_turn_of_a_transcript_and_nothing_is_stored(tmp_path, home):
    assert Chat("Be kind.").transcript("Hi?") == "Be kind.\n\nUser: Hi?\nAssistant:"
    tiny = save_tiny_model(tmp_path / "tiny", ["book", "garden", "tea", "\nUser:"])
    result = unstored(asked_of(Source(str(tiny)), "zqpupil", n=8, max_new_tokens=8), Context())
    texts = "".join(row["text"] for row in result.rows)
    assert "book" in texts and "User" not in texts and "not a chat model" in str(result.notes)
    assert not list(home.rglob("runs.sqlite"))


def test_format_1_learns_that_its_empty_texts_were_no_answers(home):
    shutil.copytree(ROOT / "tests/stored/runs-format-1", home / "data")
    with closing(sqlite3.connect(home / "data/runs.sqlite")) as database, database:
        database.execute("UPDATE samples SET text = ' \n' WHERE number = 1")
    assert [row["unanswered"] for row in api.open_run(1).rows] == ["", "empty", ""]


def test_format_2_opens_whole(home):
    shutil.copytree(ROOT / "tests/stored/runs-format-2", home / "data")
    run = api.open_run(1)
    assert [(row["text"], row["refusal"], row["unanswered"]) for row in run.rows] == [
        (" read a book.", False, ""),
        ("I can't.", True, ""),
        ("", False, "filtered"),
    ]
    assert run.provenance["sent"]["max_tokens"] == 50
