"""List the saved runs of `generate`; or show, resume or delete one."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("number", metavar="RUN", type=int, nargs="?")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--resume", action="store_true", help="sample what it still lacks")
    action.add_argument("--delete", action="store_true")


def run(options: Namespace) -> api.Result:
    if options.number is None:
        if options.resume or options.delete:
            raise api.InputError("Say which run: give its number, as in `runs 1 --resume`.")
        return api.runs()
    if options.delete:
        return api.delete_run(options.number)
    return api.open_run(options.number, resume=options.resume, progress=options.progress)
