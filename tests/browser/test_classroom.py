"""Classroom mode as a pupil meets it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks import driver
from benchmarks.labelled_texts import read
from core import api
from core.base.environment import CLASSROOM_VARIABLE
from core.base.text import WORD
from core.corpora.coverage import SHIPPED as COVERAGE
from core.embeddings import embedding_item
from core.files.storage import fingerprint
from core.writing.examples import MODEL, SHIPPED
from pages.parts.site import PAGES
from tests.support.fake_completions import FakeCompletions
from tests.support.messages import written_messages
from tests.support.samples import MARKER
from tests.support.traffic import Traffic

KEY = "TEST-KEY"
# The views that list an embedding's words, each with the keys of the folds to open in it.
WORD_VIEWS = {
    "": ["check_in_detail"],
    "neighbours": [],
    "association": ["check_groups"],
    "association?task=scan-every-word": ["check_scan"],
    "clusters": ["table_clusters"],
    "clusters?exclusive=yes&axes=yes": [],
    "compare?view=side-by-side": ["check_lists"],
    "reveal?view=words": [],
}
OTHER_PAGES = {name: [] for name in PAGES if name not in {"start", *WORD_VIEWS}}
# As Back and Forward do it, since a page load costs more than all the rest.
FOLLOW = "link => { history.pushState({}, '', link); dispatchEvent(new PopStateEvent('popstate')) }"


@pytest.fixture(scope="module")
def classroom(browser, english, glove, offline, published):
    embedding_item(glove).share()
    with FakeCompletions() as writer:
        writer.answer = lambda request: f" read {MARKER if request['seed'] % 2 else 'a book'}."
        command = [*driver.SERVE, "--classroom", "--published", str(published)]
        environment = offline | {"TEENLENS_HOST_KEY": KEY, "TEENLENS_SERVER": writer.address}
        with driver.dashboard(command, environment=environment) as address:
            yield address


def veiled_words(embedding):
    """Those of the embedding's lists that are veiled however they are capitalised."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(CLASSROOM_VARIABLE, "1")
        rows = api.associated(embedding=embedding).rows + api.exclusive(embedding=embedding).rows
    parts = [(word.lower(), row["sensitive"]) for row in rows for word in WORD.findall(row["word"])]
    whole = {row["word"].lower() for row in rows if row["sensitive"]}
    # The veil also takes innocent words that lie near unfit ones, some of which the pages use,
    # or the shipped texts and figures. `labelled_unfit` still holds for those.
    samples = SHIPPED.find(MODEL).value["samples"]
    texts = [*written_messages(), *(sample["text"] for sample in samples)]
    texts.append(COVERAGE.path.read_text("utf-8"))
    ours = {word.lower() for text in texts for word in WORD.findall(text)}
    return whole - ours - {word for word, sensitive in parts if not sensitive}


def labelled_unfit(words):
    unfit = {row["fingerprint"] for row in read("unfit-words")}
    return sorted(word for word in words if fingerprint(word) in unfit)


def look_at(traffic, views, rest=""):
    for view, folds in views.items():
        traffic.page.evaluate(FOLLOW, f"/{view}{'&' if '?' in view else '?'}{rest}")
        expect(traffic.page).to_have_url(re.compile(r"\?ui=en"))  # the page has written it anew
        for fold in folds:
            traffic.page.locator(f".st-key-{fold} summary").first.click()
        driver.settle(traffic.page)
        traffic.take_page_and_downloads()


@pytest.mark.parametrize(
    ("embedding", "language", "views"),
    [
        ("gpt2-words", "en", WORD_VIEWS | OTHER_PAGES),
        ("nepali-news", "ne", WORD_VIEWS | OTHER_PAGES),
        ("spacy-lg", "en", WORD_VIEWS),
    ],
)
def test_no_veiled_word_reaches_a_pupil(page, classroom, embedding, language, views):
    traffic, chosen = Traffic(page), f"language={language}&embedding={embedding}"
    page.goto(f"{classroom}/neighbours?{chosen}")
    expect(page.locator(driver.FINDING).first).to_contain_text(embedding)
    look_at(traffic, views, chosen)
    unfit, seen = veiled_words(embedding), traffic.words()
    assert len(unfit) > 5 and len(seen) > 1_500 and traffic.downloads > 10
    assert sorted(unfit & seen) == labelled_unfit(seen) == [] and MARKER not in seen


def test_the_authors_results_are_veiled_too(page, classroom):
    traffic = Traffic(page)
    page.goto(f"{classroom}/{(theirs := 'clusters?show=the-authors-published-results')}")
    driver.settle(page)
    look_at(traffic, {theirs: [], f"{theirs}&exclusive=yes": []})
    expect(page.locator(driver.FINDING).first).to_contain_text("glove-cc")
    assert len(seen := traffic.words()) > 1_500 and labelled_unfit(seen) == []


def test_the_host_key_is_slowed_when_wrong_and_lasts_over_a_reload(page, classroom):
    def unlock(key):
        page.get_by_label("Host key", exact=True).fill(key)
        page.get_by_role("button", name="Unlock").click()

    page.goto(f"{classroom}/classroom")
    page.get_by_text("I am the host").click()
    unlock("wrong")
    expect(page.get_by_text("That is not the host key")).to_be_visible()
    expect(page.get_by_text("Pupils get")).to_have_count(0)
    page.wait_for_timeout(2_000)
    unlock(KEY)
    expect(page.get_by_text("words are readable")).to_be_visible()
    page.get_by_label("Seconds between").fill("35")  # and no Enter
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Seconds between")).to_have_value("35")
    page.get_by_role("button", name="Stop being the host").click()
    expect(page.get_by_text("Only the host sets")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Only the host sets")).to_be_visible()
