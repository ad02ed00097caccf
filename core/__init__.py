"""The teenlens library. Its public functions are in `core.api`."""

__version__ = "0.1.0"
