"""The vectors of texts that are outside an encoder's vocabulary."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...base import InputError, UnavailableError
from ...files import serves_host
from .models import Model

# In memory alone, since they may be pupils' words.
_MOST_REMEMBERED = 10_000
_MOST_NEW_FOR_A_GUEST = 250
# Batching, another device or 16 bits move a vector by far less.
_SAME_VECTOR = 0.99


def are_alike(first: np.ndarray, second: np.ndarray, cosine: float = _SAME_VECTOR) -> bool:
    if first.shape != second.shape:
        return False
    return bool(first @ second > cosine * np.linalg.norm(first) * np.linalg.norm(second))


@dataclass(frozen=True, eq=False)
class Encoder:
    model: Model
    # Encoded when it was added, so that the opening views and the guard wait for no model.
    stored: Mapping[str, np.ndarray]
    ignores_case: bool
    _recent: dict[str, np.ndarray] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def vectors(self, texts: Sequence[str]) -> list[np.ndarray]:
        """Zeros for a text that the model cannot read."""
        at_hand = (self.stored.get(text, self._recent.get(text)) for text in texts)
        found = {text: v for text, v in zip(texts, at_hand, strict=True) if v is not None}
        if new := [text for text in dict.fromkeys(texts) if text not in found]:
            if len(new) > _MOST_NEW_FOR_A_GUEST and not serves_host():
                raise InputError(
                    "A guest can have {most} new words or phrases encoded at a time. Give fewer.",
                    most=_MOST_NEW_FOR_A_GUEST,
                )
            found |= (encoded := dict(zip(new, self._encoded(new), strict=True)))
            with self._lock:
                self._recent.update(encoded)
                for old in list(self._recent)[:-_MOST_REMEMBERED]:
                    del self._recent[old]
        return [found[text] for text in texts]

    def _encoded(self, texts: list[str]) -> np.ndarray:
        """A stored text goes along, since a server may have put another model under the name."""
        known, then = next(iter(self.stored.items()))
        try:
            now = self.model.vectors([known, *texts])
        except UnavailableError as error:  # any visitor may read it
            raise UnavailableError(self.model.without_address(error.args[0])) from None
        if not (np.isfinite(now).all() and are_alike(now[0], then)):
            raise UnavailableError(
                "{name} no longer gives the vectors that it gave when it was added, so new words "
                "cannot be compared with the stored ones. Remove it, and add it again.",
                name=self.model.name,
            )
        return now[1:]
