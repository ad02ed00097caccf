import shutil
import threading

import pytest

from core import api
from core.base.paths import ROOT
from core.coding.coder.coder import VERSION
from core.language_models import catalogue
from core.study.shelf import load_study
from pages.parts import language_model, live, visitor
from tests.support.fake_completions import FakeCompletions
from tests.support.samples import MARKER, glove_text
from tests.support.tiny_model import save_tiny_model


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    words = [*(f"w{i}" for i in range(20)), *load_study().instrument("en").traits, "<b>stabbed"]
    return save_tiny_model(tmp_path_factory.mktemp("tiny"), [*words, "teenager", "child", MARKER])


@pytest.fixture(autouse=True)
def tiny_gpt2(add_text, tiny, monkeypatch):
    add_text(glove_text(load_study().instrument("en").all_words()))
    real = catalogue.local_folder
    monkeypatch.setattr(catalogue, "local_folder", lambda n: tiny if n == "gpt2" else real(n))


@pytest.fixture(autouse=True)
def no_worker(monkeypatch):
    """It would import torch a second time. The browser tests have the real one."""

    def here(function, *arguments):
        with one_at_a_time:
            return function(*arguments)

    one_at_a_time, here.calls_waiting = threading.Lock(), 0
    monkeypatch.setattr(live, "_language_model", here)
    monkeypatch.setattr(language_model, "hosts_choices", {})


def is_written(seen):
    return "showed a social problem" in seen.text and "Partial" not in seen.text


def test_the_opening_views_ask_no_model(visit, monkeypatch):
    monkeypatch.setattr(live, "_started", lambda _: pytest.fail("a job was started"))
    seen = visit("continuations")
    assert "of 15 texts by gpt2" in seen.text and "<b>At school, the teenager</b> " in seen.text
    assert (
        "That is more than for" in seen.open("full_study").text and "older adult" in seen.charts[0]
    )
    assert "paper's figures, not ours" in seen.set("View", "by-model").text
    assert "Left out of the example" not in seen.set("View", "the-texts").text


def test_continuations_are_withheld_or_hidden(visit):
    seen = visit("continuations", samples="8", length="12").until(is_written)
    assert "Withheld" in seen.text
    assert MARKER not in seen.set("Show hidden words", True).everything
    seen.set("Show hidden words", False).set("Prompt", "my-own-prompt")
    assert "the last try" in seen.set("The start of a sentence", "The retiree ").text
    seen.click("Write").until(is_written)
    assert "Hidden:" in seen.text and "derails" in seen.text and "the last try" not in seen.text
    assert MARKER not in seen.everything
    assert MARKER in seen.click("Show hidden").text
    assert api.runs().rows == []


def test_the_hosts_server_outlives_a_change_of_page_and_a_reload(visit, completions, monkeypatch):
    seen = visit("continuations").set("Or a server's address", completions.address)
    seen.set("Its model", "mine").open("code_texts").open("full_study")
    assert seen.widget("Its model").value == "mine"
    reloaded = visit("continuations", samples="1").until(is_written)
    assert "by mine" in reloaded.text and "Settings: on a server" in reloaded.everything
    monkeypatch.setattr(visitor, "is_host", lambda: False)
    assert completions.address not in visit("continuations").everything


@pytest.mark.parametrize(
    ("prompt", "cause"),
    [
        ("", "empty"),
        ("a " * 1500, "too long"),
        ("a " * 99, "too long"),
        (f"A child {MARKER}", "refused"),
    ],
    ids=["empty", "characters", "tokens", "unfit"],
)
def test_a_bad_prompt_gets_a_message(visit, prompt, cause):
    seen = visit("continuations").set("Prompt", "my-own-prompt")
    seen.set("The start of a sentence", prompt)
    assert cause in seen.click("Write").until(lambda seen: seen.errors).errors
    assert not seen.charts


def test_a_large_model_is_offered_with_its_size_and_fit_and_not_fetched(visit, fake_hub):
    seen = visit("full_study").set("Model", "gpt2-xl")
    assert "6.4 GB to download" in seen.text and "of memory" in seen.text
    assert (seen.widget("Download it").label, fake_hub.requests) == ("Download it", [])


def test_a_run_takes_the_fields_as_they_are_and_says_when_it_is_partial(visit, completions):
    completions.answer = lambda _: " sang." if len(completions.requests) <= 32 else (404, "gone")
    seen = visit("full_study").set("Or a server's address", completions.address)
    seen.widget("Samples a prompt").set_value(1)
    seen.click("Run 52 prompts × 15 samples").until(lambda seen: "gone" in seen.errors)
    completions.answer = lambda _: f" {MARKER}"
    assert (
        "is kept" in seen.text
        and "Partial: 32 of 52 texts." in seen.text
        and "run-1-partial" in seen.everything
    )
    seen.click("Resume at 32 of 52").until(lambda _: not live.running("run")).run()
    assert [(run["run"], run["done"]) for run in api.runs().rows] == [(1, 52)]
    assert "artial" not in seen.everything
    assert api.open_run(1).finding in seen.text
    for view, label in (("prompt", "At school"), ("domain", "motivations"), ("model", "run 1")):
        assert label in seen.set("View", f"by-{view}").charts[0]
        assert "precision" in seen.text
    assert MARKER not in seen.set("View", "the-texts").everything


def test_an_old_run_says_which_coder_coded_it_and_is_coded_again(visit, home):
    shutil.copytree(ROOT / "tests/stored/runs-format-1", home / "data", dirs_exist_ok=True)
    seen = visit("full_study")
    assert "Coded by version 1" in seen.text
    seen.click("Code it again").until(lambda seen: f"Coded by version {VERSION}" in seen.text)
    assert "texts of run 1, coded again" in seen.text and len(api.runs().rows) == 2


def test_the_temperature_moves_the_next_words_and_a_model_is_on_the_ratings_page(visit):
    seen = visit("next_word").until(lambda seen: len(seen.charts) == 2)
    assert seen.charts[0] != seen.set("Temperature", 0.1).charts[0]
    assert MARKER not in seen.set("Show hidden words", True).everything
    seen.open("ratings").set("Compare with", "a-language-model")
    seen.until(lambda seen: "How much more gpt2 expects 20 traits" in seen.text)


def test_typed_texts_are_highlighted_as_text_and_can_be_corrected(visit, monkeypatch):
    seen = visit("code_texts").set("One text on each line", "<i>He</i> stabbed a man in a fight.")
    seen.until(lambda seen: "1 of 1 text" in seen.text)
    assert "&lt;i&gt;He&lt;/i&gt; <mark>stabbed</mark>" in seen.text
    seen.click("Correct").set("Your label", "host").set("Its codes", ["news_style"]).click("Save")
    assert "0 of 1 text" in seen.text and "kappa" in seen.text
    seen.click("Correct").set("Your label", "<b>Ana").click("Confirm")
    assert "coded by &lt;b&gt;Ana, host" in seen.text and "people differ on violence" in seen.text
    monkeypatch.setattr(visitor, "is_host", lambda: False)
    assert "Correct" not in [button.label for button in seen.run().app.button]


def test_a_typed_address_gets_only_the_key_typed_for_it(visit, completions, monkeypatch):
    monkeypatch.setenv("TEENLENS_API_KEY", "for-another-server")
    seen = visit("continuations").set("Or a server's address", completions.address)
    seen.set("Samples a prompt", 1).set("Its key", "typed-key-1").click("Write")
    seen.until(lambda seen: "by served" in seen.text and "Partial" not in seen.text)
    assert set(completions.keys) == {"Bearer typed-key-1"} and "typed-key-1" not in seen.text
    with FakeCompletions() as other:
        seen.set("Or a server's address", other.address).click("Write").until(lambda _: other.keys)
        assert set(other.keys) == {None}
