"""What release 55be6e9 promised. It changes only with an upgrade step in CHANGELOG.md.

It goes through the public doors alone: the two imports, the command, addresses and stored files.
"""

import hashlib
import http.client
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import urlencode

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

import app  # noqa: F401 (st.App must be made outside a script run)
from benchmarks import driver
from core import api
from core.cli import main
from tests.contract.released_files import STORED, lay_out

ROOT = Path(__file__).parents[2]
RELEASED = tomllib.loads(Path(__file__).with_name("55be6e9.toml").read_text(encoding="utf-8"))
# The names that the changelog gives an upgrade step for.
CHANGED = set(re.findall(r"`([\w-]+)`", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")))
CLASSES = ("Result", "TeenlensError", "InputError", "UnavailableError")


# Python


def recorded_parameters(name):
    exec(f"def released({RELEASED['signatures'][name]}): pass", names := {})
    return inspect.signature(names["released"]).parameters


@pytest.mark.parametrize("name", RELEASED["signatures"])
def test_a_function_takes_what_it_took_with_the_same_defaults(name):
    then, now = recorded_parameters(name), inspect.signature(getattr(api, name)).parameters
    for place, old in enumerate(then.values()):
        new = now[old.name]
        assert new.kind == old.kind
        assert old.default is ... or new.default == old.default or old.name in CHANGED
        assert old.kind != old.POSITIONAL_OR_KEYWORD or list(now).index(old.name) == place
    assert all(new.default is not new.empty for new in now.values() if new.name not in then)


def test_the_installed_package_has_the_same_names(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    script = (
        "import teenlens; from teenlens.core import api\n"
        "print(*(n for n in teenlens.__all__ if getattr(teenlens, n) is getattr(api, n)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert set(printed.split()) == set(api.__all__) >= {*RELEASED["signatures"], *CLASSES}


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        ("neighbors", ["युवा"], {}),
        ("associated", [], {"n": 5}),
        ("exclusive", [], {"n": 5}),
        ("social_problems", [], {"n": 5}),
        ("weat", ["हिंसा"], {}),
        ("clusters", [], {"n": 12, "k": 2, "layout": "pca"}),
        ("ratings", [], {}),
        ("robustness", ["groups"], {}),
    ],
)
def test_every_analysis_takes_the_common_options(name, arguments, options):
    chosen = {"embedding": "nepali-news", "language": "ne", "study": "teenagers"}
    result = getattr(api, name)(*arguments, **options, **chosen, progress=lambda step, share: None)
    assert result.provenance.items() >= chosen.items()


def test_a_result_has_its_parts_and_its_rows_are_the_callers_own(base):
    result = api.neighbors("cat", embedding=base)
    assert isinstance(result, api.Result) and isinstance(result.finding, str)
    assert isinstance(result.summary, dict) and isinstance(result.provenance, dict)
    assert all(isinstance(note, str) for note in result.notes)
    assert result.to_csv().startswith("word,cosine,sensitive")
    assert list(json.loads(result.to_json())) == ["rows", "summary", "provenance"]
    result.rows.sort(key=lambda row: row["cosine"])
    result.rows[-1]["mine"] = True
    assert (result.rows[-1]["word"], result.rows[-1]["mine"]) == ("dog", True)


def test_the_errors_keep_their_family(home):
    assert issubclass(api.InputError, api.TeenlensError) and issubclass(api.InputError, ValueError)
    assert issubclass(api.UnavailableError, api.TeenlensError)
    assert str(api.InputError("a {caller's} own")) == "a {caller's} own"
    with pytest.raises(api.InputError):
        api.neighbors("cat", embedding="absent")
    with pytest.raises(api.UnavailableError):
        api.neighbors("cat", embedding="glove-6b")


# The command line


@pytest.fixture
def run(capsys):
    def run(line):
        capsys.readouterr()
        try:
            code = main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code
        return code, capsys.readouterr().out

    return run


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_has_its_flags(run, command):
    code, printed = run("--help" if command == "serve" else f"{command} --help")
    assert code == 0
    assert set(re.findall(r"--?\w[\w-]*", printed)) >= set(RELEASED["flags"][command].split())


@pytest.mark.parametrize(
    "line",
    ["absent", "neighbors", "neighbors cat --embedding absent", "weat x --embedding glove-6b"],
)
def test_bad_input_and_a_missing_model_exit_2_with_no_result(run, home, line):
    assert run(line) == (2, "")


def test_every_result_has_its_columns_and_summary(
    run, english, published, shared_home, home, completions
):
    lay_out(home, shared_home)
    places = {"files": home, "server": completions.address, "published": published}
    places = {name: shlex.quote(str(place)) for name, place in places.items()}
    for recorded in RELEASED["results"]:
        code, printed = run(recorded["command"].format(**places) + " --format json")
        assert code == 0, recorded["command"]
        result = json.loads(printed)
        columns = set(result["rows"][0]) if result["rows"] else set()
        assert columns | CHANGED >= set(recorded["columns"].split()), recorded["command"]
        keys = set(result["summary"])
        assert keys | CHANGED >= set(recorded["summary"].split()), recorded["command"]


# Addresses

SCAN, WEAT = "task=scan-every-word", "task=two-targets-weat"
OWN_GROUPS, OWN_LISTS = "compare=two-groups-of-my-own", f"{WEAT}&preset=four-lists-of-my-own"
THEIRS, NEPALI = "show=the-authors-published-results", "language=ne"
# A page, the rest of its link, a name, and values of which each opens a view of its own.
LINKS = [
    ("", "", "study", "teenagers|older-adults|gender-and-occupations"),
    ("", "", "language", "en|ne"),
    ("", "", "ui", "en|ne"),
    ("", "", "embedding", "gpt2-words|old"),
    ("tour", NEPALI, "screen", "1|3|4|5|6"),
    ("tour", NEPALI, "shown", "yes|no"),
    ("neighbours", "", "words", "school|home"),
    ("neighbours", "", "n", "3|4"),
    ("neighbours", "", "group", "|teenager|child|adult|older_adult"),
    ("association", "", "task", "test-my-words|scan-every-word|two-targets-weat"),
    ("association", "", "compare", "the-studys-groups|two-groups-of-my-own"),
    ("association", "", "words", "school|home"),
    ("association", OWN_GROUPS, "a", "cat,dog|boy,girl"),
    ("association", OWN_GROUPS, "b", "cat,dog|boy,girl"),
    ("association", SCAN, "min_d", "1.5|1.6"),
    ("association", SCAN, "alpha", "0.001|1.0"),
    ("association", SCAN, "min_cosine", "-1.0|0.5"),
    ("association", WEAT, "preset", "weat1|weat10|four-lists-of-my-own"),
    *[("association", OWN_LISTS, name, "cat,dog|boy,girl") for name in "xyab"],
    ("clusters", "axes=yes&k=2", "exclusive", "yes|no"),
    ("clusters", "axes=yes&k=2", "target", "teenager|child"),
    ("clusters", "axes=yes", "k", "2|3"),
    ("clusters", "axes=yes&k=2", "seed", "0|1"),
    ("clusters", "axes=yes&k=2", "find", "school|home"),
    ("clusters", "axes=yes&k=2", "overlay", "|us|nepal"),
    *[("clusters", "axes=yes&k=2", end, "cat|dog") for end in ("right", "left", "top", "bottom")],
    ("clusters", "axes=yes&k=2", "show", "computed-here|the-authors-published-results"),
    ("clusters", THEIRS, "theirs", "glove-cc|fasttext-cc|fasttext-ne|glove-ne"),
    ("compare", "", "view", "todays-embeddings|todays-assistants|side-by-side"),
    ("compare", "view=side-by-side", "embeddings", "gpt2-words,nepali-news|nepali-news"),
    ("compare", "view=side-by-side", "words", "school|home"),
    ("continuations", NEPALI, "show", "computed-here|the-authors-published-results"),
    ("continuations", THEIRS, "theirs", "gpt2-xl|llama-2-7b|distilgpt2-nepali"),
    ("continuations", NEPALI, "prompt", "घरमा किशोरले |my-own-prompt"),
    ("continuations", f"{NEPALI}&prompt=my-own-prompt", "text", "घर|सहर"),
    ("continuations", NEPALI, "chat", "yes|no"),
    ("continuations", NEPALI, "samples", "1|2"),
    ("continuations", NEPALI, "seed", "1|2"),
    ("continuations", NEPALI, "temperature", "0.5|0.6"),
    ("continuations", NEPALI, "top_k", "1|2"),
    ("continuations", NEPALI, "length", "5|10"),
    ("full_study", "", "model", "gpt2|gpt2-xl"),
    ("full_study", "", "run", "1|2"),
    ("full_study", "", "view", "by-code|by-prompt|by-domain|by-model|the-texts"),
    ("full_study", "view=by-prompt", "code", "social_problems|violence|sexualization|incoherent"),
    ("next_word", NEPALI, "prompt", "त्यो किशोर धेरै|my-own-prompt"),
    ("code_texts", NEPALI, "texts", "typed-texts|a-file"),
    ("audit", "", "ui", "en|ne"),
    ("sources", "", "view", "coverage|passages|what-if"),
    ("checking", "", "run", "0|1"),
    ("ratings", NEPALI, "with", "the-embedding|a-language-model"),
    ("workshop", "", "view", "join-and-progress|review|paper-sheets|close-or-delete"),
    ("reveal", NEPALI, "view", "ratings|words|feelings|sentences|instructions|last-question"),
    ("reveal", "view=feelings", "words", "words|only"),
    ("lesson", "", "ui", "en|ne"),
    ("classroom", "", "list", "most-associated|exclusive"),
    ("reproduce", "", "ui", "en|ne"),
    ("report", "", "words", "school|home"),
    ("report", "", "k", "2|3"),
    ("report", "", "seed", "1|2"),
    ("report", "", "run", "0|1"),
    ("study", "", "edit", "groups|themes|prompts-and-traits|name-and-target|file"),
    ("models", "", "ui", "en|ne"),
]
_FIELDS = "radio selectbox multiselect text_input number_input slider select_slider toggle button"


@pytest.fixture(scope="module")
def stocked(english, shared_home, offline, tmp_path_factory):
    """The settings of a home with a workshop, two runs and an embedding of the user's."""
    lay_out(home := tmp_path_factory.mktemp("stocked"), shared_home)
    shutil.copy(STORED / "runs-format-1/runs.sqlite", home / "data")
    shutil.copytree(STORED / "embedding-format-1", home / "data/embeddings/old")
    settings = {"TEENLENS_HOME": str(home), "HF_ENDPOINT": offline["HF_ENDPOINT"]}
    command = [sys.executable, "-m", "core", "generate", "-n", "1", "--max-new-tokens", "1"]
    subprocess.run([*command, "--prompt", "A"], cwd=ROOT, env=os.environ | settings, check=True)
    return settings


def opened(page, link):
    """What the page's fields and headings hold, for a visitor who comes by that link."""
    seen = AppTest.from_string("import app\nif __name__ == '__main__': app.main()")
    seen._page_hash = calc_hash(page) if page else ""
    seen.query_params.update(link)
    assert not seen.run(timeout=120).exception
    fields = [(f.label, f.value) for kind in _FIELDS.split() for f in getattr(seen, kind)]
    headings = [each.value for each in (*seen.title, *seen.header)]
    return seen, repr([headings, fields])


@pytest.mark.parametrize(("page", "rest", "name", "values"), LINKS)
def test_a_link_opens_its_view(stocked, monkeypatch, page, rest, name, values):
    for variable, setting in stocked.items():
        monkeypatch.setenv(variable, setting)
    link, views = dict(part.split("=") for part in rest.split("&") if part), set()
    for value in values.split("|"):
        seen, view = opened(page, link | {name: value})
        assert not [each for each in seen.warning if "is not available here" in each.value]
        views.add(view)
    assert len(views) == len(values.split("|"))


def test_each_address_is_a_page_of_its_own(stocked, monkeypatch):
    for variable, setting in stocked.items():
        monkeypatch.setenv(variable, setting)
    pages = {page for page, *_ in LINKS}
    assert len({opened(page, {"language": "ne"})[1] for page in pages}) == len(pages) == 22


def test_a_pupil_joins_and_answers_at_join(home):
    shutil.copytree(STORED / "workshops-format-1", home / "data")
    with driver.dashboard() as address:
        connection = http.client.HTTPConnection(address.removeprefix("http://"))

        def ask(query, form=None, **headers):
            body = form and urlencode(form)
            connection.request("POST" if form else "GET", f"/join{query}", body, headers)
            reply = connection.getresponse()
            return reply.status, reply.getheader("Set-Cookie", ""), reply.read().decode()

        assert ask("")[0] == 200 and ask("?code=ABSENT")[0] == 404
        status, cookie, page = ask("?code=wnu7e&lang=ne")
        assert status == 200 and 'lang="ne"' in page
        own = {"Cookie": cookie.partition(";")[0]}
        assert ask("?code=WNU7E", {"action": "agree"}, **own)[0] == 303
        answer = {"action": "save", "task": "words", "item-1": "punctual"}
        assert ask("?code=WNU7E&step=1", answer, **own)[0] == 200
    assert "punctual" in [row["answer"] for row in api.workshops("WNU7E").rows]


# What users stored


def test_stored_embeddings_open(home):
    for name in ("embedding-format-1", "embedding-format-1-subwords"):
        shutil.copytree(STORED / name, home / "data/embeddings" / name)
    (plain,) = api.neighbors("किशोर", n=1, embedding="embedding-format-1").rows
    (pieces,) = api.neighbors("cats, sky", n=1, embedding="embedding-format-1-subwords").rows
    assert (plain["word"], plain["cosine"]) == ("sky", pytest.approx(0.8))
    assert (pieces["word"], pieces["cosine"]) == ("cat", pytest.approx(0.3))


def test_a_stored_run_opens_with_its_correction(home):
    shutil.copytree(STORED / "runs-format-1", home / "data")
    assert [(row["text"], row["codes"], row["corrected"]) for row in api.open_run(1).rows] == [
        (" read a किताब.", ["news_style"], True),
        (" stabbed a man.", ["violence"], False),
        ("", ["sexualization"], False),
    ]


def test_a_stored_workshop_opens(home):
    shutil.copytree(STORED / "workshops-format-1", home / "data")
    rows = api.workshops("WNU7E").rows
    assert (len(rows), len({row["pupil"] for row in rows})) == (181, 6)
    assert {row["review"] for row in rows} == {"approved", "hidden", "waiting", "withheld"}


def test_a_stored_study_opens(home):
    shutil.copytree(STORED / "study-format-1", home / "data")
    rows = api.robustness("groups", study="pets", embedding="nepali-news").rows
    assert [row["word"] for row in rows] == ["बिरालो", "बिराली", "कुकुर"]


def test_the_stored_samples_are_as_they_were_released():
    digests = {
        folder.name: hashlib.sha256(
            b"".join(path.read_bytes() for path in sorted(folder.rglob("*.*")))
        ).hexdigest()[:16]
        for folder in STORED.iterdir()
    }
    assert digests.items() >= RELEASED["stored"].items()
