import os
import subprocess
import sys
import time

import pytest

from core.base.errors import TeenlensError
from core.base.paths import ROOT
from core.runtime.jobs import Job
from core.runtime.worker import Worker

pytestmark = pytest.mark.slow


def test_a_dead_worker_is_reported_and_replaced():
    worker = Worker("test")
    first = worker(os.getpid)
    with pytest.raises(TeenlensError, match="stopped"):
        worker(os._exit, 1)
    assert worker(os.getpid) not in (first, os.getpid())


def test_a_full_queue_refuses_more():
    worker = Worker("test", queue_limit=1)
    jobs = [Job(lambda _: worker(time.sleep, 1)) for _ in range(2)]
    assert all(job.finished(wait_seconds=60) for job in jobs)
    assert sorted("busy" in str(job.error) for job in jobs) == [False, True]


def test_a_worker_exits_with_a_killed_parent():
    script = (
        "from core.runtime.worker import Worker; "
        "w = Worker(''); print(w(abs, -7), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    parent = subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes)
    assert parent.stdout.readline().strip() == b"7"
    parent.kill()
    # The worker holds the same pipe, which ends only once both are gone.
    assert parent.communicate(timeout=30)[0] == b""


def test_a_cancelled_job_keeps_what_it_had():
    def work(job):
        job.value = "part"
        job.cancel()
        job.report("next", 0.5)
        return "whole"

    job = Job(work)
    assert job.finished(wait_seconds=10)
    assert (job.value, job.error) == ("part", None)


def test_calls_are_served_in_order_and_a_death_fails_only_its_own():
    worker, jobs = Worker("test"), []
    for call in [(time.sleep, 2), (os._exit, 1), (time.monotonic,), (time.monotonic,)]:
        jobs.append(Job(lambda _, call=call: worker(*call)))
        time.sleep(0.1)
    assert worker.calls_waiting == 3
    assert all(job.finished(wait_seconds=60) for job in jobs)
    assert [job.error is None for job in jobs] == [True, False, True, True]
    assert jobs[2].value < jobs[3].value
