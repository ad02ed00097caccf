from playwright.sync_api import expect

from benchmarks.driver import enter, settle


def test_a_label_outlasts_a_reload_and_a_key_in_a_dialog_answers_nothing(page, address):
    page.goto(f"{address}/checking?language=ne")
    page.get_by_role("button", name="Draw the sample").click()
    expect(page.get_by_text("First type a label")).to_be_visible()
    enter(page, "Your label", "बिमल")
    expect(page.get_by_text("0 of ")).to_be_visible()
    settle(page)
    page.keyboard.press("n")
    expect(page.get_by_text("1 of ")).to_be_visible()
    page.reload()
    expect(page.locator('input[aria-label="Your label"]')).to_have_value("बिमल")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    settle(page)
    page.keyboard.press("y")
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_role("button", name="Yes")).to_be_enabled()
    expect(page.get_by_text("1 of ")).to_be_visible()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_text("1 of ")).to_have_count(0)
