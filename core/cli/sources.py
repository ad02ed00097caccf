"""The commands that index a corpus, read it, and test what a model learns from it."""

from argparse import ArgumentParser

from .. import corpora
from ..corpora import SAMPLE_SIZE
from ..files import DOCUMENT_UNITS
from .options import Run, add_study_file, calling


def _add_scheduler(parser: ArgumentParser) -> None:
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share the work on a Dask cluster")


def index(parser: ArgumentParser) -> Run:
    """Store a corpus: text, Word, HTML, tables, JSON, Parquet or WET, compressed or not."""
    parser.add_argument("path", metavar="PATH", help="a file, a folder or an archive")
    parser.add_argument("--name", required=True, help="what to call the corpus")
    parser.add_argument("--column", metavar="C", help="default: `text`, or the only one")
    parser.add_argument(
        "--document",
        choices=DOCUMENT_UNITS,
        help="in running text; default: a paragraph, or each short file of a folder",
    )
    parser.add_argument("--language", metavar="L", help="default: ne if in Devanagari, else en")
    add_study_file(parser, "for its groups")
    _add_scheduler(parser)
    return calling(corpora.index)


def _add_sample(parser: ArgumentParser, n: int, about: str) -> None:
    parser.add_argument("--corpus", metavar="NAME", required=True, help="a name from `models`")
    parser.add_argument("-n", type=int, default=n, help=f"{about} (%(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    add_study_file(parser, "for its groups")


def passages(parser: ArgumentParser) -> Run:
    """A random sample of a corpus's sentences that hold any of the words."""
    parser.add_argument("words", metavar="WORD", nargs="*", help="or a phrase, in quotes")
    parser.add_argument("--group", metavar="G", help="only those that also mention this group")
    parser.add_argument("--codes", action="store_true", help="add the coder's codes")
    parser.add_argument(
        "--flagged",
        action="store_true",
        help="only those with a social problem, as coverage counts",
    )
    _add_sample(parser, 20, "sentences")
    return calling(corpora.passages)


def coverage(parser: ArgumentParser) -> Run:
    """How often a corpus mentions each group, how often with a social problem, in which words."""
    parser.add_argument("--by", metavar="COLUMN", help="split by year, outlet, file or any column")
    _add_sample(parser, SAMPLE_SIZE, "sentences coded for each group")
    _add_scheduler(parser)
    return calling(corpora.coverage)


def what_if(parser: ArgumentParser) -> Run:
    """Train with and without the documents that tie the target to problems. Run again to resume."""
    parser.add_argument(
        "words", metavar="WORD", nargs="*", help="default: the study's, for problems"
    )
    parser.add_argument("--corpus", metavar="NAME", required=True, help="a name from `models`")
    parser.add_argument(
        "--size", choices=("quick", "full"), help="of each model; quick, the default, takes minutes"
    )
    parser.add_argument(
        "--seeds", type=int, metavar="N", help="trainings of each arm (quick 5, full 10)"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the first of them (0)")
    parser.add_argument("--threads", type=int, metavar="N", help="default: one for each core")
    add_study_file(parser, "for its groups")
    return calling(corpora.what_if)
