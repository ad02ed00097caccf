"""Running work in a fresh process, and watching its memory. Linux only."""

import multiprocessing
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Cost:
    seconds: float = 0
    # The peak of the process's own memory, which leaves out mapped files.
    gigabytes: float = 0


def in_fresh_process(function: Callable[..., T], *arguments: Any) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def own_gigabytes(process: int | str = "self") -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) * 1024 / 1e9


@contextmanager
def measured() -> Iterator[Cost]:
    cost, done = Cost(gigabytes=own_gigabytes()), threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            cost.gigabytes = max(cost.gigabytes, own_gigabytes())

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        done.set()
