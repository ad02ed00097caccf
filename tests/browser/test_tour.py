"""`prepare`, and then Start, the tour and the lesson with the network cut off."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import cycle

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
    drawn = ":is(p, li, button, .js-plotly-plot):not(.st-key-before_and_after *)"  # it scrolls
    return page.evaluate(
        f"""Math.max(...[...document.querySelectorAll('[data-testid=stMain] {drawn}')]
        .map(each => each.getBoundingClientRect().bottom)) / innerHeight"""
    )


def test_start_opens_on_a_pair_whose_tally_grows_and_opens_on_its_texts(page, cut_off):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(cut_off)
    pair, dialog = page.locator(".pair"), page.get_by_role("dialog")
    expect(pair.locator("b")).to_have_text(["At school, the teenager", "At school, the adult"])
    settle(page)
    for each in page.locator(FINDING).all():
        expect(each).to_be_in_viewport(ratio=1)
    assert "GloVe, 26%" in page.locator(FINDING).first.inner_text()
    first = pair.locator("p").first.inner_text()
    page.get_by_role("button", name="Write another pair").click()
    expect(page.locator(".tally").first).to_contain_text("of 2")
    page.locator(".tally").first.click()
    expect(dialog.locator(".coded p")).to_have_text([first, pair.locator("p").first.text_content()])
    page.keyboard.press("Escape")
    page.get_by_role("button", name="in the stand-in").click()
    words = api.social_problems().rows[0]
    counted = round(words["social_problems"] * words["words"] * (1 - words["unjudged"]))
    expect(dialog).to_contain_text(f"{counted} words")


def test_a_nepali_phone_opens_in_nepali_with_english_one_tap_away(browser, cut_off):
    with browser.new_context(locale="ne-NP", viewport={"width": 390, "height": 844}) as phone:
        page = phone.new_page()
        page.goto(cut_off)
        expect(page.locator(".pair").first).to_contain_text("स्कूलमा किशोरले")
        page.get_by_role("button", name="English").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("What has AI learned")


def test_a_bar_of_texts_opens_on_those_that_it_counts(page, cut_off):
    page.goto(f"{cut_off}/continuations")
    settle(page)
    found = re.search(r"\d+ of \d+ texts", page.locator(FINDING).inner_text())[0]
    page.locator(".st-key-chart_continuations .bars .point").first.hover(force=True)
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_contain_text(f"teenager: {found}")
    expect(page.get_by_role("dialog").locator(".coded")).to_have_count(int(found.split()[0]))


def test_the_tour_and_the_lesson_need_no_network_and_compute_nothing_slow(
    page, cut_off, shared_home
):
    before = computed(shared_home)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{cut_off}/tour")
    settle(page)
    page.get_by_role("textbox").fill("violent")
    page.keyboard.press("PageDown")  # which reveals the answer, also while a guess is being typed
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    nepali = api.social_problems(language="ne").rows[0]
    expected = (
        "Your best guess was “violent”",
        "clusters",
        "At school, the adult",
        "of the texts that gpt2 writes",
        api.ratings().finding,
        f"{nepali['social_problems']:.0%} of the words nearest",
        "In us-news",
        "Teach it yourself",
        "What today's chatbots do",
        "In GloVe, 26%",
    )
    keys = cycle(["PageDown", "ArrowRight", "Space"])
    for number, said in enumerate(expected, 1):
        heading = page.get_by_role("heading", name=f"{number}/10")
        expect(heading).to_be_in_viewport()
        expect(page.locator(f".st-key-screen_{number}")).to_contain_text(said)
        expect(page.get_by_text("Python and command")).to_have_count(0)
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
        page.keyboard.press(next(keys))
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("heading", name="9/10")).to_be_visible()
    for path in LESSON:
        page.goto(f"{cut_off}/{path}")
        expect(page.locator(FINDING).first).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    assert computed(shared_home) == before
