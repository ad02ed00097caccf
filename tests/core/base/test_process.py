import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from core import api
from core.base.environment import started_with
from core.base.paths import ROOT
from core.base.process import Process
from core.embeddings import index
from tests.support.samples import unit_vectors

pytestmark = pytest.mark.slow

# As a user would write it: with no `__main__` guard.
SCRIPT = """
import sys
import numpy as np
from core import api
from core.base.context import in_model_process
from core.embeddings import index
from core.study import load_study

print("started")
index.LEAST_NUMBERS = 1
words = [*load_study().instrument("en").group_words(), *(f"w{n}" for n in range(300))]
api.add(words, np.random.default_rng(0).normal(size=(len(words), 40)), name="large")
api.neighbors("teenager", embedding="large")
api.generate(n=1, prompt="The teenager", max_new_tokens=2)
api.next_words()
api.ending("is kind")
api.code(["A boy stole a car.", "उनी विद्यालय गइन्"])
api.neighbors("child", embedding="large")
loaded = "[name for name in ('faiss', 'torch') if name in __import__('sys').modules]"
print(*eval(loaded), "|", *in_model_process(eval, loaded))
"""


def test_a_script_with_no_guard_never_has_faiss_and_torch_in_one_process(gpt2, home, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, env=environment)
    assert printed.decode().splitlines() == ["started", "faiss | torch"]


def test_on_macos_a_program_that_has_torch_is_searched_without_faiss(home, monkeypatch):
    monkeypatch.setattr(index, "LEAST_NUMBERS", 1)
    monkeypatch.setattr(index, "sys", type("Mac", (), {"platform": "darwin", "modules": ["torch"]}))
    monkeypatch.setitem(sys.modules, "faiss", None)
    api.add([f"w{n}" for n in range(300)], unit_vectors(300, 40), name="large")
    assert len(api.neighbors("w1", embedding="large").rows) == 20


def test_the_process_follows_the_environment(monkeypatch):
    process = Process("test")
    assert process(started_with).server == ""
    monkeypatch.setenv("TEENLENS_SERVER", "set later")
    assert process(started_with).server == "set later"
    monkeypatch.delenv("TEENLENS_SERVER")
    assert process(started_with).server == ""


def test_neither_printing_nor_an_error_disturbs_the_next_answer():
    process = Process("test")
    process(os.write, 1, b"noise")
    with pytest.raises(ValueError, match="invalid literal"):
        process(int, "x")
    with pytest.raises(EOFError):
        process(input)
    assert process(abs, -7) == 7


@pytest.mark.skipif(os.name != "posix", reason="a signal stands in for Ctrl+C")
def test_an_interrupted_call_does_not_answer_the_next():
    process = Process("test")
    interrupt = (threading.get_ident(), signal.SIGUSR1)
    before = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    threading.Timer(0.3, signal.pthread_kill, interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        process(time.sleep, 60)
    signal.signal(signal.SIGUSR1, before)
    assert process(abs, -7) == 7


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only a fork inherits it")
def test_a_pools_workers_each_have_their_own():
    script = (
        "import multiprocessing, os\n"
        "from core.base.context import in_model_process as run\n"
        "first = run(os.getpid)\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    print(pool.apply(run, (os.getpid,)) != first == run(os.getpid))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).split() == [b"True"]
