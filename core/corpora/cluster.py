"""The same tasks in this process, or on a Dask cluster whose workers see the same disk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from ..base import InputError, Progress, UnavailableError

T = TypeVar("T")
_CONNECT_SECONDS = 10


class Mapper(Protocol):
    """Gives each task's result, in the tasks' order."""

    def __call__(
        self, function: Callable[..., T], tasks: Sequence[tuple], step: str, progress: Progress
    ) -> Iterator[T]: ...


def _here(
    function: Callable[..., T], tasks: Sequence[tuple], step: str, progress: Progress
) -> Iterator[T]:
    for at, task in enumerate(tasks):
        progress(step, at / len(tasks))
        yield function(*task)


def _there(
    client: Any, function: Callable[..., T], tasks: Sequence[tuple], step: str, progress: Progress
) -> Iterator[T]:
    """Dask runs a task again if its worker dies."""
    futures = [client.submit(partial(function, *task), pure=False) for task in tasks][::-1]
    while futures:
        progress(step, 1 - len(futures) / len(tasks))
        yield futures.pop().result()


@contextmanager
def mapper(scheduler: str | None) -> Iterator[Mapper]:
    if scheduler is None:
        yield _here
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
        try:
            yield partial(_there, client)
        except KilledWorker:
            raise UnavailableError(
                "One task killed each worker that took it up. Give a worker 2 GB for each thread."
            ) from None
