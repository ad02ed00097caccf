"""CORPUS [THREADS], once it is indexed: `us-news`, and `nepali-news`."""

from core.base import Context
from core.cli.output import ProgressLine
from core.corpora.built_in import has_shipped_text
from core.corpora.stored import as_json
from core.corpora.what_if.calls import SHIPPED, figures_of, question
from core.study import load_study


def main(corpus: str, threads: str = "") -> None:
    if not has_shipped_text(corpus):
        raise SystemExit(f"This is other text than the {corpus} that built_in.py names.")
    with ProgressLine() as progress:
        context = Context(progress=progress)
        figures = figures_of(corpus, context, threads=int(threads) if threads else None)
    SHIPPED.write(corpus, as_json(figures), *question(load_study(), figures.language))
