import re
import time

import pytest
from streamlit.testing.v1 import AppTest

import app  # noqa: F401 (st.App must be made outside a script run)
from core import display
from pages.parts import live
from pages.parts.site import page_path

SCRIPT = "import app; app.main()"


class Visit:
    """One visitor's session, through the real navigation and sidebar."""

    def __init__(self, page, **link):
        self.app = AppTest.from_string(SCRIPT, default_timeout=120).run()
        self.app.session_state["link"].page = page
        self.app.session_state["link"].wanted = link
        self.open(page)

    def open(self, page):
        self.app.switch_page(str(page_path(page)))
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def widget(self, label):
        (found,) = [w for w in self.app._tree if getattr(w, "label", None) == label]
        return found

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget(label).click()
        return self.run()

    def until(self, condition):
        """Rerun as the browser's polling would."""
        deadline = time.monotonic() + 90
        while not condition(self):
            assert time.monotonic() < deadline, self.text
            time.sleep(0.2)
            self.run()
        return self

    def _plain(self, *kinds):
        values = [element.value for kind in kinds for element in getattr(self.app, kind)]
        return "\n".join(values).replace("\\", "").replace("\u2060", "")

    @property
    def text(self):
        cards = [element.proto.body for element in self.app.get("html")]
        cards = [re.sub("</?abbr[^>]*>", "", card) for card in cards]
        cards = [card for card in cards if not card.startswith(("<style", "<script"))]
        return "\n".join([self._plain("markdown", "caption", "text", "warning", "info"), *cards])

    @property
    def errors(self):
        return self._plain("error")

    @property
    def charts(self):
        return [chart.proto.spec for chart in self.app.get("plotly_chart")]

    @property
    def everything(self):
        """All that would be sent to the browser."""
        return "\n".join(str(getattr(element, "proto", "")) for element in self.app._tree)


@pytest.fixture(autouse=True)
def no_leftover_jobs():
    yield
    for job in live._jobs.values():
        job.cancel()
    live._jobs.clear()


def undeclared(value, holds, key=None):
    if isinstance(value, dict):
        return {
            found for k, v in value.items() if k not in holds for found in undeclared(v, holds, k)
        }
    if isinstance(value, list):
        return {found for item in value for found in undeclared(item, holds, key)}
    return {key} if isinstance(value, str) else set()


@pytest.fixture(autouse=True)
def every_result_on_a_page_declares_its_text(monkeypatch):
    found, present = set(), display.present

    def watched(result, context):
        if not isinstance(result, str):
            found.update(undeclared([result.rows, result.summary], result.holds))
        return present(result, context)

    monkeypatch.setattr(display, "present", watched)
    yield
    assert not found


@pytest.fixture
def visit():
    return Visit
