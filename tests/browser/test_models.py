import gzip

from playwright.sync_api import expect

from benchmarks.driver import FINDING, choose, enter, go_to
from tests.support.samples import BASE


def test_an_upload_is_added_explored_and_removed(page, address):
    page.goto(f"{address}/models")
    page.get_by_role("tab", name="Add your own").click()
    upload = {"name": "a b.gz", "mimeType": "", "buffer": gzip.compress(BASE.encode())}
    with page.expect_response(lambda response: "upload_file" in response.url):
        page.locator("input[type=file]").set_input_files(upload)
    page.get_by_label("A name for it").fill("uploaded")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Added uploaded: 4 words")).to_be_visible()

    choose(page, "Embedding", "uploaded")
    go_to(page, "neighbours")
    enter(page, "Word, or several with commas", "cat")
    expect(page.locator(FINDING)).to_contain_text("nearest to “cat” are “dog”")

    go_to(page, "models")
    card = page.locator(".st-key-model_own_uploaded")
    card.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Delete it").click()
    expect(card).to_have_count(0)
