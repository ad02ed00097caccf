"""The word pages and the study's forms, where only a browser can show what goes wrong."""

import csv
import re

import pytest
from playwright.sync_api import expect

from benchmarks.driver import FINDING, choose, settle

PROJECTOR = {"width": 1280, "height": 720}


def card(page):
    return page.get_by_role("dialog").locator(FINDING)


@pytest.mark.parametrize("path", ["neighbours", "association?ui=ne", "compare"])
def test_the_finding_and_its_chart_fit_a_projector(page, address, path):
    page.set_viewport_size(PROJECTOR)
    page.goto(f"{address}/{path}")
    settle(page)
    for shown in (page.locator(FINDING), page.locator(".js-plotly-plot")):
        box = shown.first.bounding_box()
        assert box["y"] + box["height"] <= PROJECTOR["height"]


def test_a_card_opens_in_the_model_that_its_point_is_of(page, address):
    page.goto(
        f"{address}/compare?view=side-by-side&embeddings=nepali-news,gpt2-words&words=Violent"
    )
    settle(page)
    page.locator(".st-key-chart_effects .scatterlayer .point").last.hover(force=True)
    expect(page.locator(".hovertext").first).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(card(page).first).to_contain_text(re.compile("^In gpt2-words, .* “violent”", re.I))


def test_a_card_keeps_ones_own_groups_and_the_csv_is_the_table(page, address):
    page.goto(f"{address}/association?task=two-targets-weat&preset=weat7")
    settle(page)
    ticks = page.locator(".st-key-chart_weat .ytick text")
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert sorted(row["word"] for row in rows) == sorted(ticks.all_text_contents())
    page.keyboard.press("Escape")
    ticks.first.click()
    expect(card(page).last).to_contain_text("group A")
    page.get_by_role("button", name="Open in the Association test").click()
    expect(page.get_by_label("Group A")).to_have_value(re.compile("^male, man, boy"))
    word = page.get_by_role("textbox", name="Words to test").input_value()
    choose(page, "Behind one bar", f"1. {word}, against group B")
    expect(page).to_have_url(re.compile("bar=1"))
    page.reload()
    expect(page.get_by_text("12,870 ways")).to_be_visible()


def test_a_newcomer_makes_a_study_and_adds_words_without_losing_any(page, address):
    page.goto(f"{address}/study")
    page.get_by_label("Whom is it about?").fill("farmers")
    page.get_by_role("textbox", name="Words for them").fill("farmer, farmers, farming")
    page.get_by_label("Words for a group to compare").fill("banker, bankers, banking")
    page.get_by_role("button", name="Make the study").click()
    expect(page.locator("h1")).to_have_text("What has AI learned about farmers?")

    page.goto(f"{address}/study?study=farmers&edit=groups")
    settle(page)
    page.get_by_role("combobox", name="Its words").click()
    for word in ("peasant", "shepherd", "ranch"):
        page.keyboard.type(word)
        page.keyboard.press("Enter")
        settle(page)
    page.keyboard.type("harvest")  # and no Enter
    page.get_by_text("Save", exact=True).click()
    settle(page)
    page.reload()
    words = page.locator('[class*="st-key-edit_groups"]')
    for word in ("farming", "peasant", "shepherd", "ranch", "harvest"):
        expect(words).to_contain_text(word)
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete it").click()
    expect(page.get_by_role("combobox", name="Study")).to_have_value("teenagers")


def test_the_names_of_every_map_outlast_a_reload(page, address):
    def name_the_first(name):
        settle(page)
        page.get_by_text("Rename the clusters").click()
        field = page.get_by_role("textbox", name=re.compile("^Cluster 1:"))
        field.fill(name)
        field.press("Enter")
        expect(page.locator(FINDING).first).to_contain_text(name)

    names = {"no": "Violence and sexual abuse", "yes": "Sex"}
    for exclusive, name in names.items():
        page.goto(f"{address}/clusters?language=ne&exclusive={exclusive}")
        name_the_first(name)
        settle(page)
    page.reload()
    expect(page.locator(FINDING).first).to_contain_text("clusters: Sex (")
    choose(page, "Words", "Most associated")
    expect(page.locator(FINDING).first).to_contain_text("clusters: Violence and sexual abuse (")


def test_a_cluster_and_a_bar_open_on_their_words(page, address):
    page.goto(f"{address}/clusters?language=ne")
    settle(page)
    page.locator('[data-cluster="2"]').click()
    expect(card(page)).to_contain_text(re.compile(r": \d+ words"))
    page.keyboard.press("Escape")
    page.get_by_text("How much is about social problems?").click()
    settle(page)
    page.locator(".st-key-chart_headline .barlayer .trace").nth(4).locator(".point").first.hover(
        force=True
    )
    expect(page.locator(".st-key-chart_headline .hovertext").first).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(card(page)).to_contain_text("teenager, social problems:")
