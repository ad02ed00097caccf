"""Download or build models now, for use without a network. Run it again to resume."""

import sys
from argparse import ArgumentParser, Namespace

from .. import api
from ..api.inventory import terms


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("names", metavar="NAME", nargs="+")


def run(options: Namespace) -> api.Result:
    ready = [row["name"] for row in api.models().rows if row["ready"]]
    for name in options.names:
        if name not in ready and (known := terms(name)):
            print(f"{name}: {known.size}. Licence: {known.licence}.", file=sys.stderr)
    return api.fetch(*options.names, progress=options.progress)
