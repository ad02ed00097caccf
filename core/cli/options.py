"""Options that several commands share."""

from argparse import ArgumentParser, Namespace

from ..api.association_tests import PAPER_ALPHA, PAPER_MIN_D
from ..api.lens import Selection
from ..api.nearest_words import PAPER_LIST_LENGTH
from ..study import DEFAULT_STUDY


def add_study(parser: ArgumentParser, *, seed: int | None = None) -> None:
    parser.add_argument("--language", metavar="L", help="en, ne, ... (default: the model's)")
    parser.add_argument("--study", metavar="NAME|FILE", default=DEFAULT_STUDY)
    if seed is not None:
        parser.add_argument("--seed", type=int, default=seed, help="default: %(default)s")


def add_selection(parser: ArgumentParser, *, seed: int | None = None) -> None:
    parser.add_argument("--embedding", metavar="NAME", help="default: the best that is ready")
    add_study(parser, seed=seed)


def selection(options: Namespace) -> Selection:
    return Selection(
        embedding=options.embedding,
        language=options.language,
        study=options.study,
        progress=options.progress,
    )


def add_own_groups(parser: ArgumentParser) -> None:
    parser.add_argument("--a", metavar="W,W", help="a group of your own, in place of the target")
    parser.add_argument("--b", metavar="W,W", help="the group to test it against")


def add_word_list(parser: ArgumentParser) -> None:
    parser.add_argument("-n", type=int, default=PAPER_LIST_LENGTH, help="words (%(default)s)")
    parser.add_argument("--exclusive", action="store_true", help="words tied to the target alone")
    parser.add_argument(
        "--min-d", type=float, default=PAPER_MIN_D, help="with --exclusive (%(default)s)"
    )
    parser.add_argument(
        "--alpha",
        type=float,
        default=PAPER_ALPHA,
        help="with --exclusive (%(default)s); 1 ignores p",
    )


def add_new_embedding(parser: ArgumentParser) -> None:
    parser.add_argument("--name", required=True)
    parser.add_argument(
        "--language", metavar="L", help="en, ne, ... (default: told from its words)"
    )
