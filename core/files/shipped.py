"""Figures that take long to compute, and so come with teenlens, in `assets/shipped/`.

`python -m assets.rebuild` lists them, and makes them again.
"""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..base import ASSETS, deciding, say
from .storage import fingerprint

_DIGITS = 6
_OUT_OF_DATE = say(
    "These figures are out of date: teenlens has changed how it measures since they were computed."
)


@dataclass(frozen=True)
class ShippedFigures:
    value: Any
    # A result that is made of these figures must carry these.
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Shipped:
    """One kind of figures, under names such as those of corpora or models."""

    kind: str
    # Patterns of the files in `assets/` that shape the figures.
    made_with: tuple[str, ...] = ()
    # Raise it when a change to the code would give other figures.
    method: int = 1

    @property
    def path(self) -> Path:
        return ASSETS / "shipped" / f"{self.kind}.json"

    @cached_property
    def _entries(self) -> dict[str, list]:
        """By name: the fingerprints of the question and of the method, and then the figures."""
        return json.loads(self.path.read_bytes()) if self.path.exists() else {}

    @cached_property
    def _todays_method(self) -> str:
        files = sorted(path for pattern in self.made_with for path in ASSETS.glob(pattern))
        # Git may change the ends of lines on Windows.
        contents = (path.read_bytes().replace(b"\r\n", b"\n") for path in files if path.is_file())
        return fingerprint(self.method, *contents)

    def find(self, name: str, *question: object) -> ShippedFigures | None:
        """`question` is all that the caller chose and that shapes the figures, as JSON values."""
        if name not in self._entries:
            return None
        asked, method, value = self._entries[name]
        if asked != fingerprint(*question):
            return None
        return ShippedFigures(
            value, () if method == self._todays_method else (deciding(_OUT_OF_DATE),)
        )

    def all(self, *question: object) -> dict[str, ShippedFigures]:
        return {name: found for name in self._entries if (found := self.find(name, *question))}

    def out_of_date(self) -> list[str]:
        entries = self._entries.items()
        return [name for name, (_, method, _) in entries if method != self._todays_method]

    def write(self, name: str, value: object, *question: object) -> None:
        rounded = json.loads(json.dumps(value), parse_float=_rounded)
        self._entries[name] = [fingerprint(*question), self._todays_method, rounded]
        text = json.dumps(self._entries, ensure_ascii=False, allow_nan=False)
        self.path.parent.mkdir(exist_ok=True)
        # A row on each line, so that a change can be read.
        self.path.write_text(re.sub(r'}, (?={"\w)', "},\n", text) + "\n", encoding="utf-8")


def _rounded(number: str) -> float:
    return float(f"{float(number):.{_DIGITS}g}")
