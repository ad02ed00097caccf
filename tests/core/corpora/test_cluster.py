import os
import signal
import sys
from types import ModuleType

import psutil
import pytest

from benchmarks.driver import free_port
from core import api
from core.corpora import open_corpus
from tests.support.corpora import MARKER, planted, stabbings, write_lines

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    options["scheduler_kwargs"] = {"dashboard": False}
    with pytest.MonkeyPatch.context() as patch:
        # A page's test leaves its script as `__main__`, which a spawned worker would run.
        patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
        with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as started:
            yield started


@pytest.fixture
def news(tmp_path, home, monkeypatch):
    """Eight files, a task each, with duplicates between them."""
    monkeypatch.setattr("core.corpora.indexing.TASK_BYTES", 1)
    monkeypatch.setattr("core.corpora.figures.problems", stabbings)
    documents = [*planted(160), {"text": f"A teen {MARKER}."}]
    for at in range(8):
        path = write_lines(tmp_path / f"news/{at}.jsonl", documents[20 * at : 20 * at + 25])
        path.write_text(f"{path.read_text()}broken\n")
    return tmp_path / "news"


def outcome(path, home, monkeypatch, progress=lambda *_: None, **options):
    """In a home of its own, so that nothing comes from a cache."""
    monkeypatch.setenv("TEENLENS_HOME", str(home))
    made = api.index(path, name="news", progress=progress, **options)
    counted = [api.coverage(corpus="news", by=by, n=30, **options) for by in (None, "year")]
    results = [made, *counted, api.passages("mural", corpus="news")]
    return [result.to_json() for result in results], list(open_corpus("news").stream())


def test_two_workers_give_what_one_process_does_even_if_one_is_killed(
    cluster, news, tmp_path, monkeypatch
):
    alone = outcome(news, tmp_path / "alone", monkeypatch)
    assert '"duplicates": 35' in alone[0][0] and '"broken": 8' in alone[0][0]
    address, killed = cluster.scheduler_address, []
    assert outcome(news, tmp_path / "shared", monkeypatch, scheduler=address) == alone

    def kill_one(step, share):
        if step == "Indexing" and share > 0.3 and not killed:
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

    assert outcome(news, tmp_path / "killed", monkeypatch, kill_one, scheduler=address) == alone
    assert killed and not psutil.pid_exists(killed[0])


def test_a_workers_error_reaches_the_user(cluster, news):
    with pytest.raises(api.InputError, match="no column “body”"):
        api.index(news, name="news", column="body", scheduler=cluster.scheduler_address)


def test_a_scheduler_that_is_not_there_is_named(news, monkeypatch):
    monkeypatch.setattr("core.corpora.cluster._CONNECT_SECONDS", 0.2)
    with pytest.raises(api.InputError, match="No Dask scheduler answers at tcp://127"):
        api.index(news, name="news", scheduler=f"tcp://127.0.0.1:{free_port()}")
