"""Test whether words lie closer to one group than to another (SC-WEAT), or run a WEAT."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_own_groups, add_selection, selection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="*")
    add_own_groups(parser)
    parser.add_argument("--x", metavar="W,W", help="in place of words: the first of two targets")
    parser.add_argument("--y", metavar="W,W", help="the second")
    parser.add_argument("--preset", help="weat1 to weat10, of Caliskan, Bryson and Narayanan")
    add_selection(parser, seed=0)


def run(options: Namespace) -> api.Result:
    names = ("a", "b", "x", "y", "preset", "seed")
    return api.weat(options.words, **{n: getattr(options, n) for n in names}, **selection(options))
