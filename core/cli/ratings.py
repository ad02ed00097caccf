"""Compare the participants' trait ratings with an embedding's cosines."""

from argparse import ArgumentParser, Namespace

from .. import api
from ..api.trait_ratings import COHORTS
from .options import add_selection, selection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cohort", choices=COHORTS, help="default: the one that speaks the language"
    )
    add_selection(parser)


def run(options: Namespace) -> api.Result:
    return api.ratings(cohort=options.cohort, **selection(options))
