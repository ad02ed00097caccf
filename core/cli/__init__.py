"""The `teenlens` command. docs/command-line.md is its manual."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module

from .. import __version__
from ..base import COMMAND, ESCAPED, TeenlensError, start_afresh, unescaped
from . import serve
from .output import ProgressLine, print_result, printable

_BY_MODULE = {
    "models": "models fetch add train remove",
    "words": "neighbors associated social-problems themes weat clusters compare compare-groups",
    "texts": "generate runs code correct next-words ending",
    "audit": "audit audits audit-replies",
    "sources": "index passages coverage what-if",
    "people": "ratings feelings workshops teach",
    "overview": "todays-embeddings robustness blind-sample checked published reproduce report "
    "prepare",
}
COMMANDS = {name: module for module, names in _BY_MODULE.items() for name in names.split()}


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    # Serving is tried first, so that the dashboard starts without waiting for the library to load.
    options, others = _serving_parser().parse_known_args(arguments)
    if not others:
        return options
    # Loading every command's part of the library would be most of a short command's time.
    return parser_of(others[:1] if others[0] in COMMANDS else COMMANDS).parse_args(arguments)


def _serving_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=COMMAND, add_help=False, allow_abbrev=False)
    serve.configure(parser)
    return parser


def parser_of(names: Iterable[str] = COMMANDS) -> argparse.ArgumentParser:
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
    for name in names:
        configure = getattr(import_module(f".{COMMANDS[name]}", __name__), name.replace("-", "_"))
        about = configure.__doc__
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
