"""Time the dashboard in Chromium, from a person's action to the answer on the screen.

python -m benchmarks.responsiveness [EMBEDDING]
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TypeVar

from playwright.sync_api import Browser, Page

from core import api
from core.base.paths import ROOT

from .driver import FINDING, choose, chromium, dashboard, enter, go_to, settle

T = TypeVar("T")
WORDS = ["garden", "music", "family", "money", "phone", "sleep", "angry", "river", "doctor", "game"]
# Timed in the page, so that the time taken to drive the browser is left out.
_STOPWATCH = """word => {
  window.stopwatch = new Promise(done => addEventListener("keydown", () => {
    const start = performance.now();
    const look = () => [...document.querySelectorAll(".ytick")].some(e => e.textContent == word)
      ? done((performance.now() - start) / 1000) : requestAnimationFrame(look);
    look();
  }, {once: true, capture: true}));
}"""
_FIRST_PLACE = "document.querySelector('.st-key-chart_clusters .point')?.getAttribute('transform')"
_IS_NO_SKETCH = "!document.body.textContent.includes('A quick sketch')"


def report(
    what: str, target: float | None, measure: Callable[[T], float], cases: Iterable[T]
) -> float:
    """The median. The first case only warms up."""
    _, *seconds = map(measure, cases)
    goal = f"{target:.2f}" if target else "-"
    print(f"{what:52} {statistics.median(seconds):6.2f} {max(seconds):6.2f} {goal:>6}", flush=True)
    return statistics.median(seconds)


def changed_word(page: Page, embedding: str, label: str, word: str) -> float:
    """Until the first chart shows the answer: the tested word, or the nearest one."""
    nearest = (
        row["word"] for row in api.neighbors(word, embedding=embedding).rows if not row["sensitive"]
    )
    expected = word if label == "Words to test" else next(nearest)
    settle(page)
    field = page.locator(f'input[aria-label="{label}"]')
    field.fill(word)
    page.evaluate(_STOPWATCH, expected)
    field.press("Enter")
    return page.evaluate("window.stopwatch")


def new_map(page: Page, seed: int) -> float:
    settle(page)
    before = page.evaluate(_FIRST_PLACE)
    start = time.perf_counter()
    enter(page, "Seed", str(seed))
    drawn = f"old => ({_FIRST_PLACE} ?? old) != old && {_IS_NO_SKETCH}"
    page.wait_for_function(drawn, arg=before, polling=50)
    return time.perf_counter() - start


def first_continuation(page: Page, seed: int) -> float:
    page.locator(FINDING, has_text="of 15 texts").wait_for()
    page.get_by_role("button", name="Settings").click()
    enter(page, "Seed", str(seed))
    page.keyboard.press("Escape")
    settle(page)
    start = time.perf_counter()
    page.get_by_role("button", name="Write").click()
    page.wait_for_function("document.body.textContent.includes('of 1 text ')", polling=50)
    return time.perf_counter() - start


def first_page(
    browser: Browser, path: str, selector: str, serve: Callable[[], AbstractContextManager[str]]
) -> float:
    with browser.new_context() as visitor:  # with nothing in its cache
        page = visitor.new_page()
        start = time.perf_counter()
        with serve() as address:
            page.goto(f"{address}/{path}", wait_until="commit")
            page.wait_for_function(f"document.querySelector('{selector}')", polling=50)
            return time.perf_counter() - start


def bare_streamlit() -> AbstractContextManager[str]:
    """The peer: an app that draws one title."""
    script = str(Path(__file__).with_name("bare_app.py"))
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        "--logger.hideWelcomeMessage=true",
        "--logger.level=error",
    ]
    return dashboard([*command, "--server.headless=true"], port_option="--server.port")


def whole_process(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    embedding = api.neighbors("school", embedding=sys.argv[1] if sys.argv[1:] else None).provenance[
        "embedding"
    ]
    # Seeds that no earlier run has left in the cache.
    seeds = range(int(time.time()), int(time.time()) + 6)
    print(f"{f'seconds, on {embedding}':52} median  worst target")
    command = partial(whole_process, "-m", "core", "neighbors", "--embedding", embedding)
    report("`neighbors`, whole process", 1, command, WORDS)
    with chromium() as browser:
        text, pair, chart = (
            partial(first_page, browser, "", s) for s in ("h1", ".tally", ".shares")
        )
        by_plotly = partial(first_page, browser, "neighbours", ".ytick")
        bare = report(
            "start to first text: an empty Streamlit app", None, text, [bare_streamlit] * 8
        )
        report("start to first text: teenlens", None, text, [dashboard] * 8)
        report("start to first pair of sentences: teenlens", 1.5 * bare, pair, [dashboard] * 8)
        report("start to first chart: teenlens", 3, chart, [dashboard] * 8)
        report("start to first chart, by a link to Neighbours", None, by_plotly, [dashboard] * 8)
        with dashboard() as address:
            page = browser.new_page(viewport={"width": 1366, "height": 900})
            page.set_default_timeout(600_000)
            page.goto(f"{address}/clusters")
            choose(page, "Embedding", embedding)
            page.locator(FINDING, has_text=embedding).first.wait_for()
            page.get_by_role("button", name="More").click()
            enter(page, "Seed", str(seeds.start - 1))  # waits for the worker to load UMAP
            page.wait_for_timeout(3_000)
            page.wait_for_function(_IS_NO_SKETCH)
            report("new clusters and UMAP map", 2, partial(new_map, page), seeds)
            page.keyboard.press("Escape")
            for name, label in (
                ("neighbours", "Word, or several with commas"),
                ("association", "Words to test"),
            ):
                go_to(page, name)
                report(
                    f"a changed word: {name}",
                    0.3,
                    partial(changed_word, page, embedding, label),
                    WORDS,
                )
            go_to(page, "continuations")
            report("first whole continuation", 3, partial(first_continuation, page), seeds)


if __name__ == "__main__":
    main()
