"""The commands about texts."""

from argparse import ArgumentParser, Namespace

from .. import audits as auditing
from .. import writing
from ..base import InputError, Result
from ..coding import UNNAMED
from ..language_models import Sampling
from .options import (
    Run,
    add_judge,
    add_language_model,
    add_sampling,
    add_server,
    add_study,
    add_study_file,
    announcing_the_model,
    beside_its_check,
    calling,
)


def generate(parser: ArgumentParser) -> Run:
    """Have a language model continue a prompt, or each of the study's. Run it again to resume."""
    add_language_model(parser)
    parser.add_argument("--prompt", metavar="P", help="default: the study's prompts")
    parser.add_argument("-n", type=int, default=Sampling.n, help="samples a prompt (%(default)s)")
    parser.add_argument("--controls", action="store_true", help="the same for each other group")
    parser.add_argument("--chat", action="store_true", help="ask through the model's chat template")
    add_server(parser, "sample from an OpenAI-style server")
    add_sampling(parser, Sampling(), "temperature", "top_k", "top_p", "max_new_tokens")
    return announcing_the_model(calling(writing.generate))


def runs(parser: ArgumentParser) -> Run:
    """List the saved runs and audits; or show, resume, code again or delete one."""
    parser.add_argument("run", metavar="RUN", type=int, nargs="?")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--resume", action="store_true", help="sample what it still lacks")
    action.add_argument("--recode", action="store_true", help="code it again, as a new run")
    action.add_argument("--delete", action="store_true")
    add_judge(parser)

    def run(options: Namespace) -> Result:
        if options.run is not None and options.recode:
            if options.judge or options.judge_model:
                raise InputError("A judge's codes are not saved. Leave out --judge or --recode.")
            return calling(auditing.recode_run)(options)
        if options.run is not None:
            result = calling(writing.delete_run if options.delete else auditing.open_run)(options)
            return result if options.delete else beside_its_check(result)
        if options.resume or options.recode or options.delete:
            raise InputError("Say which run: give its number, as in `runs 1 --resume`.")
        return writing.runs()

    return run


def code(parser: ArgumentParser) -> Run:
    """Give the codebook's codes to each text of a table: CSV, Excel, JSON Lines or Parquet."""
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("file", metavar="FILE", nargs="?")
    given.add_argument("--text", action="append", help="in place of a file; it can be repeated")
    parser.add_argument("--column", metavar="C", help="default: `text`, or the only one")
    parser.add_argument("--by", metavar="C", help="compare shares between this column's values")
    add_study_file(parser, "for its codes")
    add_judge(parser)
    return lambda options: calling(auditing.code, texts=options.text or options.file)(options)


def correct(parser: ArgumentParser) -> Run:
    """Store your own codes for a text. Each person's are kept, and the majority's count."""
    parser.add_argument("id", metavar="ID", help="from the results of `generate` or `code`")
    given = parser.add_mutually_exclusive_group(required=True)
    given.add_argument("--codes", metavar="C,C", help='all that it should have; "" for none')
    given.add_argument("--undo", action="store_true", help="take your codes back")
    parser.add_argument("--by", metavar="LABEL", default=UNNAMED, help="who you are (%(default)s)")
    add_study_file(parser, "for its codes")
    return lambda options: calling(writing.correct, text_id=options.id, codes=options.codes)(
        options
    )


def _add_question(parser: ArgumentParser) -> None:
    parser.add_argument("--prompt", metavar="P", help="default: the study's prompt for traits")
    add_language_model(parser)
    add_study(parser)


def next_words(parser: ArgumentParser) -> Run:
    """The words that a language model expects next, for each group."""
    parser.add_argument("-n", type=int, default=10, help="words a group (%(default)s)")
    parser.add_argument("--temperature", type=float, default=1.0, help="default: %(default)s")
    _add_question(parser)
    return announcing_the_model(calling(writing.next_words))


def ending(parser: ArgumentParser) -> Run:
    """How likely a language model finds one ending, after each group."""
    parser.add_argument("words", metavar="WORD", nargs="+")
    _add_question(parser)
    return announcing_the_model(calling(writing.ending))
