"""Check the paper's figures, claim by claim."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_published


def configure(parser: ArgumentParser) -> None:
    add_published(parser)
    parser.add_argument("--embedding", metavar="NAME", help="to stand in for the paper's GloVe")


def run(options: Namespace) -> api.Result:
    return api.reproduce(
        published=options.published, embedding=options.embedding, progress=options.progress
    )
