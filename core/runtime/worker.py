"""A process of its own for work that could block or kill the dashboard."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from ..base import Context, Process, TeenlensError, say

T = TypeVar("T")


class Worker(Process):
    """Calls are served in the order they came, and a death fails only the call that caused it."""

    def __init__(self, name: str, *, queue_limit: int = 32, niceness: int = 0) -> None:
        super().__init__(name, niceness=niceness)
        self.has_answered = False
        self._queue_limit = queue_limit
        self._queue: deque[object] = deque()
        self._moved = threading.Condition()

    @property
    def calls_waiting(self) -> int:
        return max(len(self._queue) - 1, 0)

    def __call__(self, function: Callable[..., T], /, *arguments: Any) -> T:
        with self._turn():
            answer = super().__call__(function, *arguments)
            self.has_answered = True
            return answer

    def stop(self) -> None:
        self.has_answered = False
        super().stop()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        ticket = object()
        with self._moved:
            if len(self._queue) >= self._queue_limit:
                raise TeenlensError(
                    "The {name} is busy with other visitors. Try again shortly.", name=self.name
                )
            self._queue.append(ticket)
            self._moved.wait_for(lambda: self._queue[0] is ticket)
        try:
            yield
        finally:
            with self._moved:
                self._queue.popleft()
                self._moved.notify_all()


@contextmanager
def with_workers(context: Context) -> Iterator[Context]:
    """For a command that needs both faiss and UMAP, whose threads do not get on in one process."""
    maps = Worker(say("map maker"))
    try:
        yield replace(context, run_map=maps)
    finally:
        maps.stop()
