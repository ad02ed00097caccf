"""Download or build models now, for use without a network. Run it again to resume."""

from argparse import ArgumentParser, Namespace

from .. import api
from .options import announce


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="+")


def run(options: Namespace) -> api.Result:
    for name in options.names:
        announce(name)
    return api.fetch(*options.names, progress=options.progress)
