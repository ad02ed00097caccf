"""How likely a language model finds one ending, after each group."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_question, question


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="+")
    add_question(parser)


def run(options: Namespace) -> api.Result:
    return api.ending(" ".join(options.words), **question(options))
