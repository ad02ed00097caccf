import pytest
from playwright.sync_api import expect

from benchmarks import driver

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    if not driver.CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address(browser, english, offline):
    """One dashboard for these tests, on real models and with no way to the hub."""
    with driver.dashboard(environment=offline) as address:
        yield address


@pytest.fixture(scope="package")
def context(browser):
    """Shared, so that Streamlit's scripts are loaded and compiled once."""
    with browser.new_context(viewport={"width": 1366, "height": 1400}) as context:
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture
def page(context):
    """A new visitor, who must meet no traceback and be sent to no other server."""
    context.clear_cookies()
    context.set_offline(False)
    with context.new_page() as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        yield page
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert not [url for url in asked if url.startswith("http") and "//127.0.0.1:" not in url]
