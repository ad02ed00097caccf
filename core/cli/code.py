"""Give the codebook's codes to each text of a CSV, TSV or XLSX file."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("file", metavar="FILE", nargs="?")
    given.add_argument("--text", action="append", help="in place of a file; it can be repeated")
    parser.add_argument("--column", metavar="C", help="default: `text`, or the only one")


def run(options: Namespace) -> api.Result:
    return api.code(options.text or options.file, column=options.column, progress=options.progress)
