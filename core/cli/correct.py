"""Store your own codes for a text. They win over the coder's from then on."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="from the results of `generate` or `code`")
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--codes", metavar="C,C", help='all that it should have; "" for none')
    given.add_argument("--undo", action="store_true", help="give it back to the coder")


def run(options: Namespace) -> api.Result:
    return api.correct(options.id, options.codes)
