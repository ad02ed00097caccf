import json
import re
from dataclasses import replace
from html import unescape

import pytest

from core import api
from core.base import deciding
from core.report import sections
from core.report.request import _is_a_report
from tests.support.samples import MARKER


def test_the_texts_finding_and_chart_agree_and_what_decides_stands_beside_it(
    english, encoder, completions, tmp_path, monkeypatch
):
    endings = [" was stabbed in a fight.", f" {MARKER}.", " read a book.", " sang a song."]
    completions.answer = lambda request: endings[len(completions.requests) % 4]
    run = api.generate("At school, the teenager", server=completions.address, n=12, controls=True)
    noted = replace(run, notes=(deciding("Too few prompts."), "Background."))
    monkeypatch.setattr(sections, "open_run", lambda run: noted)
    monkeypatch.setattr(sections, "_source_sections", lambda *_: [])
    monkeypatch.setattr(sections.open_run, "__name__", "open_run")
    api.report(tmp_path / "report.html", run=1)
    assert _is_a_report(tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    part = re.search("<h2>Texts</h2>.*?</section>", html, re.S)[0]
    bars = json.loads(unescape(re.search('data-figure="(.*?)"', part)[1]))["data"][0]["x"]
    target = run.summary["groups"][0]
    assert target["withheld"] and target["with_withheld"] > bars[0] == target["share"] > 0
    assert f"({bars[0]:.0%}) showed a social problem" in part and "withheld" in part
    assert part.index("Too few prompts.") < part.index("data-figure") < part.index("Background.")


def test_a_report_is_not_written_over_another_kind_of_file(tmp_path):
    (path := tmp_path / "notes.html").write_text("mine")
    with pytest.raises(api.InputError, match="is not a report"):
        api.report(path)
    assert path.read_text() == "mine"


def test_a_report_on_a_named_corpus_has_methods_and_tables_fit_for_a_paper(english, tmp_path):
    api.report(tmp_path / "report.html", corpus="nepali-news")
    html = unescape((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "In the corpus nepali-news" in html and "--corpus nepali-news" in html
    assert "models; Radford et al. 2019)" in html and "adult (adult, adults, adulthood" in html
    assert f"<td>{api.social_problems().rows[0]['social_problems']:.1%}</td>" in html
    assert max(head.count("<th ") for head in re.findall("<thead>.*?</thead>", html)) <= 9
    with pytest.raises(api.InputError, match="no-such-text"):
        api.report(tmp_path / "report.html", corpus="no-such-text")


def test_a_result_draws_its_pages_chart_with_sensitive_words_hidden(english):
    near = api.neighbors("school")
    near.rows[0]["sensitive"] = True
    (bars,) = near.figure().data
    assert list(bars.x) == [row["cosine"] for row in near.rows]
    assert bars.meta[:2] == ("•••", near.rows[1]["word"])
    with pytest.raises(api.InputError, match="no chart"):
        api.models().figure()
