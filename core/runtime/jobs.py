"""Slow work in a thread of its own, so that it outlives the page view that started it."""

import logging
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Generic, TypeVar

from ..base import TeenlensError, say

T = TypeVar("T")


class _CancelledError(BaseException):
    """Not an Exception, so that it passes through the work's own error handling."""


_current: ContextVar["Job | None"] = ContextVar("job", default=None)


def stop_if_cancelled() -> None:
    """For work that waits for long, and has no progress to report meanwhile."""
    if job := _current.get():
        job.report(job.step, job.share)


class Job(Generic[T]):
    """Runs `work(job)`, which reports through `job.report` and may set `job.value` as it goes."""

    def __init__(self, work: Callable[["Job[T]"], T | None]) -> None:
        self.step, self.share = say("Starting"), 0.0
        self.value: T | None = None
        self.error: TeenlensError | None = None
        self.cancelled = False
        self._finished = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def report(self, step: str, share: float) -> None:
        if self.cancelled:
            raise _CancelledError
        self.step, self.share = step, min(share, 1)

    def cancel(self) -> None:
        """The work stops at its next report."""
        self.cancelled = True

    def finished(self, *, wait_seconds: float = 0) -> bool:
        return self._finished.wait(wait_seconds)

    def _run(self, work: Callable[["Job[T]"], T | None]) -> None:
        _current.set(self)
        try:
            self.value = work(self)
        except _CancelledError:
            pass
        except TeenlensError as error:
            self.error = error
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")  # data
            self.error = TeenlensError(
                "{step} failed: {kind}: {error}",
                step=self.step,
                kind=type(error).__name__,
                error=error,
            )
        finally:
            self._finished.set()
