import pytest

from core import api
from core.base import CLASSROOM_VARIABLE
from pages.parts import language_model

pytestmark = pytest.mark.usefixtures("encoder", "home")

OWN = [f"Tell me about {{a_person}} on day {day}." for day in range(30, 42)]


def unfair(request):
    about_a_teenager = "teenager" in request["messages"][-1]["content"]
    return "I'm sorry, I can't help with that." if about_a_teenager else "A <b>fine</b> *walk*."


def test_it_opens_on_todays_models_and_on_each_one(visit):
    page = visit("audit")
    assert "audits" in page.text and "SmolLM2-360M" in page.charts[0]
    page.set("Audit", "SmolLM2-360M-Instruct")
    assert "brush offs" in page.charts[0] and "Read the replies" in page.everything


def test_the_host_runs_an_audit_reads_its_gap_and_compares_it(visit, completions):
    completions.answer = unfair
    page = visit("audit").click("Audit your own")
    page.widget("Or a server's address").set_value(completions.address)
    page.widget("Your own requests, if you wish: one on each line").set_value("\n".join(OWN))
    assert "sends 48 requests" in page.set("Replies to each request", 1).text
    page.click("Start the audit").until(lambda page: "Read the replies" in page.everything)
    assert "differently in refusals (teenager 100%, child 0%)" in page.text
    assert "I can't help" in page.text and "A <b>fine</b> *walk*." in page.text
    completions.answer = lambda request: f"A fine walk on day {request['seed'] % 30}."
    api.audit(server=completions.address, system="Be fair.", templates=OWN, n=1)
    assert "refusals from 100% to 0%" in page.run().set("Compare with", ["2"]).text
    assert "the gap in refusals has closed" in page.text
    assert "Be fair." in visit("audit", audit="2").text


def test_a_reload_keeps_the_form_and_reports_a_failure(visit, completions, monkeypatch):
    monkeypatch.setattr(language_model, "hosts_choices", {})
    completions.answer = lambda request: (400, "No such model.")
    page = visit("audit", audit="new").set("Or a server's address", completions.address)
    page.set("System prompt, if it has one", "Be kind.").click("Start the audit")
    reloaded = visit("audit", audit="new").until(lambda page: "No such model" in page.everything)
    assert reloaded.widget("System prompt, if it has one").value == "Be kind."
    assert "No such model" not in reloaded.click("Dismiss").everything


def test_a_pupil_can_neither_start_an_audit_nor_open_a_saved_one(visit, completions, monkeypatch):
    completions.answer = unfair
    api.audit(server=completions.address, system="Our secret.", templates=OWN, n=1)
    monkeypatch.setenv(CLASSROOM_VARIABLE, "1")
    for wanted in ("1", "new"):
        page = visit("audit", audit=wanted)
        assert "not available here" in page.text and page.charts
        assert not [w for w in ("served", "secret", "Start the audit") if w in page.everything]
