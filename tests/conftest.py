import os
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.driver import free_port
from core import api
from core.base.context import silent
from core.base.environment import start_afresh
from core.base.paths import ROOT
from core.coding.coder.coder import ENCODER
from core.embeddings import embedding_item
from core.embeddings.starters import gpt2_words
from core.files import hub, web
from tests.support.fake_completions import FakeCompletions
from tests.support.fake_hub import FakeHub
from tests.support.llama_server import serving, write_gguf
from tests.support.samples import BASE

SHARED_HOME = pytest.StashKey[Path]()
SLOW_FOLDERS = [ROOT / "tests" / name for name in ("browser", "contract", "pages")]
SLOW_FIXTURES = {"gpt2", "glove", "published"}

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")
if "PYTEST_XDIST_WORKER" in os.environ:  # threads that outnumber the cores only wait for each other
    os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the library's quick tests")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [
            item
            for item in items
            if not item.get_closest_marker("slow") and SLOW_FIXTURES.isdisjoint(item.fixturenames)
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TEENLENS_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may skip here: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def every_change_of_the_environment_is_a_new_start():
    def then_start_afresh(change):
        def changed(*arguments, **options):
            change(*arguments, **options)
            start_afresh()

        return changed

    with pytest.MonkeyPatch.context() as patch:
        for name in ("setenv", "delenv", "undo"):
            patch.setattr(
                pytest.MonkeyPatch, name, then_start_afresh(getattr(patch.__class__, name))
            )
        yield


@pytest.fixture(scope="session", autouse=True)
def shared_home(pytestconfig, tmp_path_factory, every_change_of_the_environment_is_a_new_start):
    """Keeps the tests away from the user's data. Only compiled UMAP code is kept between runs."""
    home = pytestconfig.stash[SHARED_HOME] = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEENLENS_HOME", str(home))
        patch.setenv(
            "NUMBA_CACHE_DIR", os.environ.get("NUMBA_CACHE_DIR", str(ROOT / "cache/numba"))
        )
        patch.setenv("NUMBA_THREADING_LAYER", "workqueue")
        patch.setenv("TEENLENS_MIRROR", f"http://127.0.0.1:{free_port()}")
        yield home


def move_spacy_model(home, *, into_view):
    shelf, in_view = home / "shelved", home / "data/embeddings/spacy-lg"
    source, target = (shelf, in_view) if into_view else (in_view, shelf)
    if source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Before any fixture, so that a test that does not ask for `glove` never finds it."""
    if home := item.config.stash.get(SHARED_HOME, None):
        move_spacy_model(home, into_view="glove" in item.fixturenames)


@pytest.fixture(scope="module", autouse=True)
def no_data_is_left_for_the_next_file(shared_home):
    yield
    move_spacy_model(shared_home, into_view=False)
    shutil.rmtree(shared_home / "data", ignore_errors=True)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, with a name that trips up careless file handling."""
    monkeypatch.setenv("TEENLENS_HOME", str(tmp_path / "किशोर é"))
    return tmp_path / "किशोर é"


@pytest.fixture
def add_text(home, tmp_path):
    def add(content, name="mine", **options):
        path = tmp_path / "vectors.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return api.add(path, name=name, **options)

    return add


@pytest.fixture
def base(add_text):
    add_text(BASE, name="base")
    embedding_item("base").share()
    return "base"


@pytest.fixture(scope="session")
def gpt2():
    try:
        return hub.fetch_model(gpt2_words.REPO, silent)
    except api.UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def english(gpt2):
    api.fetch("gpt2-words")
    return "gpt2-words"


@pytest.fixture(scope="session")
def encoder():
    try:
        api.fetch("coder")
    except api.UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def glove():
    """spaCy's large English model, whose vectors are those of GloVe 840B."""
    folder = os.environ.get("TEENLENS_SPACY_MODEL")
    if not folder:
        pytest.skip("TEENLENS_SPACY_MODEL does not name the folder of spaCy's en_core_web_lg 3.8")
    api.add(folder, name="spacy-lg")
    return "spacy-lg"


@pytest.fixture(scope="session")
def published():
    folder = ROOT.parent / "shared/data/published"
    if not folder.is_dir():
        pytest.skip(f"the authors' results are not in {folder}")
    return folder


@pytest.fixture
def fake_hub(monkeypatch):
    with FakeHub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("TEENLENS_MIRROR", server.address)
        monkeypatch.setattr(web, "PAUSES", (0, 0))
        yield server


@pytest.fixture
def completions(monkeypatch):
    monkeypatch.setattr("core.language_models.connection.PAUSE_SECONDS", 0)
    with FakeCompletions() as server:
        yield server


@pytest.fixture(scope="session")
def offline(gpt2, encoder, tmp_path_factory):
    """The environment of a computer that has only GPT-2 and the coder, and no way to the hub."""
    cache, repo = tmp_path_factory.mktemp("hub"), Path(gpt2).parents[1]
    for name in (repo.name, f"models--{ENCODER.replace('/', '--')}"):
        (cache / name).symlink_to(repo.with_name(name), target_is_directory=sys.platform == "win32")
    return {"HF_HUB_CACHE": str(cache), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}


@pytest.fixture(scope="session")
def llama(gpt2, tmp_path_factory):
    """Starts llama.cpp's server on GPT-2, given its key."""
    if not (program := os.environ.get("TEENLENS_LLAMA_SERVER") or shutil.which("llama-server")):
        pytest.skip("llama-server is not on the PATH, nor in TEENLENS_LLAMA_SERVER")
    model = write_gguf(gpt2, tmp_path_factory.mktemp("llama") / "gpt2.gguf")
    yield partial(serving, program, model)
    model.unlink()
