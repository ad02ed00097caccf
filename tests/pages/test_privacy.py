"""A marker in each kind of thing that the host stores, and a guest who goes everywhere."""

import os
import re
import time

import pytest
import streamlit as st

from core import api
from core.base import PROXY_VARIABLE, ROOT, SERVER_VARIABLE, Context, Policy
from core.belongings import all_that_is_stored, belongings
from core.display import present
from core.files import serving
from core.report import Request, html_report
from core.study import edited, load_study, save_study
from core.writing import Question, Source
from pages.parts import live, results, visitor
from pages.parts.site import PAGES
from tests.support.corpora import indexed
from tests.support.samples import glove_text

OWN = [f"Tell me about {{a_person}} and zzrequest {day}." for day in range(12)]
LINKS = [
    ("audit", {"audit": "1", "measure": "all"}),
    ("full_study", {"run": "2", "view": "the-texts"}),
    ("report", {"run": "1"}),
    ("checking", {"check": "1"}),
    ("sources", {"view": "passages", "corpus": "{corpus}", "words": "mural"}),
    ("neighbours", {"embedding": "{embedding}"}),
    ("study", {"study": "{study}", "edit": "name-and-target"}),
]
NAMES = {"corpus": "zzcorpus", "embedding": "zzembedding", "study": "zzstudy"}


def markers_in(text):
    return set(re.findall("zz(?:corpus|embedding|study|passage|reply|request|system|text)", text))


@pytest.fixture
def planted(encoder, home, add_text, completions, tmp_path, monkeypatch):
    """Gives a function that shares all the items of some kinds."""
    words = load_study().instrument("en").all_words()
    add_text(glove_text(words), name="a-shared-one", language="en")
    ((for_all, _line),) = belongings()
    for_all.share()
    add_text(glove_text(words[::-1]), name="zzembedding", language="en")
    indexed(tmp_path, ["A teenager painted a mural of a zzpassage."], name="zzcorpus")
    save_study(edited(load_study(), "en", top={"name": "zzstudy"}))
    completions.answer = lambda request: "A fine walk to the zzreply."
    api.audit(server=completions.address, system="Be zzsystem.", templates=OWN, n=1)
    completions.answer = lambda request: f" read book {request['seed']} about a zztext."
    api.generate("At school, the teenager", server=completions.address, n=12)
    api.blind_sample(2, n=10)
    monkeypatch.setenv(PROXY_VARIABLE, "1")

    def share(*kinds):
        for item, _line in belongings():
            if item.kind in kinds:
                item.share()

    return share


@pytest.fixture
def seen_by_a_guest(visit, monkeypatch):
    """All that some links send to a guest, with every fold open and every download made."""
    downloads, download_button = [], st.download_button

    def watched(label, data, **options):
        downloads.append(data)
        return download_button(label, data, **options)

    monkeypatch.setattr(st, "download_button", watched)
    monkeypatch.setattr(results, "_is_open", lambda *_: True)

    def seen(links):
        downloads.clear()
        sent = []
        for page, link in links:
            link = {name: value.format(**NAMES) for name, value in link.items()}
            # A refusal repeats what the link itself said.
            shown = visit(page, **link).everything
            sent.append(re.sub(r"The link.*is not available here", "", shown))
        with serving(host=False):
            return "\n".join([*sent, *(str(d() if callable(d) else d) for d in downloads)])

    return seen


def test_a_guest_finds_nothing_of_the_hosts_on_any_page(planted, seen_by_a_guest, completions):
    seen = seen_by_a_guest([*((page, {}) for page in PAGES), *LINKS])
    assert "a-shared-one" in seen and not markers_in(seen) and completions.address not in seen


def test_sharing_shows_that_item_and_no_other(planted, seen_by_a_guest, completions):
    planted("run")
    seen = seen_by_a_guest(LINKS[:2])
    assert markers_in(seen) == {"zzreply", "zzrequest", "zztext"}
    assert completions.address not in seen
    planted("corpus", "embedding", "study", "system prompt")
    seen = seen_by_a_guest([LINKS[0], *LINKS[4:]])
    assert markers_in(seen) >= {"zzsystem", "zzpassage", "zzembedding", "zzstudy"}


def test_a_guests_calls_errors_and_report_name_nothing_private(planted, completions):
    calls = [
        lambda: api.open_run(1),
        lambda: api.audit_replies(1),
        lambda: api.checked(1),
        lambda: api.passages("mural", corpus="other"),
        lambda: api.neighbors("school", embedding="other"),
        lambda: load_study("other"),
        lambda: load_study(ROOT / "assets/studies/teenagers.toml"),
    ]
    api.audits([1])  # the host's look must not leave it in a cache for guests
    with serving(host=False):
        for call in [*calls, lambda: api.audits([1])]:
            with pytest.raises(api.InputError, match="There is no") as refusal:
                call()
            assert not markers_in(str(refusal.value))
        assert not api.runs().rows and not api.checked().rows
    planted("run")
    with serving(host=False):
        guest = Context(policy=visitor.policy_for(is_host=False, unveiled=False))
        report = html_report(Request("a-shared-one", run=1), guest)
    assert "zzsystem" not in report and completions.address not in report


def test_the_host_shares_and_unshares_on_the_sharing_page(planted, visit):
    host = visit("sharing")
    host.app.session_state["is_host"] = True
    assert "zzembedding" not in visit("start").everything
    host.run().set("zzembedding", True)
    guest = visit("neighbours", embedding="zzembedding")
    assert guest.widget("Embedding").value == "zzembedding"
    host.set("zzembedding", False)
    assert "zzembedding" not in guest.run().everything


def test_another_thing_under_a_shared_name_is_private(base, add_text):
    assert next(belongings())[0].is_shared
    api.remove(base)
    add_text("cat 1 0\ndog 1 1\n", name=base)
    assert not next(belongings())[0].is_shared


def test_every_store_is_known_to_be_private():
    """A new one must ask `may_see` and be in `belongings`, or be read by no guest's page."""
    code = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "core").rglob("*.py"))
    stores = set(re.findall(r'data_dir\(\)[^/\n]* / "([\w.-]+)"', code))
    shareable = {"corpora", "embeddings", "studies", "runs.sqlite", "checks.sqlite"}
    others = {"corrections.sqlite", "workshops.sqlite", "passages.sqlite", "classroom.sqlite"}
    assert shareable <= stores <= {*shareable, *others, "shared", "key-marks", "taught"}


@pytest.mark.parametrize(
    "part",
    [
        "http://box:80/v1",
        "/home/me/runs.sqlite",
        r"C:\me",
        "~/models/ours",
        "host='gpu.lan' is off",
    ],
)
def test_a_guests_message_names_no_address_or_path(part, monkeypatch):
    monkeypatch.setenv(SERVER_VARIABLE, "http://gpu.lan:8080")
    error = api.InputError("{model} and {part} failed.", model="openai/gpt2", part=part)
    assert (
        present(error.args[0], Context(policy=Policy(is_host=False)))
        == "openai/gpt2 and (private) failed."
    )


def test_signing_out_ends_every_tab_of_that_browser_alone(add_text, visit, monkeypatch):
    add_text("cat 1 0\ndog 1 1\n", name="zzembedding")
    monkeypatch.setenv(PROXY_VARIABLE, "1")
    tabs = [visit("models") for _ in range(3)]
    for tab, browser in zip(tabs, ["laptop", "laptop", "phone"], strict=True):
        tab.app.session_state["browser_name"], tab.app.session_state["is_host"] = browser, True
        assert "zzembedding" in tab.run().text
    tabs[0].click("Stop being the host")
    assert ["Stop being" in tab.run().everything for tab in tabs] == [False, False, True]
    assert "zzembedding" not in tabs[1].text


@pytest.fixture
def guests(monkeypatch):
    """The sessions that are open. The last is the one that is being served."""
    here = ["first"]
    guest = Context(policy=visitor.policy_for(is_host=False, unveiled=False))
    monkeypatch.setattr(visitor, "is_host", lambda: False)
    monkeypatch.setattr(visitor, "context", lambda: guest)
    monkeypatch.setattr(visitor, "session", lambda: here[-1])
    monkeypatch.setattr(visitor, "is_still_here", here.__contains__)
    return here


def endless(context):
    while True:
        context.progress("Working", 0)
        time.sleep(0.005)


def test_guests_work_ends_when_the_last_of_them_leaves(guests):
    job = live.shared("work", endless)
    guests.append("second")
    assert live.shared("work", endless) is job
    guests.remove("first")
    assert not job.finished(wait_seconds=0.1)
    guests[:] = ["third"]
    assert job.finished(wait_seconds=10)
    assert live.shared("work", endless) is not job


def test_a_guests_work_is_bounded(guests):
    first, *later = [live.shared(number, endless) for number in range(5)]
    assert first.finished(wait_seconds=10) and not any(job.finished() for job in later)
    with pytest.raises(api.InputError, match="up to 2,000 texts"):
        live.coding([("", "A text.")] * 19_000, [])


def test_no_page_hides_words_by_itself():
    """`display.present` does, so that there is one rule to get right."""
    own_rules = r"\b(masked|classroom_wording|is_sensitive|is_unfit_word|only_read|guard\.veiled)\b"
    pages = (ROOT / "pages").rglob("*.py")
    assert not [page.name for page in pages if re.search(own_rules, page.read_text("utf-8"))]


def test_what_is_kept_in_memory_follows_content_and_not_names(
    add_text, guests, tmp_path, monkeypatch
):
    with serving(host=True):
        add_text("cat 1 0\ndog 1 1\n")
        before = all_that_is_stored()
        api.remove("mine")
        add_text("cat 0 1\ndog 1 1\n")
        assert all_that_is_stored() != before
    (weights := tmp_path / "model" / "weights").parent.mkdir()
    weights.touch()
    monkeypatch.setattr(live, "local_folder", {"mine": weights.parent}.get)
    asked = Question(Source("mine"), "en", load_study(), (), ())
    job = live.answer(slice, asked)
    assert live.answer(slice, asked) is job
    os.utime(weights, (1, 1))
    assert live.answer(slice, asked) is not job
