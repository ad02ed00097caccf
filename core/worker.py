"""A process of its own for work that could block or kill the dashboard."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, Protocol, TypeVar

from .errors import TeenlensError

T = TypeVar("T")


class Runner(Protocol):
    """Calls a module-level function, here or in a worker."""

    def __call__(self, function: Callable[..., T], /, *arguments: Any) -> T: ...


def in_this_process(function: Callable[..., T], /, *arguments: Any) -> T:
    return function(*arguments)


class Worker:
    """One spawned process, started on first use and replaced if it dies. Calls run in turn."""

    def __init__(self, name: str, *, queue_limit: int = 32, niceness: int = 0) -> None:
        self.has_answered = False
        self._name = name
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(queue_limit)
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def __call__(self, function: Callable[..., T], /, *arguments: Any) -> T:
        if not self._places.acquire(blocking=False):
            raise TeenlensError(f"The {self._name} is busy with other visitors. Try again shortly.")
        pool = self._started()
        try:
            answer = pool.submit(function, *arguments).result()
            self.has_answered = True
            return answer
        except BrokenProcessPool:
            with self._lock:
                if self._pool is pool:
                    self._pool, self.has_answered = None, False
            raise TeenlensError(
                f"The {self._name} stopped, perhaps for lack of memory. Try again: it restarts."
            ) from None
        finally:
            self._places.release()

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None:
                spawn = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, spawn, _settle_in, (self._niceness,))
            return self._pool


def stop(*workers: Worker) -> None:
    """End the workers now; at exit, Python would wait for their work to finish."""
    for process in multiprocessing.active_children():
        process.terminate()
    for worker in workers:
        if pool := worker._pool:
            worker._pool = None
            pool.shutdown(cancel_futures=True)


def _settle_in(niceness: int) -> None:
    from tqdm import tqdm

    tqdm.set_lock(
        threading.RLock()
    )  # its default is a semaphore, which a stopped worker would leak
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
