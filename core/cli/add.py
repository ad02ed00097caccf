"""Import an embedding: GloVe, word2vec or fastText, or a spaCy or Hugging Face model."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_new_embedding


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a file, a folder, or a name on the hub")
    add_new_embedding(parser)
    parser.add_argument("--member", metavar="FILE", help="which, where an archive holds several")


def run(options: Namespace) -> api.Result:
    return api.add(
        options.path,
        name=options.name,
        language=options.language,
        member=options.member,
        progress=options.progress,
    )
