"""Compute the shipped coverage of a built-in corpus again, from the corpus of that name.

.venv/bin/python -m assets.rebuild_coverage us-news outlet year topic
"""

import json
import sys

from core.base import Context
from core.cli.output import ProgressLine
from core.corpora import open_corpus
from core.corpora.coverage import SAMPLE_SIZE, SHIPPED, question
from core.corpora.figures import figures_of
from core.corpora.splits import split_called
from core.guard import is_sensitive


def main(name: str, *columns: str) -> None:
    corpus, by_split = open_corpus(name), {}
    for column in ("", *columns):
        with ProgressLine() as progress:
            context = Context(progress=progress)
            split = split_called(column, corpus) if column else None
            figures = figures_of(corpus, split, SAMPLE_SIZE, 0, None, context)
        figures["words"] = [row for row in figures["words"] if not is_sensitive(row["word"])]
        figures["rows"] = [row for row in figures["rows"] if not is_sensitive(row.get("value", ""))]
        by_split[column] = figures
    whole = {
        "fingerprint": corpus.fingerprint,
        "figures": {question(corpus.language, context): by_split},
    }
    # A row of figures on each line.
    text = json.dumps(whole, ensure_ascii=False).replace("}, {", "},\n{")
    (SHIPPED / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
