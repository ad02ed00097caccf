"""How often `what-if` finds a planted association, and how often it finds one in a shuffled copy.

.venv/bin/python -m benchmarks.what_if_validity [REPEATS]
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from core import api
from core.corpora.what_if import calls
from tests.support.planted import planted, scrambled, shuffled

DOCUMENTS = 1500
# No seed from here on was seen while the method was being chosen.
FIRST_SEED = 100
CASES = {
    "45% of teenagers' documents have a problem, and 10% of others'": (0.45, None),
    "20% and 10%": (0.2, None),
    "75% and 10%, so too few others": (0.75, None),
    "45% and 10%, with the groups' words shuffled": (0.45, shuffled),
    "45% and 10%, with every word shuffled": (0.45, scrambled),
}


def conclusion(documents: list[str]) -> str:
    with TemporaryDirectory() as home:
        os.environ["TEENLENS_HOME"] = home
        (path := Path(home) / "made-up.txt").write_text("\n".join(documents), encoding="utf-8")
        api.index(path, name="made-up", language="en")
        return api.what_if(corpus="made-up", seeds=3, threads=1).summary["conclusion"]


if __name__ == "__main__":
    # The planted words tie a document, and the coder would take most of the time.
    calls.problems = lambda texts, *_: [False] * len(texts)
    repeats = int(sys.argv[1]) if sys.argv[1:] else 20
    for case, (share, mixed) in CASES.items():
        found: Counter[str] = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + repeats):
            documents = planted(DOCUMENTS, seed, share)
            found[conclusion(mixed(documents, seed) if mixed else documents)] += 1
        print(f"{case}: {dict(found)}", flush=True)
