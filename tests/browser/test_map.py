"""The map as it is drawn, and what is downloaded from it."""

import csv
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.driver import FINDING, enter, settle
from core import api

MAP = ".st-key-chart_clusters"
BOXES = """labels => labels.map(label => (
  {...label.getBoundingClientRect().toJSON(), text: label.textContent, kind: label.classList[1]}
))"""
# A line's box is higher than its letters.
SLACK = 2


def open_map(page, address, query=""):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{address}/clusters?{query}")
    settle(page)
    expect(page.locator(f"{MAP} .label").first).to_be_visible()


def legible(page, kind):
    """The labels of one kind, if none of any kind covers another or leaves the map."""
    boxes, frame = (
        page.locator(f"{MAP} .label").evaluate_all(BOXES),
        page.locator(MAP).bounding_box(),
    )
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= SLACK, (one, other)
    for box in boxes:
        assert frame["x"] <= box["left"] and box["right"] <= frame["x"] + frame["width"]
        assert frame["y"] <= box["top"] and box["bottom"] <= frame["y"] + frame["height"]
    return [box["text"] for box in boxes if box["kind"] == kind]


def drag(page, *corners):
    box = page.locator(MAP).bounding_box()
    for index, (x, y) in enumerate(corners):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=2)
        if index == 0:
            page.mouse.down()
    page.mouse.up()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path()


def csv_rows(page):
    page.locator(".st-key-folds_clusters").get_by_role("button", name="Download").click()
    with downloaded(page, "Download CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_map_is_above_the_fold_and_zooming_names_more_words(page, address):
    open_map(page, address)
    expect(page.locator(FINDING)).to_be_in_viewport(ratio=1)
    expect(page.locator(MAP)).to_be_in_viewport(ratio=1)
    assert f"{len(legible(page, 'region'))} clusters" in page.locator(FINDING).inner_text()
    before = set(legible(page, "optional"))
    assert len(before) > 30

    drag(page, (0.35, 0.35), (0.65, 0.65))
    expect(page.locator(f"{MAP} .label.optional")).not_to_have_count(len(before))
    assert len(set(legible(page, "optional")) - before) > 30

    page.locator(f'{MAP} [data-title="Lasso Select"]').click()
    drag(page, (0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8), (0.2, 0.25))
    expect(page.get_by_text(re.compile(r"Selected: \d\d+"))).to_be_visible()
    settle(page)
    label = page.locator(f"{MAP} .label.optional").first
    word = label.text_content()
    label.click()
    expect(page.get_by_role("dialog")).to_contain_text(f"“{word}”")


def test_a_found_word_and_all_the_traits_can_be_read_on_a_phone_too(page, address):
    open_map(page, address, "overlay=us")
    traits = legible(page, "point")
    assert len(traits) == 20
    enter(page, "Find on the map", "school")
    expect(page.locator(f"{MAP} .label.found")).to_have_text("school")
    settle(page)
    assert set(traits) < set(legible(page, "point"))
    page.set_viewport_size({"width": 390, "height": 844})
    page.wait_for_function(f"document.querySelector('{MAP} .main-svg').clientWidth < 390")
    settle(page)
    assert set(traits) < set(legible(page, "point"))


def test_a_typed_name_is_in_the_next_download_and_survives_a_reload(page, address):
    open_map(page, address, "language=ne")
    assert legible(page, "optional")
    page.get_by_text("Rename the clusters").click()
    page.get_by_role("textbox", name="Cluster 1:").fill("<i>मेरो</i> & mine")
    svg = downloaded(page, "chart as SVG").read_text(encoding="utf-8")
    drawn = " ".join(ElementTree.fromstring(svg).itertext())
    assert "<i>मेरो</i> & mine 36%" in drawn and "A map of the words" in drawn
    assert "@font-face" in svg and "stand-in" in drawn
    rows = api.clusters(language="ne").rows
    hidden = {row["word"] for row in rows if row["sensitive"]}
    assert hidden and not hidden & set(drawn.split())

    page.get_by_role("textbox", name="Cluster 2:").fill("second")
    table = csv_rows(page)
    assert {row["label"] for row in table if row["cluster"] == "2"} == {"second"}
    assert any(row["in_english"] for row in table)

    page.emulate_media(color_scheme="dark")
    page.reload()
    expect(page.locator(f"{MAP} .label.region").nth(1)).to_contain_text("second")
    settle(page)
    picture = np.asarray(Image.open(downloaded(page, "chart as PNG")).convert("L"))
    assert picture.shape[1] > 2_500 and np.median(picture) == 255
    assert picture[:150].min() < 50  # the title
