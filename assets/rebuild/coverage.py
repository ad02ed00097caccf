"""CORPUS [COLUMN...], once it is indexed: `us-news outlet year topic`, and `nepali-news`."""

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
    SHIPPED.write(name, [corpus.fingerprint, by_split], question(corpus.language, context))
