"""Links, clicks on words, and the Nepali interface."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.driver import FINDING, choose, enter, settle


def test_a_pasted_link_restores_the_view_in_either_language(browser, page, address):
    page.goto(f"{address}/clusters?axes=yes")
    choose(page, "Study", "older-adults")
    settle(page)
    page.get_by_role("button", name="More").click()
    enter(page, "Clusters (k)", "3")
    enter(page, "Seed", "7")
    expect(page).to_have_url(re.compile("study=older-adults.*embedding=gpt2-words.*k=3&seed=7"))
    settle(page)
    words = page.locator(".words").all_text_contents()
    assert len(words) == 3 and all(words)
    with browser.new_context() as other:
        theirs = other.new_page()
        for language, finding in (("en", "3 clusters"), ("ne", "3 झुन्ड")):
            theirs.goto(page.url.replace("ui=en", f"ui={language}"))
            expect(theirs.locator(FINDING).first).to_contain_text(finding)
            expect(theirs.locator(".words")).to_have_text(words)


def test_the_view_survives_a_change_of_language_and_back(page, address):
    page.goto(f"{address}/association?compare=two-groups-of-my-own&a=she,her&b=he,him&words=queen")
    expect(page.locator(FINDING).first).to_contain_text("“queen”")
    page.get_by_test_id("stRadio").get_by_text("नेपाली", exact=True).click()
    expect(page.locator("h1")).to_have_text("शब्द कुन समूहसँग जोडिएको छ?")
    expect(page).to_have_url(re.compile("ui=ne.*language=ne"))
    expect(page.locator("html")).to_have_attribute("lang", "ne")
    expect(page.get_by_text("यो अनुवाद एआई मोडेलले गरेको हो")).to_be_visible()
    page.get_by_test_id("stRadio").get_by_text("English", exact=True).click()
    expect(page.get_by_label("Words to test", exact=True)).to_have_value("queen")
    enter(page, "Group A", "she, woman")
    expect(page).to_have_url(
        re.compile(r"words=queen&compare=two-groups-of-my-own&a=she%2C\+woman&b=he%2Chim")
    )


def click_a_tick(page):
    page.locator(".st-key-chart_neighbours .ytick text").first.click()


def click_a_cell(page):
    page.get_by_text("Table", exact=True).click()
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 40, "y": 55}, delay=100)


def click_a_point(page):
    page.locator(".scatterlayer .point").first.hover(force=True)
    expect(page.locator(".hovertext").first).to_be_visible()
    page.mouse.down()
    page.mouse.up()


def press_a_listed_word(page):
    page.get_by_text("Shared and distinct words").click()
    page.locator(".words button").first.press("Enter")


@pytest.mark.parametrize(
    ("path", "click"),
    [
        ("neighbours", click_a_tick),
        ("neighbours", click_a_cell),
        ("ratings", lambda page: page.locator(".label.point").first.click()),
        ("clusters", click_a_point),
        ("clusters?axes=yes", click_a_point),
        ("compare?view=side-by-side", press_a_listed_word),
    ],
)
def test_a_clicked_word_leads_to_its_neighbours_and_its_test(page, address, path, click):
    page.goto(f"{address}/{path}")
    settle(page)
    click(page)
    near, tested = (page.get_by_role("dialog").locator(FINDING).nth(at) for at in range(2))
    expect(tested).to_contain_text("closer to teenager")
    word = re.search("“(.+?)”", near.inner_text())[1]
    page.get_by_role("button", name="Open in the Association test").click()
    expect(page.get_by_label("Words to test", exact=True)).to_have_value(word)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_romanised_word_is_offered_in_devanagari_and_words_are_glossed(page, address):
    page.goto(f"{address}/neighbours?language=ne&words=kishor")
    page.get_by_text("किशोर (teenager").click()
    expect(page.locator(FINDING).locator("abbr").first).to_have_attribute(
        "title", re.compile("^teen")
    )
    settle(page)
    tick = page.locator(".ytick", has_text=re.compile("^किशोरी")).first
    tick.locator("text").hover()
    expect(tick.locator("title")).to_contain_text("teenage girl")
