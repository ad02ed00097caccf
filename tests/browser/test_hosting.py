"""docs/nginx.conf in a real nginx, before two dashboards that share a cache and a llama-server."""

import shutil
from contextlib import ExitStack

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks import driver
from benchmarks.driver import FINDING
from core import api
from core.base.paths import ROOT
from core.people import teaching
from tests.support.samples import unit_vectors

KEY = "TEST-KEY"
# Browsers take any name under .localhost to be this computer.
NAME = "teenlens.localhost"
FRAME = """daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}
http {{
  log_format routes $upstream_addr; access_log {folder}/routes routes;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{ listen 127.0.0.1:{health}; return 200; }}
  {site}
}}"""


@pytest.fixture(scope="module")
def hosted(browser, english, offline, llama, tmp_path_factory):
    if not (nginx := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("nginx is not on the PATH")
    folder, site = tmp_path_factory.mktemp("nginx"), (ROOT / "docs/nginx.conf").read_text()
    environment = offline | {"TEENLENS_HOST_KEY": KEY, "TEENLENS_API_KEY": "secret"}
    with ExitStack() as stack:
        writer = stack.enter_context(llama("secret"))
        command = [*driver.SERVE, "--proxy-host", NAME, "--server", writer]
        for usual in ("127.0.0.1:8501", "127.0.0.1:8502"):
            address = stack.enter_context(driver.dashboard(command, environment=environment))
            site = site.replace(usual, address.removeprefix("http://"))
        port, health = driver.free_port(), driver.free_port()
        site = site.replace("listen 80", f"listen 127.0.0.1:{port}")
        (folder / "conf").write_text(FRAME.format(folder=folder, health=health, site=site))
        stack.enter_context(
            driver.server([nginx, "-e", "stderr", "-c", folder / "conf"], health, {})
        )
        yield f"http://{NAME}:{port}/teenlens", folder / "routes", writer


@pytest.fixture
def visitor(browser):
    with browser.new_context(viewport={"width": 1366, "height": 1400}) as context:
        yield context.new_page()


def test_a_visitor_explores_under_the_prefix_and_the_server_writes(visitor, hosted):
    address, _, writer = hosted
    failed = []
    visitor.on("response", lambda reply: reply.ok or failed.append(reply.url))
    visitor.goto(f"{address}/neighbours?language=ne")
    expect(visitor.locator(FINDING)).to_contain_text("“युवा”")
    visitor.wait_for_function("document.fonts.check('1em \"Teenlens Devanagari\"', 'क')")
    visitor.goto(f"{address}/continuations?samples=3&length=8")
    expect(visitor.locator(FINDING).first).to_contain_text("by gpt2-gguf")
    driver.settle(visitor)
    visitor.get_by_test_id("stPopoverButton").filter(has_text="Download").first.click()
    with visitor.expect_download() as download:
        visitor.get_by_role("button", name="JSON").click()
    assert writer not in (text := download.value.path().read_text()) and "gpt2-gguf" in text
    # Streamlit finds its prefix by trying each part of the path.
    assert not [url for url in failed if "_stcore" not in url]


def test_the_host_key_is_still_required_and_a_workshop_has_the_outside_address(visitor, hosted):
    address, code = hosted[0], teaching.open_workshop()
    visitor.goto(f"{address}/workshop")
    expect(visitor.get_by_text("A workshop is opened by the host")).to_be_visible()
    visitor.get_by_text("I am the host").click()
    visitor.get_by_label("Host key", exact=True).fill(KEY)
    visitor.get_by_role("button", name="Unlock").click()
    link = f"{address}/join?code={code}&lang=en"
    expect(visitor.get_by_role("img", name=link)).to_be_visible()
    visitor.goto(link)
    visitor.get_by_role("button", name="I want to take part").click()
    visitor.get_by_role("textbox").first.fill("kind")
    expect(visitor.get_by_role("status")).to_have_text("Saved")
    assert api.workshops(code).rows[0]["answer"] == "kind"
    api.delete_workshop(code)


def test_both_dashboards_serve_the_one_cache_and_each_visitor_stays_with_one(visitor, hosted):
    address, routes, _ = hosted
    health, by_dashboard = f"{address.replace(NAME, '127.0.0.1')}/_stcore/health", {}
    for number in range(30):
        routes.write_text("")
        for _ in range(3):
            httpx2.get(health, cookies={"teenlens_route": str(number)}, timeout=10)
        (dashboard,) = set(routes.read_text().split()[1:])
        by_dashboard[dashboard] = str(number)
    assert len(by_dashboard) == 2
    for route in by_dashboard.values():
        cookie = {"name": "teenlens_route", "value": route, "domain": NAME, "path": "/teenlens/"}
        visitor.context.add_cookies([cookie])
        visitor.goto(f"{address}/neighbours?words=school")
        expect(visitor.locator(FINDING).first).to_have_text(api.neighbors("school").finding)


def test_sharing_reaches_a_guest_and_signing_out_reaches_every_tab(visitor, browser, hosted):
    address = hosted[0]
    api.add(["cat", "dog", "sky"], unit_vectors(3), name="zzown", language="en")
    visitor.goto(f"{address}/sharing")
    visitor.get_by_text("I am the host").click()
    visitor.get_by_label("Host key", exact=True).fill(KEY)
    visitor.get_by_role("button", name="Unlock").click()
    expect(visitor.get_by_text("zzown")).to_be_visible()
    other_tab = visitor.context.new_page()
    other_tab.goto(f"{address}/models")
    expect(other_tab.get_by_text("zzown")).to_be_visible()
    with browser.new_context() as elsewhere:
        guest = elsewhere.new_page()
        guest.goto(f"{address}/models")
        expect(guest.get_by_text("gpt2-words").first).to_be_visible()
        driver.settle(guest)
        expect(guest.get_by_text("zzown")).to_have_count(0)
        visitor.get_by_text("zzown").click()
        driver.settle(visitor)
        guest.reload()
        expect(guest.get_by_text("zzown")).to_be_visible()
    visitor.get_by_role("button", name="Stop being the host").click()
    for tab in (visitor, other_tab):
        expect(tab.get_by_text("I am the host")).to_be_visible()
    visitor.reload()
    expect(visitor.get_by_text("Only the host can share")).to_be_visible()
    api.remove("zzown")
