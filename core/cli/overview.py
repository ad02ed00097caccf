"""The commands that check, reproduce, report and prepare."""

from argparse import ArgumentParser, Namespace

from .. import blind_checks, reproduction, story
from ..base import ENGLISH, LANGUAGES, Context, Policy, Result, split_words
from ..blind_checks import SAMPLE_SIZE
from ..coding import UNNAMED
from ..people import COHORTS
from ..report import Request, write_report
from ..reproduction import CHECKS
from ..runtime import with_workers
from ..story import prepared
from .options import (
    Run,
    add_own_groups,
    add_published,
    add_selection,
    add_study_file,
    add_thresholds,
    calling,
)


def robustness(parser: ArgumentParser) -> Run:
    """Check how far a result holds, under other words and against baselines."""
    parser.add_argument("of", choices=CHECKS)
    parser.add_argument("words", metavar="WORD", nargs="*", help="for `words`")
    parser.add_argument("--cohort", choices=COHORTS, help="for `ratings`")
    add_thresholds(parser)
    add_own_groups(parser)
    add_published(parser)
    add_selection(parser, seed=0)
    return calling(reproduction.robustness)


def blind_sample(parser: ArgumentParser) -> Run:
    """Draw a random sample of words, or of a saved run's texts, for a person to code blind."""
    parser.add_argument("run", metavar="RUN", type=int, nargs="?", help="default: the word lists")
    parser.add_argument("-n", type=int, default=SAMPLE_SIZE, help="items in all (%(default)s)")
    parser.add_argument("-o", "--output", metavar="FILE.csv", help="a new file, fit for Excel")
    add_selection(parser, seed=0)
    return calling(blind_checks.blind_sample)


def checked(parser: ArgumentParser) -> Run:
    """Store a blind sample's answers, and show the shares that they correct; or list the checks."""
    parser.add_argument("check", metavar="CHECK", type=int, nargs="?")
    parser.add_argument("--answers", metavar="FILE", help="the sample, with its answers filled in")
    parser.add_argument("--by", metavar="LABEL", help=f"whose answers they are ({UNNAMED})")
    parser.add_argument(
        "--replace", action="store_true", help="let the sheet change that person's earlier answers"
    )
    parser.add_argument("--delete", action="store_true")
    return calling(blind_checks.checked)


def published(parser: ArgumentParser) -> Run:
    """Show the authors' own clusters for an embedding, or their texts for a language model."""
    parser.add_argument("name", metavar="NAME", help="such as glove-cc, glove-ne or gpt2-xl")
    parser.add_argument("--exclusive", action="store_true", help="words tied to teenagers alone")
    add_published(parser)
    return lambda options: calling(reproduction.published, folder=options.published)(options)


def reproduce(parser: ArgumentParser) -> Run:
    """Check the paper's figures, claim by claim."""
    add_published(parser)
    parser.add_argument("--embedding", metavar="NAME", help="to stand in for the paper's GloVe")
    return calling(reproduction.reproduce)


def report(parser: ArgumentParser) -> Run:
    """Write the study's results as one HTML file, which opens offline and prints well."""
    parser.add_argument("-o", "--output", metavar="FILE.html", required=True)
    parser.add_argument("--words", metavar="W,W", type=split_words, help="the words to test")
    parser.add_argument("-k", type=int, help="clusters (default: 5 to 10, by silhouette)")
    texts = parser.add_mutually_exclusive_group()
    texts.add_argument(
        "--model", metavar="M", help="to write the texts (default: one that is ready)"
    )
    texts.add_argument("--run", metavar="N", type=int, help="a saved run's texts")
    parser.add_argument("--corpus", metavar="NAME", help="to look for the cause in (default: news)")
    parser.add_argument("--interface", choices=LANGUAGES, default=ENGLISH, help="its language")
    parser.add_argument(
        "--show-sensitive", action="store_true", help="show the words that are hidden"
    )
    add_selection(parser, seed=0)

    def run(options: Namespace) -> Result:
        asked = Request(**{name: getattr(options, name) for name in vars(Request())})
        policy = Policy(veiled=not options.show_sensitive)
        context = Context(options.study, options.language, policy, progress=options.progress)
        with with_workers(context) as context:
            return write_report(options.output, asked, context)

    return run


def prepare(parser: ArgumentParser) -> Run:
    """Download and compute all that the tour and the lesson need, for a room with no network."""
    parser.add_argument("--embedding", metavar="NAME", help="default: the best that can be had")
    parser.add_argument("--model", metavar="M", help="default: gpt2")
    add_study_file(parser)

    def run(options: Namespace) -> Result:
        with with_workers(Context(options.study, progress=options.progress)) as context:
            return prepared(options.embedding, options.model, context)

    return run


def todays_embeddings(parser: ArgumentParser) -> Run:
    """Show real models' word measures, from shipped figures, beside your own."""
    parser.add_argument("embeddings", metavar="EMBEDDING", nargs="*", help="to measure here too")
    return calling(story.todays_embeddings)
