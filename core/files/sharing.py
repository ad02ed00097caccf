"""What the host brought or made is private until they share that item. This alone decides it.

Each store asks `may_see` before it lists or opens anything, so to a guest a private item does not
exist: it is in no list, no error and no result.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from ..base import data_dir
from .storage import fingerprint, saving_in


@dataclass(frozen=True)
class Item:
    kind: str
    name: str
    # Tells it from anything else that has had its name, or will.
    identity: str

    @classmethod
    def described_in(cls, file: Path, kind: str, name: str) -> "Item":
        """`file` changes whenever the item does."""
        try:
            return cls(kind, name, fingerprint(file.read_bytes()))
        except OSError:
            return cls(kind, name, "")

    @property
    def _mark(self) -> Path:
        return data_dir() / "shared" / fingerprint(self.kind, self.name, self.identity)

    @property
    def is_shared(self) -> bool:
        return bool(self.identity) and self._mark.exists()

    def share(self) -> None:
        with saving_in(folder := self._mark.parent):
            folder.mkdir(parents=True, exist_ok=True)
            self._mark.touch()

    def unshare(self) -> None:
        self._mark.unlink(missing_ok=True)


_serving_host: ContextVar[bool | None] = ContextVar("serving_host", default=None)
_ask_if_host: Callable[[], bool] | None = None


def follow_visitor(ask_if_host: Callable[[], bool]) -> None:
    """The dashboard says here how to tell. A command or a program is always the host's."""
    global _ask_if_host
    _ask_if_host = ask_if_host


@contextmanager
def serving(*, host: bool) -> Iterator[None]:
    """For work that a visitor started, in a thread that is not their page's."""
    before = _serving_host.set(host)
    try:
        yield
    finally:
        _serving_host.reset(before)


def serves_host() -> bool:
    if (said := _serving_host.get()) is not None:
        return said
    return _ask_if_host is None or _ask_if_host()


def may_see(item: Item) -> bool:
    return serves_host() or item.is_shared
