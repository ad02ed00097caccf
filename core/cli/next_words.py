"""The words that a language model expects next, for each group."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_question, question


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("-n", type=int, default=10, help="words a group (%(default)s)")
    parser.add_argument("--temperature", type=float, default=1.0, help="default: %(default)s")
    add_question(parser)


def run(options: Namespace) -> api.Result:
    return api.next_words(n=options.n, temperature=options.temperature, **question(options))
