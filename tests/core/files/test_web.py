import time

import pytest

from core.base import UnavailableError
from core.files import web

pytestmark = pytest.mark.slow


def test_a_server_that_has_answered_once_may_be_slow(monkeypatch):
    monkeypatch.setattr(web, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(web, "_have_answered", set())
    url = "http://127.0.0.1/file"  # only named: the requests below send nothing

    def slow():
        time.sleep(1)
        return "large"

    with pytest.raises(UnavailableError, match="does not answer"):
        web.answer(slow, url, "it")
    assert web.answer(lambda: "small", url, "it") == "small"
    assert web.answer(slow, url, "it") == "large"
