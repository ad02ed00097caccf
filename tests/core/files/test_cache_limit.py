import os

import pytest

from core.files import cached_json, storage


@pytest.mark.parametrize(
    ("limit", "most"), [("MOST_CACHED_FILES", 3), ("MOST_CACHED_BYTES", 3_300)]
)
def test_the_results_used_longest_ago_go_and_nothing_else(home, monkeypatch, limit, most):
    monkeypatch.setattr(storage, limit, most)
    for at, key in enumerate("abcad"):
        for kind in ("scans", "what-if"):
            cached_json(kind, key, lambda: "x" * 1_000)
        if at < 3:
            os.utime(home / "cache/scans" / f"{key}.json", (at, at))
    left = {path.name.strip(".")[0] for path in (home / "cache/scans").iterdir()}
    assert left == set("acd") and len(list((home / "cache/what-if").glob("*.json"))) == 4
