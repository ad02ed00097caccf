"""Import an embedding: GloVe text, a .vec file or a spaCy model's folder."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH")
    parser.add_argument("--name", required=True)
    parser.add_argument(
        "--language", metavar="L", help="en, ne, ... (default: told from its words)"
    )


def run(options: Namespace) -> api.Result:
    return api.add(
        options.path, name=options.name, language=options.language, progress=options.progress
    )
