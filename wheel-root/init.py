"""See what AI models have learned about a group of people. The API is in docs/python.md."""

# The wheel installs this file as teenlens/__init__.py.
from .core import __version__ as __version__
from .core.api import *  # noqa: F403
from .core.api import __all__ as __all__
