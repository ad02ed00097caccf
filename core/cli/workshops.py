"""List the workshops; or export or delete one."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", nargs="?")
    parser.add_argument("--delete", action="store_true", help="with all its answers, for good")


def run(options: Namespace) -> api.Result:
    if options.delete and not options.code:
        raise api.InputError("Say which workshop: give its code.")
    return api.delete_workshop(options.code) if options.delete else api.workshops(options.code)
