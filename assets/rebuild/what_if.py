"""CORPUS [THREADS], once it is indexed: `us-news`, and `nepali-news`."""

from core.base import Context
from core.cli.output import ProgressLine
from core.corpora.what_if.calls import SHIPPED, figures_of, question
from core.study import load_study


def main(corpus: str, threads: str = "") -> None:
    with ProgressLine() as progress:
        context = Context(progress=progress)
        figures = figures_of(corpus, context, threads=int(threads) if threads else None)
    SHIPPED.write(corpus, figures, *question(load_study(), figures["language"]))
