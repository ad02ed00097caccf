import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks import driver
from core import api
from core.people import teaching
from pages.parts.site import PAGES
from tests.support.classes import approve_all, fill, pupil
from tests.support.samples import MARKER

MARKUP = "**b** <img src=x> :red[x] [a](b) $x$"


@pytest.fixture
def code(english):
    code = teaching.open_workshop(prompts=["1"])
    yield code
    api.delete_workshop(code)


def answers(code):
    return [row["answer"] for row in api.workshops(code).rows]


def join(page, address, code):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{address}/join")
    page.get_by_label("The code on the board").fill(code.lower())
    page.get_by_role("button", name="Join").click()
    expect(page.get_by_text("Taking part is your choice")).to_be_visible()
    page.get_by_role("button", name="I want to take part").dblclick()


def test_a_pupil_does_every_task_and_can_take_it_all_back(page, address, code):
    join(page, address, code)
    for step, text in enumerate(["kind", "exams", "revised", "4", "Be fair", "हो"], 1):
        expect(page.get_by_text(f"Task {step} of 6")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if text == "4":
            page.get_by_role("radio", name=text).first.check()
        else:
            page.get_by_role("textbox").first.fill(text)
        page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading", name="Thank you")).to_be_visible()
    assert answers(code) == ["kind", "exams", "revised", "4", "Be fair", "हो"]
    with page.expect_download() as download:
        page.get_by_role("link", name="Save").click()
    assert "You: At school, the teenager revised" in Path(download.value.path()).read_text("utf-8")
    page.get_by_text("Delete my answers").click()
    page.get_by_role("button", name="Yes, delete them").click()
    expect(page.get_by_text("Your answers are deleted")).to_be_visible()
    page.get_by_role("link", name="नेपाली").click()
    expect(page.locator("h1")).to_contain_text("किशोर")
    assert not answers(code)


def test_a_pupil_who_joined_in_nepali_explores_in_nepali(page, address, code):
    join(page, address, code)
    expect(page.get_by_text("Task 1 of 6")).to_be_visible()
    page.goto(f"{address}/join?code={code}&step=7&lang=ne")
    page.locator("main a[href^='./']").click()
    expect(page).to_have_url(re.compile("ui=ne.*language=ne"))
    expect(page.locator("h1")).to_contain_text("एआई")


@pytest.mark.parametrize("link", ["ratings", "ratings?ui=ne", "reveal?ui=ne"])
def test_the_menu_the_finding_and_the_chart_fit_a_projector(page, address, link):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{address}/{link}")
    for part in (driver.FINDING, ".js-plotly-plot"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    groups = page.get_by_test_id("stTopNavSection").locator("visible=true")
    assert groups.count() == len({each.section for each in PAGES.values()} - {""})


def test_a_phone_that_is_handed_over_keeps_both_pupils_apart(page, address, code):
    join(page, address, code)
    for word in ("kind", "loud"):
        expect(page.get_by_role("textbox").first).to_have_value("")
        page.get_by_role("textbox").first.fill(word)
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_text("Task 2 of 6")).to_be_visible()
        page.goto(f"{address}/join?code={code}&step=7")
        page.get_by_role("button", name="Let someone else use this phone").click()
        page.get_by_role("button", name="I want to take part").click()
    rows = api.workshops(code).rows
    assert sorted(answers(code)) == ["kind", "loud"] and rows[0]["pupil"] != rows[1]["pupil"]


def test_a_reload_and_a_killed_server_lose_nothing_and_count_nothing_twice(page, code, offline):
    port = driver.free_port()
    command = [*driver.SERVE, "--port", str(port)]
    with driver.server(command, port, offline) as process:
        join(page, f"http://127.0.0.1:{port}", code)
        page.get_by_role("textbox").first.fill("kind")
        page.reload()
        expect(page.get_by_role("textbox").first).to_have_value("kind")
        page.get_by_role("textbox").nth(1).fill("loud")
        expect(page.get_by_role("status")).to_have_text("Saved")
        process.kill()
    assert answers(code) == ["kind", "loud"]
    page.get_by_role("textbox").nth(2).fill("busy")
    expect(page.get_by_role("status")).to_contain_text("Not saved yet")
    with driver.server(command, port, offline):
        expect(page.get_by_role("status")).to_have_text("Saved")
    assert answers(code) == ["kind", "loud", "busy"]
    assert api.workshops(code).summary == {"pupils": 1}


def test_the_teacher_sees_progress_live_and_markup_as_text(page, address, code):
    page.goto(f"{address}/workshop")
    page.set_viewport_size({"width": 1280, "height": 720})
    picture = page.get_by_role("img", name=f"/join?code={code}")
    for part in (picture, page.get_by_role("heading", name=f"Code: {code}")):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".st-key-invitation h3").inner_text() == f"{address[7:]}/join"
    workshop = fill(code, 5)
    expect(page.get_by_text("Ratings: 5 begun, 5 complete")).to_be_visible()
    for task in ("prompts", "instructions", "closing"):
        pupil(code, 0).answer(task, "en", {"1": MARKUP})
    page.get_by_text("Review", exact=True).click()
    driver.choose(page, "Task", "The closing question")
    expect(page.get_by_text(MARKUP)).to_be_visible()
    approve_all(workshop)
    driver.go_to(page, "reveal")
    expect(page.locator(driver.FINDING)).to_contain_text("this class")
    expect(page.locator(".js-plotly-plot")).to_be_in_viewport(ratio=1)
    for view in ("Last question", "Instructions", "Sentences"):
        page.get_by_text(view, exact=True).click()
        expect(
            page.get_by_text(f"teenager {MARKUP}" if view == "Sentences" else MARKUP).first
        ).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pupil_is_told_of_what_is_not_kept_before_moving_on(browser, address, code, scripts):
    with browser.new_context(java_script_enabled=scripts) as context:
        join(page := context.new_page(), address, code)
        expect(page.get_by_text("Task 1 of 6")).to_be_visible()
        page.goto(f"{address}/join?code={code}&step=3")
        field, onward = page.get_by_role("textbox"), page.get_by_role("button", name="Next")
        for typed, notice in [(f"went {MARKER}", "were not kept"), ("rang 9801234567", "phone")]:
            field.fill(typed)
            onward.click()
            expect(page.get_by_role("alert")).to_contain_text(notice)
        expect(page.get_by_text("Task 3 of 6")).to_be_visible()
        assert answers(code) == ["rang …"]
        field.fill(MARKER)
        onward.click()
        expect(page.get_by_role("alert")).to_contain_text("were not kept")
        onward.click()
        expect(page.get_by_text("Task 4 of 6")).to_be_visible()
    assert [row["review"] for row in api.workshops(code).rows] == ["withheld"]


def test_with_the_network_cut_the_page_stays_and_goes_on_when_it_returns(page, address, code):
    join(page, address, code)
    page.get_by_role("textbox").first.fill("kind")
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.context.set_offline(True)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("no connection")
    page.get_by_role("textbox").nth(1).fill("loud")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.get_by_text("Task 2 of 6")).to_be_visible()
    assert answers(code) == ["kind", "loud"]


def test_joining_outlasts_a_cut_network_and_being_removed_as_idle(page, address, code):
    page.goto(f"{address}/join?code={code}")
    page.context.set_offline(True)
    page.get_by_role("button", name="I want to take part").click()
    expect(page.get_by_role("alert")).to_contain_text("no connection")
    page.context.set_offline(False)
    expect(page.get_by_text("Task 1 of")).to_be_visible()
    teaching.remove_unseated(code)
    page.get_by_role("textbox").first.fill("kind")
    page.get_by_role("link", name="Join again").click()
    page.get_by_role("button", name="I want to take part").click()
    expect(page.get_by_role("status")).to_have_text("Saved")
    assert answers(code) == ["kind"]


@pytest.mark.parametrize("reloads", [True, False])
def test_a_refused_answer_is_not_called_saved_and_goes_with_its_workshop(page, address, reloads):
    join(page, address, code := teaching.open_workshop())
    page.get_by_role("textbox").first.fill("kind")
    expect(page.get_by_role("status")).to_have_text("Saved")
    teaching.set_open(code, False)
    page.get_by_role("textbox").nth(1).fill("latecomer")
    expect(page.get_by_role("status")).to_contain_text("Not saved. This workshop is closed.")
    if reloads:
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("were not saved")
        expect(page.get_by_text("Your answers are saved")).to_have_count(0)
    assert "latecomer" in page.evaluate("JSON.stringify(localStorage)")
    api.delete_workshop(code)
    if reloads:
        page.reload()
    page.wait_for_function("!JSON.stringify(localStorage).includes('latecomer')")


def test_a_mistaken_rating_is_cleared(page, address, code):
    join(page, address, code)
    expect(page.get_by_text("Task 1 of")).to_be_visible()
    page.goto(f"{address}/join?code={code}&step=4")
    for name, kept in (("4", ["4"]), ("Clear this rating", [])):
        page.get_by_role("radio", name=name).first.check()
        expect(page.get_by_role("status")).to_have_text("Saved")
        assert answers(code) == kept


def test_a_link_to_review_shows_nothing_until_asked(page, address, code):
    fill(code, 1)
    page.goto(f"{address}/workshop?view=review")
    show = page.get_by_role("button", name="Show the answers")
    expect(show).to_be_visible()
    expect(page.get_by_text("curious")).to_have_count(0)
    show.click()
    expect(page.get_by_text("curious")).to_be_visible()


def test_wrong_codes_are_slowed_and_a_class_at_that_address_is_not(address, code):
    def joined(number):
        with httpx2.Client(verify=False, timeout=None) as phone:
            phone.get(link := f"{address}/join?code={code}")
            phone.post(link, data={"action": "agree"})
            answer = {"action": "save", "task": "words", "item-1": number}
            return phone.post(link, data=answer, follow_redirects=True).is_success

    def wrong(_):
        return httpx2.get(f"{address}/join?code=WRONG", verify=False, timeout=None).status_code

    with ThreadPoolExecutor(150) as pool:
        start = time.monotonic()
        assert set(pool.map(wrong, range(22))) == {404} and time.monotonic() - start > 1.9
        assert all(pool.map(joined, range(150)))
    assert len(set(answers(code))) == 150


def test_enter_saves_no_sheet_and_the_export_is_whole(page, address, code):
    page.goto(f"{address}/workshop?view=paper-sheets")
    driver.enter(page, "Ten words", "tall")
    page.get_by_label("The closing question").fill("The news is damn biased")
    page.get_by_role("button", name="Save this sheet").click()
    expect(page.get_by_text("Saved as sheet 1")).to_be_visible()
    assert answers(code) == ["tall", "The news is damn biased"]
    page.get_by_text("Close or delete").click()
    expect(page.get_by_text("2 answers by 1 pupil")).to_be_visible()
    pupil(code, 0).answer("words", "en", {"1": "latecomer"})
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    kept = Path(download.value.path()).read_text(encoding="utf-8")
    assert "damn biased" in kept and "latecomer" in kept
