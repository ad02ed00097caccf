"""Where teenlens keeps things."""

import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parents[1]
ASSETS = ROOT / "assets"
IN_CHECKOUT = (ROOT / "pyproject.toml").exists()
# How messages spell the command line for this installation.
COMMAND = "python3 run.py" if IN_CHECKOUT else "teenlens"


def cache_dir() -> Path:
    """What can be downloaded or computed again."""
    if home := os.environ.get("TEENLENS_HOME"):
        return Path(home).expanduser().absolute() / "cache"
    return ROOT / "cache" if IN_CHECKOUT else platformdirs.user_cache_path("teenlens", False)


def data_dir() -> Path:
    """The user's own data, which outlives the cache."""
    if home := os.environ.get("TEENLENS_HOME"):
        return Path(home).expanduser().absolute() / "data"
    return platformdirs.user_data_path("teenlens", False)
