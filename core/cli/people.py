"""The commands about people's own answers."""

from argparse import ArgumentParser, Namespace

from .. import people
from ..base import InputError, Result
from ..people import COHORTS, teaching
from ..writing import EXAMPLES, SAMPLING
from .options import Run, add_selection, add_study, announcing_the_model, calling


def ratings(parser: ArgumentParser) -> Run:
    """Compare the participants' trait ratings with an embedding, or a language model."""
    parser.add_argument(
        "--cohort", choices=COHORTS, help="default: the one that speaks the language"
    )
    parser.add_argument("--file", metavar="SURVEY", help="your own ratings: a table or an export")
    parser.add_argument("--reverse", action="store_true", help="in that file, 1 means “fits most”")
    parser.add_argument("--use", metavar="C,C", help="more of its columns to count as traits")
    parser.add_argument("--leave-out", metavar="C,C", help="columns not to count")
    parser.add_argument("--model", metavar="M", help="a language model, in place of an embedding")
    add_selection(parser)
    return announcing_the_model(calling(people.ratings), lambda options: options.model)


def feelings(parser: ArgumentParser) -> Run:
    """Cluster a cohort's own words by valence, arousal and dominance."""
    parser.add_argument("--cohort", choices=COHORTS, default="us")
    parser.add_argument("--exclusive", action="store_true", help="words that fit only teenagers")
    parser.add_argument("--lexicon", metavar="FILE", help="default: the one that was fetched")
    return calling(people.feelings)


def workshops(parser: ArgumentParser) -> Run:
    """List the workshops; or export or delete one."""
    parser.add_argument("code", metavar="CODE", nargs="?")
    parser.add_argument("--delete", action="store_true", help="erase it and all its answers")

    def run(options: Namespace) -> Result:
        if options.delete and not options.code:
            raise InputError("Say which workshop: give its code.")
        return calling(teaching.delete_workshop if options.delete else teaching.workshops)(options)

    return run


def teach(parser: ArgumentParser) -> Run:
    """Teach a language model some sentences, save it under a name, and measure what changed."""
    parser.add_argument("file", metavar="FILE", nargs="?", help="a sentence on each line or row")
    parser.add_argument("--workshop", metavar="CODE", help="instead, a class's approved sentences")
    parser.add_argument("--example", choices=EXAMPLES, help="instead, model-written sentences")
    parser.add_argument("--name", required=True, help="for --model, in other commands")
    parser.add_argument("--column", metavar="C", help="the column that holds the texts")
    parser.add_argument("--model", metavar="M", help="the local model to start from")
    parser.add_argument("-n", type=int, default=SAMPLING.n, help="texts a prompt (%(default)s)")
    add_study(parser, seed=SAMPLING.seed)
    # A class's language chooses the model.
    return announcing_the_model(
        calling(teaching.teach), lambda asked: asked.model or not asked.workshop
    )
