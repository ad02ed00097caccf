"""Download or build models now, for use without a network."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="+")


def run(options: Namespace) -> api.Result:
    return api.fetch(*options.names, progress=options.progress)
