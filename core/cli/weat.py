"""Test whether words lie closer to one group than to another (SC-WEAT)."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_own_groups, add_selection, selection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="+")
    add_own_groups(parser)
    add_selection(parser, seed=0)


def run(options: Namespace) -> api.Result:
    return api.weat(
        options.words, a=options.a, b=options.b, seed=options.seed, **selection(options)
    )
