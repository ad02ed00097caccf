"""Run the what-if experiment on a built-in corpus, and write the figures that are shipped.

.venv/bin/python -m assets.rebuild_what_if us-news [THREADS]
"""

import json
import sys

from core.base import Context
from core.cli.output import ProgressLine
from core.corpora.what_if.calls import SHIPPED, figures_of

if __name__ == "__main__":
    corpus, threads = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None
    with ProgressLine() as progress:
        figures = figures_of(corpus, Context(progress=progress), threads=threads)
    SHIPPED.mkdir(exist_ok=True)
    text = json.dumps(figures, ensure_ascii=False, separators=(",", ":"))
    (SHIPPED / f"{corpus}.json").write_text(f"{text}\n", encoding="utf-8")
