"""List the words nearest to a word, or to several together."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import add_selection, selection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORD", nargs="+")
    parser.add_argument("-n", type=int, default=20, help="neighbours (%(default)s)")
    parser.add_argument("--exact", action="store_true", help="scan every word, using no index")
    add_selection(parser)


def run(options: Namespace) -> api.Result:
    return api.neighbors(options.words, n=options.n, exact=options.exact, **selection(options))
