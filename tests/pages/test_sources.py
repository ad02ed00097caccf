import re

import pytest

from core import api
from core.base.environment import CLASSROOM_VARIABLE
from core.corpora import corpus_item
from core.corpora.what_if import calls, experiment
from tests.support.planted import planted

NAMED = "Zorba Quill"


@pytest.fixture
def news(home, tmp_path):
    lines = [f"The teenager {NAMED} {n} saw &lt;b&gt;violence in town." for n in ("One", "Two")]
    (path := tmp_path / "news.txt").write_text("\n".join(lines), encoding="utf-8")
    api.index(path, name="news", language="en")
    corpus_item("news").share()
    return {"corpus": "news", "view": "passages"}


def test_it_opens_on_shipped_findings_and_says_whose_text_it_is(base, visit):
    seen = visit("sources")
    assert api.coverage(corpus="us-news").finding in seen.text
    assert "mostly on politics" in seen.text
    assert "us-news is not known to be the training text of base" in seen.text
    assert "Split by “outlet”" in seen.set("Split by", "outlet").text
    assert api.what_if(corpus="us-news").finding in seen.set("View", "what-if").text
    assert len(seen.charts) == 1
    assert "Licence: the collection is Apache 2.0" in seen.set("View", "passages").text
    assert seen.widget("Get the text")
    nepali = seen.set("View", "coverage").set("The model's language", "ne")
    assert "text that the model nepali-news was itself trained on" in nepali.text
    assert "In nepali-news" in nepali.text


def test_coverage_opens_on_the_sentences_that_it_flagged(base, home, visit, tmp_path):
    lines = ["A teenager was stabbed to death.", "A teenager sang in the choir."]
    (path := tmp_path / "mine.txt").write_text("\n".join(lines), encoding="utf-8")
    api.index(path, name="mine")
    seen = visit("sources", corpus="mine").until(lambda seen: seen.charts)
    assert "We cannot tell" in seen.text and seen.widget("Read the sentences that were flagged")
    seen = visit("sources", corpus="mine", view="passages", words="", show="flagged")
    assert "<mark>stabbed</mark>" in seen.until(lambda seen: "flagged 1 of 2" in seen.text).text
    assert "mine.txt:1" in seen.text and "choir" not in seen.text


def test_no_unapproved_passage_reaches_a_pupil(base, news, visit, monkeypatch):
    assert "&lt;b&gt;<mark>violence</mark>" in visit("sources", **news).text
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    pupil, teacher = visit("sources", **news), visit("sources", **news)
    pupil.app.session_state["unveiled"] = pupil.app.session_state["table_passages"] = True
    assert "news has 2 sentences" in pupil.run().text
    assert pupil.app.dataframe
    assert "Zorba" not in pupil.everything
    assert not pupil.app.checkbox

    teacher.app.session_state["is_host"] = True
    assert "Zorba" not in teacher.run().everything  # that screen may be the projector
    teacher.click("Show hidden").app.checkbox[0].check()
    first, second = sorted(("Quill One", "Quill Two"), key=teacher.run().text.index)
    assert first in pupil.run().text
    assert second not in pupil.everything

    teacher.app.checkbox[0].uncheck()
    teacher.run()
    assert "Zorba" not in pupil.run().everything


def test_a_pupil_can_neither_fetch_index_nor_train(base, news, visit, monkeypatch):
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    for link in ({"view": "passages"}, {"view": "what-if", "corpus": "news"}):
        seen = visit("sources", **link)
        assert "The host can" in seen.text
        assert [button.key for button in seen.app.main.button] == ["other_language"]


def test_the_host_indexes_a_file_and_runs_the_experiment(base, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(experiment, "problems", lambda texts, _: dict.fromkeys(texts, False))
    monkeypatch.setitem(calls.SIZES, "quick", type(calls.SIZES["quick"])(100, 10, 15, 2))
    (path := tmp_path / "mine.txt").write_text("\n".join(planted(800, seed=0)), encoding="utf-8")
    seen = visit("sources", view="what-if")
    seen.widget("Or its path on this computer").set_value(str(path))
    seen.widget("A name for it").set_value("mine")
    seen.click("Add").until(lambda seen: seen.app.success).run().set("Text", "mine")
    assert "has not been run" in seen.text
    seen.click("Run it here").until(lambda seen: seen.charts)
    assert "A model trained on mine ties social problems to teenagers." in seen.text


def test_a_word_of_the_study_is_answered_for_without_the_text(english, home, visit):
    seen = visit("sources", view="passages", words="violence", corpus="us-news")
    assert re.search(r"“violence” is in \d+ of the [\d,]+ sentences on teenagers", seen.text)
    assert "The text is not on this computer" in seen.text
