import pytest
from playwright.sync_api import expect

from benchmarks.driver import FINDING, settle
from core import api
from core.blind_checks import answers_to, every_check
from core.people import teaching
from pages.parts.site import PAGES
from tests.support.accessibility import serious_faults


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_no_serious_fault_a_table_for_each_chart_and_fits_a_phone(page, address, name):
    page.goto(address if name == "start" else f"{address}/{name}")
    settle(page)
    assert serious_faults(page) == []
    tables = page.locator('[class*="st-key-table_"], [data-testid=stDataFrame], table.codes')
    assert tables.count() >= page.locator(".js-plotly-plot").count()
    page.set_viewport_size({"width": 375, "height": 740})
    page.wait_for_function("document.querySelector('.stMain').scrollWidth <= 375", timeout=10_000)


def test_the_pupils_pages_have_none(page, address):
    code = teaching.open_workshop()
    page.goto(f"{address}/join?code={code}")
    for button in ("I want to take part", *["Next"] * 6):
        assert serious_faults(page) == []
        with page.expect_navigation():
            page.get_by_role("button", name=button).click()
    api.delete_workshop(code)


def tab_to(page, name):
    for _ in range(80):
        page.keyboard.press("Tab")
        focused = "e => e.getAttribute('aria-label') || e.innerText"
        label = page.evaluate(f"({focused})(document.activeElement)")[:60]
        if name in label and not label.startswith("Help for"):
            return
    pytest.fail(f"Tab never reaches {name}")


def test_a_word_its_table_and_its_code_by_keyboard_alone(page, address):
    page.goto(f"{address}/neighbours")
    settle(page)
    tab_to(page, "Word, or several")
    page.keyboard.press("Control+a")
    page.keyboard.type("garden\n")
    expect(page.locator(FINDING)).to_contain_text("“garden”")
    for name, opened in (("Table", "stDataFrame"), ("Python and command", "stCode")):
        settle(page)
        tab_to(page, name)
        page.keyboard.press("Enter")
        expect(page.get_by_test_id(opened).first).to_be_visible()
    settle(page)
    assert serious_faults(page) == []


def test_a_blind_check_by_keyboard_alone(page, address):
    page.goto(f"{address}/checking?language=ne")
    settle(page)
    tab_to(page, "Draw the sample")
    page.keyboard.press("Enter")
    expect(page.get_by_text("First type a label")).to_be_visible()
    settle(page)
    tab_to(page, "Your label")
    page.keyboard.type("me")
    page.keyboard.press("Tab")
    expect(page.get_by_text("done.")).to_be_visible()
    for key in "ysbn":
        settle(page)
        page.keyboard.press(key)
    settle(page)
    (check,) = every_check()
    answers = answers_to(check).values()
    assert [each["me"].codes for each in answers] == [["social_problems"], []]
    assert serious_faults(page) == []
    api.checked(check.number, delete=True)
