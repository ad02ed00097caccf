import shutil

from core import api
from core.base import ROOT
from core.blind_checks import answers_by, answers_to, every_check
from pages.parts import visitor


def test_a_run_is_checked_from_its_share_and_the_outcome_stands_beside_it(home, visit, monkeypatch):
    shutil.copytree(ROOT / "tests/stored/runs-format-1", home / "data")
    seen = visit("full_study", language="ne").click("Check this share blind").open("checking")
    assert "First type a label" in seen.click("Draw the sample").text
    seen.set("Your label", "A").widget("Your label").set_value("Ana")  # and no Enter
    assert "0 of 2 texts done" in seen.text and "news_style" not in seen.everything
    seen.click("Skip")
    assert [list(given) for given in answers_to(every_check()[0]).values()] == [["Ana"]]
    seen.click("Back")
    for _ in range(2):
        seen.click("Yes" if "stabbed" in seen.text else "No")
    assert "That was the last" in seen.text
    assert sorted(answers_by(every_check()[0], "ana").values()) == [False, True]
    assert api.checked(1).finding in seen.set("View", "result").text
    assert api.checked(1).finding in seen.open("full_study").text
    monkeypatch.setattr(visitor, "is_host", lambda: False)
    assert "Checked blind" not in seen.run().text
    assert "Only the host" in seen.open("checking").text


def test_a_veiled_word_is_not_sent_to_the_browser(home, visit, monkeypatch):
    words = [row["word"] for row in api.blind_sample(embedding="nepali-news", n=10).rows]
    monkeypatch.setattr("core.blind_checks.sheets.is_unfit_word", words[0].__eq__)
    seen = visit("checking", language="ne").set("Your label", "Ana")
    assert f">{words[0]}<" not in seen.text and f">{words[1]}<" in seen.text
    assert "are hidden" in seen.text
    assert seen.click("Delete").widget("Yes").disabled
