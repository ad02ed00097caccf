"""How slow work reports to whoever waits for it."""

from collections.abc import Callable

# Called with what is being done, and the share of that which is done (0 to 1).
Progress = Callable[[str, float], None]


def silent(step: str, share: float) -> None:
    """Report nothing."""
