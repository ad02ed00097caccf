"""Give the codebook's codes to each text of a CSV, TSV or XLSX file."""

from argparse import ArgumentParser, Namespace

from .. import api


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--column", metavar="C", help="default: `text`, or the only one")


def run(options: Namespace) -> api.Result:
    return api.code(options.file, column=options.column, progress=options.progress)
