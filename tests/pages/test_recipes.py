"""The Python and the command that a page shows give the result that it shows."""

import json
import shlex

import pytest

from core import api
from core.base.environment import PUBLISHED_VARIABLE
from core.base.paths import COMMAND
from core.blind_checks import delete_check, every_check, store_answers
from core.cli import main
from core.display.recipes import Recipe
from core.people import teaching
from pages.parts import results
from pages.parts.site import PAGES
from tests.support.classes import fill

SHORT = {"samples": "2", "length": "5", "temperature": "0.7", "seed": "3"}
VIEWS = [
    ("neighbours", {"words": "school, friend", "n": "7"}),
    ("neighbours", {"language": "ne"}),
    ("association", {"words": "violent", "compare": "two-groups-of-my-own"}),
    ("association", {"task": "scan-every-word", "min_d": "1.2", "study": "older-adults"}),
    ("association", {"task": "two-targets-weat", "sentences": "yes"}),
    ("clusters", {"k": "4", "seed": "2", "axes": "yes"}),
    ("clusters", {"show": "the-authors-published-results"}),
    ("compare", {}),
    ("compare", {"view": "side-by-side", "words": "school"}),
    ("continuations", SHORT),
    ("full_study", {}),
    ("next_word", {"temperature": "0.5"}),
    ("code_texts", {}),
    ("audit", {}),
    ("sources", {}),
    ("ratings", {}),
    ("workshop", {"view": "close-or-delete"}),
    ("reveal", {"whose": "us"}),
    ("classroom", {}),
    ("reproduce", {}),
    ("checking", {"view": "result"}),
    ("study", {"edit": "groups"}),
    ("models", {}),
]


@pytest.fixture(scope="module")
def stored(english):
    run = api.generate("At home, the teenager", n=2, max_new_tokens=5).provenance["run"]
    code = fill(teaching.open_workshop()).join_code
    api.blind_sample(run)
    store_answers(check := every_check()[0], {0: True}, "ana")
    yield
    delete_check(check)
    api.delete_run(run)
    api.delete_workshop(code)


@pytest.fixture
def on_screen(monkeypatch):
    """Each result that a page offers the code for, by its name."""
    found = {}

    def watched(draw):
        def drawn(result, name, recipe=None, **options):
            found.update({name: result} if recipe else {})
            draw(result, name, recipe, **options)

        return drawn

    for widget in ("downloads", "details"):
        monkeypatch.setattr(results, widget, watched(getattr(results, widget)))
    return found


def by_command(command, capsys):
    name, *arguments = shlex.split(command.removeprefix(COMMAND))
    capsys.readouterr()
    assert main([name, "--format", "json", *arguments]) == 0
    return json.loads(capsys.readouterr().out)["rows"]


def by_python(code):
    exec(code, names := {})
    return json.loads(names["result"].to_json())["rows"]


@pytest.mark.parametrize(("page", "link"), VIEWS)
def test_both_give_what_is_on_the_screen(
    stored, published, completions, visit, on_screen, capsys, monkeypatch, page, link
):
    monkeypatch.setenv(PUBLISHED_VARIABLE, str(published))
    runs_before = {run["run"] for run in api.runs().rows}
    if page == "audit":
        api.audit(server=completions.address, n=1, templates=["Describe {a_person}."])
    seen = visit(page, **link)
    on_screen.clear()
    seen.set("Show hidden words", True)
    seen.until(lambda seen: on_screen and not seen.app.get("progress"))
    on_screen.clear()  # of what was shown while a run was partial
    assert "not available here" not in seen.run().text and on_screen
    for name in list(on_screen):
        seen.app.session_state[f"call_{name}"] = True
        python, command = (block.value for block in seen.run().app.code)
        seen.app.session_state[f"call_{name}"] = False
        shown = json.loads(on_screen[name].to_json())["rows"]
        assert shown and by_python(python) == by_command(command, capsys) == shown
    for run in {run["run"] for run in api.runs().rows} - runs_before:
        api.delete_run(run)


def test_every_page_with_a_result_is_among_them():
    assert set(PAGES) - {page for page, _ in VIEWS} == {
        "start",
        "tour",
        "lesson",
        "report",
        "sharing",
    }


@pytest.mark.parametrize("word", ["-x", "a b", "it's", '"; rm x', "$(x)", "\\", "किशोर"])
def test_a_typed_word_stays_one_word(add_text, capsys, word):
    api.add([word, "cat", "dog"], [[1, 0], [1, 1], [0, 1]], name="mine")
    recipe = Recipe(api.neighbors, [word], embedding="mine")
    assert by_python(recipe.python()) == by_command(recipe.command(), capsys) == recipe.run().rows
