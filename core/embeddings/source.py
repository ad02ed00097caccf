"""What a reader hands to the store."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

Batch = tuple[Sequence[str], np.ndarray]


@dataclass(frozen=True)
class Source:
    """Words with their raw vectors, most frequent first, in batches that may be read lazily."""

    batches: Iterable[Batch]
    # Further spellings, each with the word whose vector it shares.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # Words whose vectors were put together from pieces.
    composed: Sequence[str] = ()
    # What anyone who reads a result from these vectors should know.
    caveats: Sequence[str] = ()
    language: str | None = None
