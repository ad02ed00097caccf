"""CORPUS [COLUMN...], once it is indexed: `us-news outlet year topic`, and `nepali-news`."""

from dataclasses import replace

from core.base import Context
from core.cli.output import ProgressLine
from core.corpora import open_corpus
from core.corpora.built_in import has_shipped_text
from core.corpora.coverage import SAMPLE_SIZE, SHIPPED, question
from core.corpora.figures import figures_of
from core.corpora.splits import split_called
from core.corpora.stored import as_json
from core.guard import is_sensitive
from core.study import load_study


def main(name: str, *columns: str) -> None:
    corpus, by_split = open_corpus(name), {}
    if not has_shipped_text(name):
        raise SystemExit(f"This is other text than the {name} that built_in.py names.")
    for column in ("", *columns):
        with ProgressLine() as progress:
            context = Context(progress=progress)
            split = split_called(column, corpus) if column else None
            figures = figures_of(corpus, split, SAMPLE_SIZE, 0, None, context)
        fit = replace(
            figures,
            words=[each for each in figures.words if not is_sensitive(each.word)],
            matched=[each for each in figures.matched if not is_sensitive(each.word)],
            slices=[each for each in figures.slices if not is_sensitive(each.value)],
        )
        by_split[column] = as_json(fit)
    SHIPPED.write(name, by_split, question(corpus.language, load_study()))
