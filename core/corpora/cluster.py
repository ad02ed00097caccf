"""The same tasks in this process, or on a Dask cluster whose workers see the same disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from ..base import InputError, Progress, UnavailableError

T = TypeVar("T")
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Mapper:
    """Gives each task's result, in the tasks' order."""

    # Gives what waits for a call's result. In this process, that is the call itself.
    start: Callable[[Callable], Callable] = lambda call: call

    def __call__(
        self, function: Callable[..., T], tasks: Sequence[tuple], step: str, progress: Progress
    ) -> Iterator[T]:
        waiting = [self.start(partial(function, *task)) for task in tasks][::-1]
        while waiting:
            progress(step, 1 - len(waiting) / len(tasks))
            yield waiting.pop()()


@contextmanager
def mapper(scheduler: str | None) -> Iterator[Mapper]:
    if scheduler is None:
        yield Mapper()
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UnavailableError(
            'A cluster needs Dask. Install it with `pip install "dask[distributed]"`.'
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            "No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`.",
            address=scheduler,
            error=error,
        ) from None
    with client:
        try:  # Dask runs a task again if its worker dies
            yield Mapper(lambda call: client.submit(call, pure=False).result)
        except KilledWorker:
            raise UnavailableError(
                "One task killed each worker that took it up. Give a worker 2 GB for each thread."
            ) from None
