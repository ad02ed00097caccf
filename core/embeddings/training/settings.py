"""How to train."""

import os
from dataclasses import dataclass

from ...base import require_between, require_choice, require_seed, say

# The paper's Nepali GloVe, and fastText's published vectors for 157 languages.
DEFAULTS = {"glove": {"window": 10, "epochs": 20}, "fasttext": {"window": 5, "epochs": 5}}
DIMENSIONS = 300
MIN_COUNT = 5
X_MAX = 100.0
MAX_WINDOW = 50


@dataclass(frozen=True)
class Settings:
    method: str
    window: int
    epochs: int
    dimensions: int = DIMENSIONS
    min_count: int = MIN_COUNT
    x_max: float = X_MAX
    keep_case: bool = False
    seed: int = 0
    threads: int = os.cpu_count() or 1

    def __post_init__(self) -> None:
        require_between(say("The window"), self.window, 1, MAX_WINDOW)
        require_between(say("The number of epochs"), self.epochs, 1, 1_000)
        require_between(say("The number of dimensions"), self.dimensions, 2, 2_000)
        require_between(say("The minimum count"), self.min_count, 1, 10**9)
        require_between("x-max", self.x_max, 1, 10**6)
        require_between(say("The number of threads"), self.threads, 1, 1_024)
        require_seed(self.seed)


def settings_for(method: str, **chosen: float | None) -> Settings:
    """What is None takes the method's default."""
    require_choice(say("method"), method, DEFAULTS)
    given = {name: value for name, value in chosen.items() if value is not None}
    return Settings(method, **(DEFAULTS[method] | given))  # type: ignore[arg-type]
