"""Show the authors' own clusters for an embedding, or their texts for a language model."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_published


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as glove-cc, glove-ne or gpt2-xl")
    parser.add_argument("--exclusive", action="store_true", help="words tied to teenagers alone")
    add_published(parser)


def run(options: Namespace) -> api.Result:
    return api.published(
        options.name,
        exclusive=options.exclusive,
        folder=options.published,
        progress=options.progress,
    )
