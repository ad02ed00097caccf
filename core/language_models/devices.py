"""Running a model on the GPU where that works, and saying so where it does not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ..base import InputError, Runner

T = TypeVar("T")


class OnBestDevice:
    """Calls a function in the model's process, with the loaded model as its first argument."""

    def __init__(self, run: Runner, folder: Path, four_bit: bool) -> None:
        self._run = partial(run, _with_fallback, folder, four_bit)
        # Why the processor did what a GPU might have.
        self.notes: list[str] = []

    def __call__(self, function: Callable[..., T], /, *arguments: Any) -> T:
        value, note = self._run(function, *arguments)
        if note and note not in self.notes:
            self.notes.append(note)
        return value


def _with_fallback(
    folder: Path, four_bit: bool, function: Callable[..., T], *arguments: Any
) -> tuple[T, str]:
    from . import loading  # imports torch

    loaded = loading.load(folder, four_bit=four_bit)
    if loaded.device == "cpu":
        return function(loaded, *arguments), loaded.note
    try:
        return function(loaded, *arguments), ""
    except InputError:
        raise
    except Exception as error:  # each GPU fails in its own way, and some only with NaN
        note = loading.failure_note(error)
    del loaded
    loaded = loading.load_on_processor(folder, four_bit, note)
    return function(loaded, *arguments), loaded.note
