"""The `teenlens` command. docs/command-line.md is its manual."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from ..base import COMMAND, ESCAPED, TeenlensError, start_afresh, unescaped
from . import serve
from .output import ProgressLine, print_result, printable


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    # Serving is tried first, so that the dashboard starts without waiting for the library to load.
    options, others = _serving_parser().parse_known_args(arguments)
    return full_parser().parse_args(arguments) if others else options


def _serving_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=COMMAND, add_help=False, allow_abbrev=False)
    serve.configure(parser)
    return parser


def full_parser() -> argparse.ArgumentParser:
    from . import audit, models, overview, people, sources, texts, words

    parser = argparse.ArgumentParser(
        prog=COMMAND,
        description="See what AI has learned about teenagers. Without a COMMAND, this starts the "
        "dashboard, and the options below say how. With one, it prints that command's result, "
        "in which sensitive words are marked but not hidden.",
        parents=[_serving_parser()],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"teenlens {__version__}")
    parser.add_argument(
        ESCAPED, action="store_true", help=r"given first: read \u0024 and the like as one sign"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    # Each command adds its options and returns what runs it. Its docstring is its help.
    groups = (models, words, texts, audit, sources, people, overview)
    for configure in (each for group in groups for each in group.COMMANDS):
        name, about = configure.__name__.replace("_", "-"), configure.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        command.set_defaults(command=configure(command))
        command.add_argument("--format", choices=("table", "csv", "json"), default="table")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    gc.set_threshold(20_000)  # at the usual 700, collecting takes a tenth of a short command
    start_afresh()
    options = _options(unescaped(sys.argv[1:] if arguments is None else arguments))
    try:
        if "command" not in options:
            return serve.serve(options)
        with ProgressLine() as options.progress:
            result = options.command(options)
        print_result(result, options.format)
        if getattr(options, "fail_on_gap", False):
            from .audit import exit_code

            return exit_code(result)
    except BrokenPipeError:  # as after `| head`; Python would complain again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (TeenlensError, OSError) as error:
        print(f"teenlens: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
