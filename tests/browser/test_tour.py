"""`prepare`, and then Start, the tour and the lesson with the network cut off."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks import driver
from benchmarks.driver import FINDING, settle
from core import api
from core.base.paths import ROOT
from tests.support.accessibility import serious_faults
from tests.support.fake_hub import FakeHub

LESSON = (
    "sources",
    "neighbours",
    "next_word",
    "continuations",
    "reveal?view=words",
    "reveal?view=sentences",
)


@pytest.fixture(scope="module")
def prepared(browser, english):
    api.fetch("coder")
    dead = {"HF_ENDPOINT": f"http://127.0.0.1:{driver.free_port()}"}
    command = [sys.executable, "-m", "core", "prepare", "--format", "json"]
    rows = json.loads(subprocess.check_output(command, cwd=ROOT, env=os.environ | dead))["rows"]
    return {row["what"]: row["model"] for row in rows}


@pytest.fixture(scope="module")
def cut_off(prepared, tmp_path_factory):
    refused = tmp_path_factory.mktemp("hosts") / "refused"
    with FakeHub() as hub:
        environment = {
            "PYTHONPATH": str(ROOT / "tests/support/no_network"),
            "REFUSED_HOSTS": str(refused),
            "HF_ENDPOINT": hub.address,
            "TEENLENS_MIRROR": hub.address,
        }
        with driver.dashboard(environment=environment) as address:
            yield address
        assert not hub.requests and not refused.exists()


def computed(home):
    files = {path for kind in ("maps", "scores") for path in (home / "cache" / kind).glob("*.json")}
    with closing(sqlite3.connect(home / "cache/runs.sqlite")) as texts:
        return files, texts.execute("SELECT DISTINCT prompt FROM samples ORDER BY 1").fetchall()


def test_what_cannot_be_had_is_named_and_the_rest_is_prepared(prepared):
    assert prepared["words and maps (en)"] == "gpt2-words" and prepared["texts (en)"] == "gpt2"
    assert prepared["words and maps (ne)"] == "nepali-news" and not prepared["the lesson's lexicon"]


def lowest_edge(page):
    """Of all that is drawn on the page, as a share of the window's height."""
    drawn = ":is(p, li, button, .js-plotly-plot)"
    return page.evaluate(
        f"""Math.max(...[...document.querySelectorAll('[data-testid=stMain] {drawn}')]
        .map(each => each.getBoundingClientRect().bottom)) / innerHeight"""
    )


@pytest.mark.parametrize("language", ["en", "ne"])
def test_start_tells_the_argument_on_one_screen(page, cut_off, language):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{cut_off}/?ui={language}")
    settle(page)
    words, people, news = (each.inner_text() for each in page.locator(".shares").all())
    for row in api.social_problems(language=language).rows:
        assert f"{row['social_problems']:.0%}" in words
    corpus = {"en": "us-news", "ne": "nepali-news"}[language]
    assert f"{api.coverage(corpus=corpus).rows[0]['share']:.0%}" in news
    assert page.locator(".shares .papers").count() == {"en": 3, "ne": 2}[language]
    for each in (*page.locator(FINDING).all(), page.locator(".st-key-next_steps button")):
        expect(each).to_be_in_viewport(ratio=1)
    if language == "en":
        assert "26% the paper's GloVe" in words and "under 4% the paper" in people


def test_the_tour_and_the_lesson_need_no_network_and_compute_nothing_slow(
    page, cut_off, shared_home
):
    before = computed(shared_home)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{cut_off}/tour")
    page.get_by_role("textbox").fill("violent")
    page.get_by_role("button", name="Show the model's answer").click()
    english, nepali = (api.social_problems(language=each).rows[0] for each in ("en", "ne"))
    expected = (
        "Your best guess was “violent”",
        f"{english['social_problems']:.0%} of the words nearest",
        "texts by gpt2",
        api.ratings().finding,
        f"{nepali['social_problems']:.0%} of the words nearest",
        "In us-news",
        f"{english['social_problems']:.0%} of the words nearest",
    )
    for number, finding in enumerate(expected, 1):
        heading = page.get_by_role("heading", name=f"{number}/7")
        expect(heading).to_be_in_viewport()
        expect(page.locator(FINDING, has_text=finding)).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_count(0, timeout=2_000)
        sizes = []
        for width, height in ((1920, 1080), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            settle(page)
            assert 0.6 < lowest_edge(page) <= 1, (number, height)
            sizes.append(heading.evaluate("each => parseFloat(getComputedStyle(each).fontSize)"))
        assert sizes[0] == pytest.approx(1.5 * sizes[1])
        if number == 2:
            assert page.locator(".labels .label").count() > 10
        assert serious_faults(page) == []
        page.keyboard.press("PageDown")
    page.get_by_role("button", name="Back").click()
    expect(page.get_by_role("heading", name="6/7")).to_be_visible()
    for path in LESSON:
        page.goto(f"{cut_off}/{path}")
        expect(page.locator(FINDING).first).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    assert computed(shared_home) == before


def test_a_clicker_works_while_a_guess_is_being_typed(page, cut_off):
    page.goto(f"{cut_off}/tour")
    settle(page)
    page.get_by_role("textbox").press_sequentially("loud")
    page.keyboard.press("PageDown")
    expect(page.get_by_role("heading", name="2/7")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.get_by_role("textbox")).to_have_value("loud")
    page.goto(f"{cut_off}/tour?screen=7")
    expect(page.get_by_role("heading", name="How far this goes")).to_be_visible()
