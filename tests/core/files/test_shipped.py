from importlib import import_module

import pytest

from assets.rebuild import KINDS
from core.files import Shipped, shipped


@pytest.fixture
def assets(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "ASSETS", tmp_path)
    (tmp_path / "rules.toml").write_bytes(b"one\n")
    Shipped("shares", ("*.toml",)).write("news", [{"text": "}, {"}, {"share": 1 / 3}], ["teen"])
    return tmp_path


def test_figures_answer_only_the_question_that_they_were_made_for(assets):
    (assets / "rules.toml").write_bytes(b"one\r\n")
    shares = Shipped("shares", ("*.toml",))
    found = shares.find("news", ["teen"])
    assert (found.value, found.warnings) == ([{"text": "}, {"}, {"share": 0.333333}], ())
    assert shares.find("news", ["nurse"]) is shares.find("blogs", ["teen"]) is None


@pytest.mark.parametrize(("rules", "method"), [("two\n", 1), ("one\n", 2)])
def test_figures_that_were_made_another_way_say_so(assets, rules, method):
    (assets / "rules.toml").write_text(rules)
    shares = Shipped("shares", ("*.toml",), method)
    assert shares.out_of_date() == ["news"]
    assert "out of date" in shares.find("news", ["teen"]).warnings[0]


@pytest.mark.parametrize("kind", KINDS)
def test_no_shipped_figure_is_out_of_date(kind):
    """If one is, `python -m assets.rebuild` says how to make it again."""
    figures = import_module(f"assets.rebuild.{kind.replace('-', '_')}").SHIPPED
    assert figures.path.exists() and not figures.out_of_date()
