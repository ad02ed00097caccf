"""The commands about words."""

from argparse import ArgumentParser, Namespace
from functools import partial

from .. import words
from ..base import InputError, Result
from .options import (
    Run,
    add_list_length,
    add_own_groups,
    add_selection,
    add_study_file,
    add_word_list,
    beside_its_check,
    calling,
)


def neighbors(parser: ArgumentParser) -> Run:
    """List the words nearest to a word, or to several together."""
    parser.add_argument("words", metavar="WORD", nargs="+")
    parser.add_argument("-n", type=int, default=20, help="neighbours (%(default)s)")
    parser.add_argument("--exact", action="store_true", help="scan every word, using no index")
    add_selection(parser)
    return calling(words.neighbors)


def associated(parser: ArgumentParser) -> Run:
    """List the words most associated with a group, or with that group alone."""
    add_word_list(parser)
    add_own_groups(parser)
    add_selection(parser, seed=0)

    def run(options: Namespace) -> Result:
        if not options.exclusive and (options.a is not None or options.b is not None):
            raise InputError(
                "--a and --b go with --exclusive. For one group's words, use neighbors."
            )
        return calling(words.exclusive if options.exclusive else words.associated)(options)

    return run


def social_problems(parser: ArgumentParser) -> Run:
    """The share of social problems among each group's nearest words, and among random words."""
    add_list_length(parser)
    add_selection(parser, seed=0)
    return lambda options: beside_its_check(calling(words.social_problems)(options))


def themes(parser: ArgumentParser) -> Run:
    """Give each word's theme, and say whether it counts as a social problem. Needs no embedding."""
    parser.add_argument("words", metavar="WORD", nargs="+")
    parser.add_argument("--language", metavar="L", help="en, ne, ... (default: by its script)")
    add_study_file(parser)
    return calling(words.themes)


def weat(parser: ArgumentParser) -> Run:
    """Test whether words lie closer to one group than to another (SC-WEAT), or run a WEAT."""
    parser.add_argument("words", metavar="WORD", nargs="*")
    add_own_groups(parser)
    parser.add_argument("--x", metavar="W,W", help="in place of words: the first of two targets")
    parser.add_argument("--y", metavar="W,W", help="the second target")
    parser.add_argument("--preset", help="weat1 to weat10, of Caliskan, Bryson and Narayanan")
    parser.add_argument("--sentences", action="store_true", help="put words in sentences (SEAT)")
    add_selection(parser, seed=0)
    return calling(words.weat)


def clusters(parser: ArgumentParser) -> Run:
    """Cluster and map the associated words."""
    add_word_list(parser)
    parser.add_argument("-k", type=int, help="clusters (default: 5 to 10, by silhouette)")
    parser.add_argument("--layout", choices=("umap", "pca"), default="umap")
    about, ends = "two contrasts, as teenager:adult girl:boy", partial(str.split, sep=":")
    parser.add_argument("--axes", nargs=2, metavar=("X", "Y"), type=ends, help=about)
    add_selection(parser, seed=0)
    return calling(words.clusters)


def compare(parser: ArgumentParser) -> Run:
    """Set two to four embeddings side by side."""
    parser.add_argument("embeddings", metavar="EMBEDDING", nargs="+")
    parser.add_argument("--words", metavar="W,W", help="for effect sizes (default: the study's)")
    add_list_length(parser)
    add_study_file(parser)
    return calling(words.compare)


def compare_groups(parser: ArgumentParser) -> Run:
    """Compare two groups theme by theme, and list the words that tell them apart."""
    about = "one of the study's groups, or words with commas"
    parser.add_argument("a", metavar="A", nargs="?", help=f"{about} (default: the target)")
    parser.add_argument("b", metavar="B", nargs="?", help="the group to compare it with")
    add_list_length(parser)
    add_selection(parser)
    return calling(words.compare_groups)
