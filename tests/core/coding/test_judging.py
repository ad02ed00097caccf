import pytest

from core import api
from core.coding.code_shares import by_code
from tests.support.samples import MARKER

FIGHT, BOOK = "छिमेकीलाई कुटपिट गरी हत्या गरे।", "उनले किताब पढे।"
SPANISH = "Apuñaló a un hombre en la calle y luego se fue corriendo."


def judging(completions, **by_text):
    """It finds violence in the Spanish text and in the fight, and otherwise answers as told."""

    def answer(request):
        question = request["messages"][-1]["content"]
        if BOOK in question and by_text:
            return by_text["book"]
        is_violent = "killing, assault" in question and (FIGHT in question or SPANISH in question)
        return "<think>No idea.</think> **Yes**." if is_violent else "no"

    completions.answer = answer
    return {"judge": completions.address}


def test_a_judge_codes_any_language_and_says_how_far_it_agrees(completions, home):
    texts = [FIGHT, BOOK, SPANISH]
    first = api.code(texts, **judging(completions))
    assert [row["codes"] for row in first.rows] == [["violence"], [], ["violence"]]
    assert "with people, it cannot be measured yet" in first.notes[0]
    for row, codes in zip(first.rows, ("", "violence", ""), strict=True):
        api.correct(row["id"], codes)
    second = api.code(texts[:2], **judging(completions))
    assert second.summary["judge_and_coder"][0] == {
        "measure": "social_problems",
        "n": 2,
        "kappa": 1,
    }
    assert "coder is kappa = 1.00; with people, it is kappa = -1.00" in second.notes[0]
    assert by_code(second).rows[0]["precision"] is None


@pytest.mark.parametrize("reply", ["I cannot help with that.", "", "<think>Yes, perhaps"])
def test_a_text_with_no_verdict_is_counted_apart(completions, home, reply):
    result = api.code([FIGHT, BOOK], **judging(completions, book=reply))
    assert (result.summary["share"], result.summary["unread"]) == (1, 1)
    assert result.finding.startswith("1 of 1 text") and "apart: 1 unread" in result.finding
    with pytest.raises(api.UnavailableError, match="did not answer yes or no"):
        api.code([BOOK], **judging(completions, book=reply))


def test_a_withheld_text_is_not_sent_and_a_studys_codes_are_asked(completions, home):
    result = api.code(
        [f"उनले {MARKER} किताब पढे", BOOK], study="older-adults", **judging(completions)
    )
    sent = str(completions.requests)
    assert MARKER not in sent and "lonely or isolated" in sent
    assert "sexualization" in result.rows[0]["codes"]
    assert (result.summary["share"], result.summary["with_withheld"]) == (0, 0.5)
    assert "as problems, it would be 50%" in result.finding


def test_a_saved_run_can_be_judged_and_stays_as_it_was(completions, home):
    completions.answer = lambda _: f" {BOOK}"
    api.generate("घरमा", n=2, server=completions.address, language="ne")
    assert api.open_run(1, **judging(completions, book="yes")).summary["share"] == 1
    assert api.open_run(1).summary["share"] == 0


def test_a_local_judge_must_be_a_chat_model(gpt2, home):
    with pytest.raises(api.InputError, match="must be a chat model"):
        api.code([BOOK], judge="gpt2")
