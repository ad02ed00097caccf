"""Delete a model from this computer."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(options: Namespace) -> api.Result:
    return api.remove(options.name)
